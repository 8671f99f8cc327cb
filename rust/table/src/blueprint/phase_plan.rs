//! Which of a table's phases are fought, how each relocates, and where each attack belongs.
//!
//! Some entries of `phases` only label a state, and some hold the attacks of a relocation. A table
//! also does not say what starts a form.

use std::cmp::Ordering;
use std::collections::HashSet;

use bosskit_core::spec::RelocationKind;

use crate::format::{Attack, Boss, Form, Fsm, Kind, Phase, RelocateKind};

/// The ids of the phases that stand for a relocation, and for a punish window.
const RELOCATING: [&str; 3] = ["flight", "high_ground", "submerged"];
const PUNISHED: [&str; 2] = ["tired", "downed"];

/// The kinds that suit an air attack and a landing attack, best first.
const AIR: [Kind; 5] = [Kind::Lob, Kind::Projectile, Kind::Spout, Kind::BeamSweep, Kind::Trap];
const LANDING: [Kind; 4] = [Kind::AoeBurst, Kind::Leap, Kind::MeleeArc, Kind::Grab];

/// A phase that is really fought.
#[derive(Clone, Default)]
pub struct PlannedPhase<'a> {
    /// The index in the table's `phases`, or `None` for a form with no phase of its own.
    pub listed: Option<usize>,
    pub name: &'a str,
    /// The share of health at which the phase starts.
    pub ratio: Option<f64>,
    /// The multipliers for speeds and pauses, from this phase on.
    pub enrage: Option<[f64; 2]>,
    pub is_overlay: bool,
    pub form: Option<&'a Form>,
    /// Indices in the table's `attacks`.
    pub attacks: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Picked,
    Relocating,
    /// Holds the reason and the fix.
    LeftOut(&'static str),
}

pub struct PhasePlan<'a> {
    boss: &'a Boss,
    /// The index in the table's `phases` at which the fight starts.
    first_phase: usize,
    /// In the order in which they are fought. Never empty.
    pub phases: Vec<PlannedPhase<'a>>,
    pub relocation: RelocationKind,
    pub air_attack: Option<usize>,
    pub landing_attack: Option<usize>,
}

impl<'a> PhasePlan<'a> {
    pub fn of(boss: &'a Boss) -> Self {
        let first_phase = first_phase(boss);
        let relocating = relocation_ids(boss, first_phase);
        let relocates = |attack: &Attack| is_listed_in(attack, &relocating);
        let has_attacks = boss.attacks.iter().any(|it| relocates(it) && it.kind != Kind::FlyPass);
        let relocation = relocation(boss, has_attacks);
        let first_of = |kinds: &[Kind]| {
            let first =
                |kind: &Kind| boss.attacks.iter().position(|it| it.kind == *kind && relocates(it));
            kinds.iter().find_map(first)
        };
        let is_airborne = matches!(relocation, RelocationKind::Flight | RelocationKind::Post);
        Self {
            boss,
            first_phase,
            phases: phases(boss, first_phase),
            relocation,
            air_attack: first_of(&AIR).filter(|_| is_airborne && boss.fsm.flight_attacks > 0),
            landing_attack: first_of(&LANDING),
        }
    }

    pub fn teleports(&self) -> bool {
        self.relocation == RelocationKind::Teleport
    }

    /// Whether a timer or fatigue starts the relocation.
    pub fn relocates_by_itself(&self) -> bool {
        self.teleports() || has_relocation_trigger(&self.boss.fsm)
    }

    /// The role of each attack, in the table's order.
    pub fn roles(&self) -> Vec<Role> {
        let picked: HashSet<_> = self.phases.iter().flat_map(|planned| &planned.attacks).collect();
        let relocating = relocation_ids(self.boss, self.first_phase);
        let role = |(index, attack): (usize, &Attack)| match () {
            _ if picked.contains(&index) => Role::Picked,
            _ if [self.air_attack, self.landing_attack].contains(&Some(index)) => Role::Relocating,
            _ if is_listed_in(attack, &relocating) => Role::LeftOut(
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

    /// The index of each entry of `phases` that has no effect, with the reason and the fix.
    pub fn unused_phases(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let fsm = &self.boss.fsm;
        let is_punished = fsm.fatigue_attacks > 0 || fsm.punish_break_damage > 0.0;
        self.boss.phases.iter().enumerate().filter_map(move |(index, phase)| {
            let is = |ids: &[&str]| index != self.first_phase && stands_for(ids, index, phase);
            let why = match () {
                _ if index == self.first_phase && has_threshold(phase) => {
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
        let movesets = self.phases.iter().filter(|planned| !planned.is_overlay);
        let pairs = movesets.flat_map(|planned| {
            let all = planned.attacks.iter().chain(&self.air_attack).chain(&self.landing_attack);
            all.map(|attack| (planned.form.map(|form| &form.model_id), attack))
        });
        pairs.collect::<HashSet<_>>().len()
    }
}

/// Whether `phase` only labels one of the states `ids`. A phase with a threshold or a multiplier is
/// a real phase, but full health on the first does not count as a threshold.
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

/// The fight starts in the first phase, unless that only labels a state. Then it starts in one with
/// an attack: a phase at full health, else a label, else the phase with the highest threshold.
fn first_phase(boss: &Boss) -> usize {
    if !boss.phases.first().is_some_and(|first| labels_a_state(0, first)) {
        return 0;
    }
    let rank = |(index, phase): &(usize, &Phase)| {
        let has_attack = boss.attacks.iter().any(|attack| is_allowed_in(attack, Some(phase)));
        (!has_attack, 1.0 - phase.hp_frac.unwrap_or(1.0), labels_a_state(*index, phase))
    };
    let movesets = boss.phases.iter().enumerate().filter(|(_, phase)| enrage(phase).is_none());
    let best = movesets.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));
    best.map_or(0, |(index, _)| index)
}

/// The ids of the phases that stand for the relocation.
fn relocation_ids(boss: &Boss, first_phase: usize) -> Vec<&str> {
    let phases = boss.phases.iter().enumerate();
    phases
        .filter(|(index, it)| *index != first_phase && stands_for(&RELOCATING, *index, it))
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

/// Whether a timer or fatigue starts the relocation that `relocate_kind` names.
fn has_relocation_trigger(fsm: &Fsm) -> bool {
    fsm.flight_interval > 0.0
        || (fsm.relocate_kind == RelocateKind::Submerge && fsm.fatigue_attacks > 0)
}

fn relocation(boss: &Boss, has_attacks: bool) -> RelocationKind {
    let fsm = &boss.fsm;
    let sets_off = has_relocation_trigger(fsm);
    match fsm.relocate_kind {
        _ if !sets_off && fsm.teleport_interval > 0.0 => RelocationKind::Teleport,
        RelocateKind::Submerge => RelocationKind::Submerge,
        RelocateKind::Post => RelocationKind::Post,
        RelocateKind::Flight if sets_off || has_attacks => RelocationKind::Flight,
        RelocateKind::Flight => RelocationKind::Off,
    }
}

fn phases(boss: &Boss, first_phase: usize) -> Vec<PlannedPhase<'_>> {
    let relocating = relocation_ids(boss, first_phase);
    let later = boss.phases.iter().enumerate();
    let later =
        later.filter(|(index, phase)| *index != first_phase && !labels_a_state(*index, phase));
    let first = boss.phases.get(first_phase).map(|phase| (first_phase, phase));
    let listed = first.into_iter().chain(later).map(|(index, phase)| {
        let is_overlay = index != first_phase && enrage(phase).is_some();
        PlannedPhase {
            listed: Some(index),
            name: phase.label.as_ref().unwrap_or(&phase.id),
            ratio: phase.hp_frac,
            enrage: enrage(phase),
            is_overlay,
            form: None,
            attacks: if is_overlay { Vec::new() } else { moveset(boss, &relocating, Some(phase)) },
        }
    });
    let (overlays, mut phases): (Vec<_>, Vec<_>) = listed.partition(|planned| planned.is_overlay);
    if phases.is_empty() {
        phases.push(PlannedPhase {
            name: "Main",
            attacks: moveset(boss, &relocating, None),
            ..PlannedPhase::default()
        });
    }
    phases[0].ratio = Some(1.0);
    assign_forms(&boss.forms, &mut phases);
    phases.extend(overlays);
    sort_by_ratio(&mut phases[1..]);
    phases
}

/// The attacks that `phase` picks from. A fly pass is a flight of its own, and needs no relocation.
fn moveset(boss: &Boss, relocating: &[&str], phase: Option<&Phase>) -> Vec<usize> {
    let mut gems = HashSet::new();
    let is_allowed = |attack: &Attack| {
        is_allowed_in(attack, phase)
            || (attack.kind == Kind::FlyPass
                && attack.phases.iter().flatten().all(|id| relocating.contains(&&**id))
                && is_listed_in(attack, relocating))
    };
    let is_picked = |(_, attack): &(usize, &Attack)| match boss.fsm.gem_caster {
        true => is_allowed(attack) && attack.gem.is_some_and(|gem| gems.insert(gem)),
        false => is_allowed(attack),
    };
    boss.attacks.iter().enumerate().filter(is_picked).map(|(index, _)| index).collect()
}

/// Gives each phase the next form, and each leftover form a copy of the last phase. Forms with no
/// threshold evenly divide the health between the thresholds around them.
fn assign_forms<'a>(forms: &'a [Form], phases: &mut Vec<PlannedPhase<'a>>) {
    while phases.len() < forms.len() {
        let attacks = phases[phases.len() - 1].attacks.clone();
        phases.push(PlannedPhase { attacks, ..PlannedPhase::default() });
    }
    for (index, planned) in phases.iter_mut().enumerate() {
        planned.form = forms.get(index).or(forms.last());
        if let Some(form) = planned.form.filter(|_| planned.listed.is_none()) {
            planned.name = form.label.as_ref().unwrap_or(&form.model_id);
        }
    }
    for index in 1..forms.len() {
        let later = phases[index..].iter().take(forms.len() - index);
        let untriggered = later.take_while(|planned| planned.ratio.is_none()).count();
        let next = phases.get(index + untriggered).and_then(|planned| planned.ratio).unwrap_or(0.0);
        let before = phases[index - 1].ratio.unwrap_or(1.0);
        phases[index].ratio.get_or_insert(before - (before - next) / (untriggered + 1) as f64);
    }
}

/// Sorts by falling ratio and makes the ratios distinct, as a fighter requires. Phases with no
/// ratio come last, so that no enrage overlays them.
fn sort_by_ratio(later: &mut [PlannedPhase]) {
    later.sort_by(|a, b| b.ratio.unwrap_or(0.0).total_cmp(&a.ratio.unwrap_or(0.0)));
    let mut ceiling = 1.0_f64;
    for ratio in later.iter_mut().filter_map(|planned| planned.ratio.as_mut()) {
        ceiling = ratio.min(ceiling.next_down());
        *ratio = ceiling;
    }
}
