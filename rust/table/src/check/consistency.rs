//! The checks that compare one value with another.

use std::collections::{BTreeSet, HashMap, HashSet};

use bosskit_core::compile::{MAX_ATTACKS, MAX_SUMMON_COUNT};

use super::{Fault, Path, Report, spelling};
use crate::blueprint::{PhasePlan, Role};
use crate::format::{Attack, Boss, File, Kind};

pub fn check(file: &File, report: &mut Report) {
    let [arenas, bosses] = ["arenas", "bosses"].map(|key| Path::ROOT.key(key));
    let arenas = Names::of(file.arenas.keys(), "arenas", report.trusts(&arenas));
    for (id, boss) in &file.bosses {
        let path = &bosses.key(id);
        arenas.resolve(boss.arena.as_ref(), &path.key("arena"), report);
        check_boss(boss, path, report);
        if report.allows(id) {
            check_plan(boss, path, report);
        }
    }
}

/// The names in a list. `known` is `None` if an error in the list makes them unreliable.
struct Names<'a> {
    known: Option<BTreeSet<&'a str>>,
    list: &'static str,
}

impl<'a> Names<'a> {
    fn of(names: impl Iterator<Item = &'a String>, list: &'static str, is_complete: bool) -> Self {
        Self { known: is_complete.then(|| names.map(String::as_str).collect()), list }
    }

    /// Collects `field` from each entry of the boss's `list`, and reports repeated names.
    fn unique(
        names: impl Iterator<Item = &'a String> + Clone,
        [list, field]: [&'static str; 2],
        boss: &Path,
        report: &mut Report,
    ) -> Self {
        let path = boss.key(list);
        // By now a faulty name or list has been replaced by an empty one.
        let is_complete = names.clone().all(|name| !name.is_empty())
            && (names.clone().next().is_some() || report.trusts(&path));
        let mut firsts = HashMap::new();
        for (index, name) in names.clone().enumerate().filter(|(_, name)| !name.is_empty()) {
            let first = *firsts.entry(name).or_insert(index);
            if first != index {
                let fault = || Fault::RepeatedName { name: name.clone(), field, first };
                report.error(&path.index(index).key(field), fault);
            }
        }
        Self::of(names, list, is_complete)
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
    if let Some(fault) = wrong_order(loaf, &fsm, report) {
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
        if let Some(fault) = wrong_order(pair, path, report) {
            report.error(&path.key(low), || fault);
        }
    }
    if attack.kind == Kind::Heal && attack.damage_mult >= 1.0 {
        report.warn(&path.key("damage_mult"), || Some(Fault::FullHeal));
    }
    if let (Kind::Clone, Some(split)) =
        (attack.kind, attack.split.filter(|it| *it > MAX_SUMMON_COUNT))
    {
        let wanted = format!("a number of decoys from 1 to {MAX_SUMMON_COUNT}");
        report.error(&path.key("split"), || Fault::BadValue { found: split.to_string(), wanted });
    }
}

/// The fault, if the first of two fields of the object at `path` is above the second.
fn wrong_order(pair: [(&'static str, f64); 2], path: &Path, report: &Report) -> Option<Fault> {
    let [(_, value), (other, limit)] = pair;
    let is_sure = || pair.iter().all(|(field, _)| report.trusts(&path.key(field)));
    (value > limit && is_sure()).then_some(Fault::Above { value, other, limit })
}

/// Warns about the parts of a valid boss that would never show in its fight.
fn check_plan(boss: &Boss, path: &Path, report: &mut Report) {
    let plan = PhasePlan::of(boss);
    let count = plan.attacks_across_forms();
    if count > MAX_ATTACKS {
        report
            .error(&path.key("forms"), || Fault::TooManyAcrossForms { count, limit: MAX_ATTACKS });
    }
    let movesets = plan.phases.iter().filter(|it| !it.is_overlay && !boss.attacks.is_empty());
    if let Some(gems @ ..2) =
        movesets.map(|it| it.attacks.len()).min().filter(|_| boss.fsm.gem_caster)
    {
        report.error(&path.key("fsm").key("gem_caster"), || Fault::TooFewGems(gems));
    }
    for (index, why) in plan.unused_phases() {
        report.warn(&path.key("phases").index(index), || Some(Fault::NoEffect(why)));
    }
    for planned in plan.phases.iter().skip(1).filter(|planned| planned.ratio.is_none()) {
        if let Some(index) = planned.listed {
            report.warn(&path.key("phases").index(index), || Some(Fault::NoTrigger));
        }
    }
    if boss.fsm.teleport_interval > 0.0 && !plan.teleports() {
        report.warn(&path.key("fsm").key("teleport_interval"), || Some(Fault::TwoRelocations));
    }
    for (index, role) in plan.roles().into_iter().enumerate() {
        report.warn(&path.key("attacks").index(index), || match role {
            Role::Relocating if !plan.relocates_by_itself() => Some(Fault::NeverRelocates),
            Role::Picked | Role::Relocating => None,
            Role::LeftOut(why) => Some(Fault::LeftOut(why)),
        });
    }
}
