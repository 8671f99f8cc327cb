//! Adds a phase or an attack to the fighter.

use bosskit_core::authored::AttackIndex;
use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::editor::edit::{Field, commit, inspect};
use crate::editor::subject::Subject;
use crate::properties::name;
use crate::resources::{AttackDef, BossPhase};

/// A copy of the last phase that has attacks of its own. It starts at half the health of the lowest.
pub fn add_phase(subject: &Subject) {
    let def = subject.def();
    let last = def.phases().last().map(|phase| subject.phase(phase.moveset));
    let last = last.and_then(|it| it.try_cast::<BossPhase>().ok());
    let mut phase = last.as_ref().map_or_else(BossPhase::new_gd, |it| it.duplicate_resource());
    let phases = Field::new(&subject.fighter, "phases");
    let count = phases.get().to::<AnyArray>().len();
    let lowest = def.thresholds().fold(1.0, f64::min);
    let ratio = if last.is_some() { (lowest * 50.0).ceil() / 100.0 } else { 1.0 };
    let attacks = phase.bind().attacks.duplicate_shallow();
    phase.set_name("");
    phase.set("attacks", &attacks.to_variant());
    phase.set("display_name", &name(&format!("Phase {}", count + 1)).to_variant());
    phase.set("enter_at_health_ratio", &ratio.to_variant());
    append("Add phase", phases, &phase.upcast());
}

/// What holds the `attacks` of the phase in `slot`, unless a boss has no phase yet.
pub fn holder(subject: &Subject, slot: usize) -> Option<Gd<Object>> {
    let holder = subject.phase(subject.def().phase(slot).moveset);
    (!subject.has_phases() || holder.is_class("BossPhase")).then_some(holder)
}

/// The fighter's attacks that the phase in `slot` cannot pick.
pub fn strangers(subject: &Subject, slot: usize) -> Vec<AttackIndex> {
    let own = subject.def().phase(slot).attacks.iter();
    let mut listed: Vec<_> = own.map(|index| subject.attack(*index)).collect();
    let is_new = |index: &AttackIndex| {
        let is_new = !listed.contains(&subject.attack(*index));
        listed.push(subject.attack(*index));
        is_new
    };
    subject.def().attacks().map(|(index, _)| index).filter(is_new).collect()
}

/// Adds `known` to the phase in `slot`, or else a new attack.
pub fn add_attack(subject: &Subject, slot: usize, known: Option<AttackIndex>) {
    let Some(holder) = holder(subject, slot) else { return };
    let attack = known.map_or_else(|| new_attack(subject).upcast(), |index| subject.attack(index));
    append("Add attack", Field::new(&holder, "attacks"), &attack);
}

fn new_attack(subject: &Subject) -> Gd<AttackDef> {
    let is_free = |id: &String| subject.def().attacks().all(|(_, attack)| attack.id != *id);
    let id = (1..).map(|count| format!("attack_{count}")).find(is_free).unwrap_or_default();
    let mut attack = AttackDef::new_gd();
    attack.set("id", &name(&id).to_variant());
    attack
}

/// Into a copy of the list, because the history keeps the old one.
fn append(action: &str, list: Field, resource: &Gd<Object>) {
    let mut longer: VarArray = list.get().to::<AnyArray>().iter_shared().collect();
    longer.push(&resource.to_variant());
    commit(action, &[(list, longer.to_variant())]);
    inspect(resource);
}
