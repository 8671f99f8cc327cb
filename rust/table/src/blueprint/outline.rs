//! What a boss's phases stand for, and where each of its attacks belongs.
//!
//! A table lists more than phases under `phases`: some only label a state, and some hold the attacks
//! of a relocation. It also leaves open what starts a form.

use std::cmp::Ordering;
use std::collections::HashSet;

use bosskit_core::spec::RelocationKind;

use crate::format::{Attack, Boss, Form, Kind, Phase, RelocateKind};

/// The ids of the phases that stand for a relocation, and for a punish window.
const RELOCATING: [&str; 3] = ["flight", "high_ground", "submerged"];
const PUNISHED: [&str; 2] = ["tired", "downed"];

/// The kinds that suit the air and the landing, the best first.
const AIR: [Kind; 5] = [Kind::Lob, Kind::Projectile, Kind::Spout, Kind::BeamSweep, Kind::Trap];
const LANDING: [Kind; 4] = [Kind::AoeBurst, Kind::Leap, Kind::MeleeArc, Kind::Grab];

/// A phase that is really fought.
#[derive(Clone, Default)]
pub struct Stage<'a> {
    /// Its place in the table's `phases`. A form that has no phase of its own has none.
    pub listed: Option<usize>,
    pub name: &'a str,
    /// The share of health at which it starts.
    pub ratio: Option<f64>,
    /// What it multiplies speeds and pauses by, from then on.
    pub enrage: Option<[f64; 2]>,
    pub is_overlay: bool,
    pub form: Option<&'a Form>,
    /// Places in the table's `attacks`.
    pub attacks: Vec<usize>,
}

/// What becomes of an attack.
#[derive(Clone, Copy)]
pub enum Role {
    Picked,
    Relocating,
    /// With the reason, and the remedy.
    LeftOut(&'static str),
}

pub struct Outline<'a> {
    boss: &'a Boss,
    /// The place in the table's `phases` at which the fight starts.
    opening: usize,
    /// In the order in which they are fought. Never empty.
    pub stages: Vec<Stage<'a>>,
    pub relocation: RelocationKind,
    pub air_attack: Option<usize>,
    pub landing_attack: Option<usize>,
}

impl<'a> Outline<'a> {
    pub fn of(boss: &'a Boss) -> Self {
        let opening = opening(boss);
        let gates = gates(boss, opening);
        let gated = |attack: &Attack| is_listed_in(attack, &gates);
        let relocation =
            relocation(boss, boss.attacks.iter().any(|it| gated(it) && it.kind != Kind::FlyPass));
        let first_of = |kinds: &[Kind]| {
            let first =
                |kind: &Kind| boss.attacks.iter().position(|it| it.kind == *kind && gated(it));
            kinds.iter().find_map(first)
        };
        let is_aloft = matches!(relocation, RelocationKind::Flight | RelocationKind::Post);
        Self {
            boss,
            opening,
            stages: stages(boss, opening),
            relocation,
            air_attack: first_of(&AIR).filter(|_| is_aloft && boss.fsm.flight_attacks > 0),
            landing_attack: first_of(&LANDING),
        }
    }

    pub fn teleports(&self) -> bool {
        self.relocation == RelocationKind::Teleport
    }

    /// Whether a timer or fatigue sets it off.
    pub fn relocates_by_itself(&self) -> bool {
        let fsm = &self.boss.fsm;
        self.teleports() || fsm.flight_interval > 0.0 || tires_and_sinks(self.boss)
    }

    /// The role of each attack, in the table's order.
    pub fn roles(&self) -> Vec<Role> {
        let picked: HashSet<_> = self.stages.iter().flat_map(|stage| &stage.attacks).collect();
        let gates = gates(self.boss, self.opening);
        let role = |(index, attack): (usize, &Attack)| match () {
            _ if picked.contains(&index) => Role::Picked,
            _ if [self.air_attack, self.landing_attack].contains(&Some(index)) => Role::Relocating,
            _ if is_listed_in(attack, &gates) => Role::LeftOut(
                "a relocation has one attack from the air and one as it lands, and this is neither. \
                 Add another phase to its `phases`",
            ),
            _ if attack.phases.as_ref().is_some_and(Vec::is_empty) => {
                Role::LeftOut("its `phases` is empty. Remove that key to allow it in all")
            }
            _ if self.boss.fsm.gem_caster => Role::LeftOut(
                "a caster casts the first attack of each colour. Give it a `gem` of its own",
            ),
            _ => Role::LeftOut(
                "none of its `phases` picks attacks: an enrage keeps those of the phase before it, \
                 and a punish window has none. Add another phase",
            ),
        };
        self.boss.attacks.iter().enumerate().map(role).collect()
    }

    /// The places in the table's `phases` that do not do what they say, each with why and the remedy.
    pub fn idle_phases(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let fsm = &self.boss.fsm;
        let is_punished = fsm.fatigue_attacks > 0 || fsm.punish_break_damage > 0.0;
        self.boss.phases.iter().enumerate().filter_map(move |(index, phase)| {
            let is = |ids: &[&str]| index != self.opening && stands_for(ids, index, phase);
            let why = match () {
                _ if index == self.opening && has_threshold(phase) => {
                    "the fight starts in the first phase, whatever its `hp_frac`. Put another before it"
                }
                _ if is(&PUNISHED) && !is_punished => {
                    "nothing opens this punish window. Set `fsm.fatigue_attacks` or `fsm.punish_break_damage`"
                }
                _ if is(&["submerged"]) && fsm.relocate_kind != RelocateKind::Submerge => {
                    "the boss does not submerge. Set `fsm.relocate_kind` to \"submerge\""
                }
                _ if is(&["high_ground"]) && fsm.relocate_kind != RelocateKind::Post => {
                    "the boss does not perch. Set `fsm.relocate_kind` to \"post\""
                }
                _ => return None,
            };
            Some((index, why))
        })
    }

    /// A fighter compiles an attack once for each form that has it.
    pub fn attacks_across_forms(&self) -> usize {
        let movesets = self.stages.iter().filter(|stage| !stage.is_overlay);
        let pairs = movesets.flat_map(|stage| {
            let all = stage.attacks.iter().chain(&self.air_attack).chain(&self.landing_attack);
            all.map(|attack| (stage.form.map(|form| &form.model_id), attack))
        });
        pairs.collect::<HashSet<_>>().len()
    }
}

/// A phase that says when or how it is fought is no mere label. The first has full health anyway.
fn stands_for(ids: &[&str], index: usize, phase: &Phase) -> bool {
    let says_when = if index == 0 { has_threshold(phase) } else { phase.hp_frac.is_some() };
    !says_when && enrage(phase).is_none() && ids.contains(&&*phase.id)
}

fn labels_a_state(index: usize, phase: &Phase) -> bool {
    stands_for(&RELOCATING, index, phase) || stands_for(&PUNISHED, index, phase)
}

fn has_threshold(phase: &Phase) -> bool {
    phase.hp_frac.is_some_and(|share| share < 1.0)
}

/// The fight starts in the first phase, unless that labels a state. Then it starts in one that has
/// an attack: a phase for full health, else a label, else the one with the highest threshold.
fn opening(boss: &Boss) -> usize {
    if !boss.phases.first().is_some_and(|first| labels_a_state(0, first)) {
        return 0;
    }
    let rank = |(index, phase): &(usize, &Phase)| {
        let is_armed = boss.attacks.iter().any(|attack| is_allowed_in(attack, Some(phase)));
        (!is_armed, 1.0 - phase.hp_frac.unwrap_or(1.0), labels_a_state(*index, phase))
    };
    let movesets = boss.phases.iter().enumerate().filter(|(_, phase)| enrage(phase).is_none());
    let best = movesets.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
    best.map_or(0, |(index, _)| index)
}

/// The ids of the phases that stand for the relocation.
fn gates(boss: &Boss, opening: usize) -> Vec<&str> {
    let phases = boss.phases.iter().enumerate();
    phases
        .filter(|(index, it)| *index != opening && stands_for(&RELOCATING, *index, it))
        .map(|(_, it)| &*it.id)
        .collect()
}

fn is_allowed_in(attack: &Attack, phase: Option<&Phase>) -> bool {
    attack.phases.is_none() || phase.is_some_and(|phase| is_listed_in(attack, &[&phase.id]))
}

fn is_listed_in(attack: &Attack, ids: &[&str]) -> bool {
    attack.phases.iter().flatten().any(|id| ids.contains(&&**id))
}

fn enrage(phase: &Phase) -> Option<[f64; 2]> {
    let factors = [phase.speed_mult, phase.cooldown_mult];
    factors.iter().any(Option::is_some).then(|| factors.map(|factor| factor.unwrap_or(1.0)))
}

fn tires_and_sinks(boss: &Boss) -> bool {
    boss.fsm.relocate_kind == RelocateKind::Submerge && boss.fsm.fatigue_attacks > 0
}

fn relocation(boss: &Boss, has_attacks: bool) -> RelocationKind {
    let fsm = &boss.fsm;
    let sets_off = fsm.flight_interval > 0.0 || tires_and_sinks(boss);
    match fsm.relocate_kind {
        _ if !sets_off && fsm.teleport_interval > 0.0 => RelocationKind::Teleport,
        RelocateKind::Submerge => RelocationKind::Submerge,
        RelocateKind::Post => RelocationKind::Post,
        RelocateKind::Flight if sets_off || has_attacks => RelocationKind::Flight,
        RelocateKind::Flight => RelocationKind::Off,
    }
}

fn stages(boss: &Boss, opening: usize) -> Vec<Stage<'_>> {
    let gates = gates(boss, opening);
    let later = boss.phases.iter().enumerate();
    let later = later.filter(|(index, phase)| *index != opening && !labels_a_state(*index, phase));
    let first = boss.phases.get(opening).map(|phase| (opening, phase));
    let listed = first.into_iter().chain(later).map(|(index, phase)| {
        let is_overlay = index != opening && enrage(phase).is_some();
        Stage {
            listed: Some(index),
            name: phase.label.as_ref().unwrap_or(&phase.id),
            ratio: phase.hp_frac,
            enrage: enrage(phase),
            is_overlay,
            form: None,
            attacks: if is_overlay { Vec::new() } else { moveset(boss, &gates, Some(phase)) },
        }
    });
    let (overlays, mut stages): (Vec<_>, Vec<_>) = listed.partition(|stage| stage.is_overlay);
    if stages.is_empty() {
        stages.push(Stage {
            name: "Main",
            attacks: moveset(boss, &gates, None),
            ..Stage::default()
        });
    }
    stages[0].ratio = Some(1.0);
    deal_forms(&boss.forms, &mut stages);
    stages.extend(overlays);
    order(&mut stages[1..]);
    stages
}

/// The attacks that `phase` picks from. A fly pass is a flight of its own, and needs no relocation.
fn moveset(boss: &Boss, gates: &[&str], phase: Option<&Phase>) -> Vec<usize> {
    let mut gems = HashSet::new();
    let is_allowed = |attack: &Attack| {
        is_allowed_in(attack, phase)
            || (attack.kind == Kind::FlyPass
                && attack.phases.iter().flatten().all(|id| gates.contains(&&**id))
                && is_listed_in(attack, gates))
    };
    let is_picked = |(_, attack): &(usize, &Attack)| match boss.fsm.gem_caster {
        true => is_allowed(attack) && attack.gem.is_some_and(|gem| gems.insert(gem)),
        false => is_allowed(attack),
    };
    boss.attacks.iter().enumerate().filter(is_picked).map(|(index, _)| index).collect()
}

/// Gives each stage the next form, and each form that is left over a copy of the last stage. Forms
/// with no trigger share evenly the health between the triggers around them.
fn deal_forms<'a>(forms: &'a [Form], stages: &mut Vec<Stage<'a>>) {
    for form in forms.iter().skip(stages.len()) {
        let attacks = stages[stages.len() - 1].attacks.clone();
        let name = form.label.as_ref().unwrap_or(&form.model_id);
        stages.push(Stage { name, attacks, ..Stage::default() });
    }
    for (index, stage) in stages.iter_mut().enumerate() {
        stage.form = forms.get(index).or(forms.last());
        if let Some(form) = stage.form.filter(|_| stage.listed.is_none()) {
            stage.name = form.label.as_ref().unwrap_or(&form.model_id);
        }
    }
    for index in 1..forms.len() {
        let later = stages[index..].iter().take(forms.len() - index);
        let untriggered = later.take_while(|stage| stage.ratio.is_none()).count();
        let next = stages.get(index + untriggered).and_then(|stage| stage.ratio).unwrap_or(0.0);
        let before = stages[index - 1].ratio.unwrap_or(1.0);
        stages[index].ratio.get_or_insert(before - (before - next) / (untriggered + 1) as f64);
    }
}

/// Highest ratio first, and no two alike, as a fighter wants them. Those with none come last, where
/// no enrage can come to lie over them.
fn order(later: &mut [Stage]) {
    later.sort_by(|a, b| b.ratio.unwrap_or(0.0).total_cmp(&a.ratio.unwrap_or(0.0)));
    let mut ceiling = 1.0_f64;
    for ratio in later.iter_mut().filter_map(|stage| stage.ratio.as_mut()) {
        ceiling = ratio.min(ceiling.next_down());
        *ratio = ceiling;
    }
}
