//! The checks that compare one value with another.

use std::collections::{BTreeSet, HashMap, HashSet};

use bosskit_core::definition::{MAX_ATTACKS, MAX_DECOYS};

use super::{Fault, Path, Report, spelling};
use crate::blueprint::{Outline, Role};
use crate::format::{Attack, Boss, File, Kind};

pub fn check(file: &File, report: &mut Report) {
    let [arenas, bosses] = ["arenas", "bosses"].map(|key| Path::ROOT.key(key));
    let arenas = Names::of(file.arenas.keys(), "arenas", report.trusts(&arenas));
    for (id, boss) in &file.bosses {
        let path = &bosses.key(id);
        arenas.resolve(boss.arena.as_ref(), &path.key("arena"), report);
        check_boss(boss, path, report);
        if report.allows(id) {
            check_outline(boss, path, report);
        }
    }
}

/// The names that a list offers, unless a fault in it leaves those in doubt.
struct Names<'a> {
    known: Option<BTreeSet<&'a str>>,
    list: &'static str,
}

impl<'a> Names<'a> {
    fn of(names: impl Iterator<Item = &'a String>, list: &'static str, is_whole: bool) -> Self {
        Self { known: is_whole.then(|| names.map(String::as_str).collect()), list }
    }

    /// The same for names that each have to be unique, in `field` of the entries of a boss's `list`.
    fn unique(
        names: impl Iterator<Item = &'a String> + Clone,
        [list, field]: [&'static str; 2],
        boss: &Path,
        report: &mut Report,
    ) -> Self {
        let path = boss.key(list);
        // A faulty name is empty by now, and so is a faulty list.
        let is_whole = names.clone().all(|name| !name.is_empty())
            && (names.clone().next().is_some() || report.trusts(&path));
        let mut firsts = HashMap::new();
        for (index, name) in names.clone().enumerate().filter(|(_, name)| !name.is_empty()) {
            let first = *firsts.entry(name).or_insert(index);
            if first != index {
                let fault = || Fault::RepeatedName { name: name.clone(), field, first };
                report.error(&path.index(index).key(field), fault);
            }
        }
        Self::of(names, list, is_whole)
    }

    fn resolve(&self, name: Option<&String>, path: &Path, report: &mut Report) {
        if let (Some(known), Some(name)) = (&self.known, name)
            && !known.contains(name.as_str())
        {
            report.error(path, || {
                let likely = spelling::likely(name, known.iter().copied()).map(str::to_owned);
                Fault::Unresolved { name: name.clone(), list: self.list, likely }
            });
        }
    }
}

fn check_boss(boss: &Boss, path: &Path, report: &mut Report) {
    let phases = Names::unique(boss.phases.iter().map(|it| &it.id), ["phases", "id"], path, report);
    let anchors = boss.anchors.iter().map(|it| &it.name);
    let anchors = Names::unique(anchors, ["anchors", "name"], path, report);
    let (attacks, fsm) = (path.key("attacks"), path.key("fsm"));
    let gems: HashSet<_> = boss.attacks.iter().filter_map(|attack| attack.gem).collect();
    if boss.fsm.gem_caster && !boss.attacks.is_empty() && gems.len() < 2 && report.trusts(&attacks)
    {
        report.error(&fsm.key("gem_caster"), || Fault::TooFewGems(gems.len()));
    }
    let loaf = [
        ("loaf_duration_min", boss.fsm.loaf_duration_min),
        ("loaf_duration_max", boss.fsm.loaf_duration_max),
    ];
    if let Some(fault) = disorder(loaf, &fsm, report) {
        report.warn(&fsm.key("loaf_duration_min"), || Some(fault));
    }
    Names::unique(boss.attacks.iter().map(|it| &it.id), ["attacks", "id"], path, report);
    for (index, attack) in boss.attacks.iter().enumerate() {
        let path = &attacks.index(index);
        for (index, phase) in attack.phases.iter().flatten().enumerate() {
            phases.resolve(Some(phase), &path.key("phases").index(index), report);
        }
        anchors.resolve(attack.anchor.as_ref(), &path.key("anchor"), report);
        check_attack(attack, path, report);
    }
}

fn check_attack(attack: &Attack, path: &Path, report: &mut Report) {
    for pair @ [(low, _), _] in [
        [("min_range", attack.min_range), ("max_range", attack.max_range)],
        [("windup_frac", attack.windup_frac), ("damage_end_frac", attack.damage_end_frac)],
    ] {
        if let Some(fault) = disorder(pair, path, report) {
            report.error(&path.key(low), || fault);
        }
    }
    if attack.kind == Kind::Heal && attack.damage_mult >= 1.0 {
        report.warn(&path.key("damage_mult"), || Some(Fault::FullHeal));
    }
    if let (Kind::Clone, Some(split)) = (attack.kind, attack.split.filter(|it| *it > MAX_DECOYS)) {
        let wanted = format!("a number of decoys from 1 to {MAX_DECOYS}");
        report.error(&path.key("split"), || Fault::BadValue { found: split.to_string(), wanted });
    }
}

/// The fault, if the first of two fields of the object at `path` is above the second.
fn disorder(pair: [(&'static str, f64); 2], path: &Path, report: &Report) -> Option<Fault> {
    let [(_, value), (other, limit)] = pair;
    let is_sure = || pair.iter().all(|(field, _)| report.trusts(&path.key(field)));
    (value > limit && is_sure()).then_some(Fault::Above { value, other, limit })
}

/// Warns of whatever a sound boss has that its fight will not show.
fn check_outline(boss: &Boss, path: &Path, report: &mut Report) {
    let outline = Outline::of(boss);
    let count = outline.attacks_across_forms();
    if count > MAX_ATTACKS {
        report
            .error(&path.key("forms"), || Fault::TooManyAcrossForms { count, limit: MAX_ATTACKS });
    }
    let movesets = outline.stages.iter().filter(|it| !it.is_overlay && !boss.attacks.is_empty());
    if let Some(gems @ ..2) =
        movesets.map(|it| it.attacks.len()).min().filter(|_| boss.fsm.gem_caster)
    {
        report.error(&path.key("fsm").key("gem_caster"), || Fault::TooFewGems(gems));
    }
    for (index, why) in outline.idle_phases() {
        report.warn(&path.key("phases").index(index), || Some(Fault::NoEffect(why)));
    }
    for stage in outline.stages.iter().skip(1).filter(|stage| stage.ratio.is_none()) {
        if let Some(index) = stage.listed {
            report.warn(&path.key("phases").index(index), || Some(Fault::NoTrigger));
        }
    }
    if boss.fsm.teleport_interval > 0.0 && !outline.teleports() {
        report.warn(&path.key("fsm").key("teleport_interval"), || Some(Fault::TwoRelocations));
    }
    for (index, role) in outline.roles().into_iter().enumerate() {
        report.warn(&path.key("attacks").index(index), || match role {
            Role::Relocating if !outline.relocates_by_itself() => Some(Fault::NeverRelocates),
            Role::Picked | Role::Relocating => None,
            Role::LeftOut(why) => Some(Fault::LeftOut(why)),
        });
    }
}
