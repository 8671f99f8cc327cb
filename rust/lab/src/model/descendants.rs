//! What an attack brings into the fight: its hazards, theirs, and the scenes that any of them summon.

use bosskit_core::Definition;
use bosskit_core::definition::{Action, Attack, Hazard, HazardAction};
use bosskit_core::spec::SummonSpec;
use indexmap::IndexSet;
use smol_str::SmolStr;

/// What `attack` summons, by itself or through its hazards.
pub fn summons_of(attack: &Attack) -> Vec<&SummonSpec> {
    let mut summons = Vec::from_iter(attack.effects.iter().filter_map(|it| match &it.action {
        Action::Summon(summon) => Some(&**summon),
        _ => None,
    }));
    for effect in hazards_of(attack).into_iter().flat_map(|it| &it.effects) {
        if let HazardAction::Summon(summon) = &effect.action {
            summons.push(summon);
        }
    }
    summons
}

/// The hazards of `attack`, and all that descend from them.
pub fn hazards_of(attack: &Attack) -> Vec<&Hazard> {
    let (mut hazards, mut next) = (Vec::from_iter(attack.hazards()), 0);
    while let Some(&hazard) = hazards.get(next) {
        let emitted = hazard.effects.iter().filter_map(|it| Some(&*it.emit()?.hazard));
        hazards.extend(emitted.chain(hazard.remains.as_deref()));
        next += 1;
    }
    hazards
}

/// The host's name for each scene that `fighter` can summon.
pub fn summoned_scenes(fighter: &Definition) -> IndexSet<SmolStr> {
    let outside_attacks = fighter
        .phases()
        .iter()
        .flat_map(|phase| phase.effects.iter().chain(phase.rules.iter().map(|it| &it.timeline)));
    let timelines = fighter.attacks().map(|(_, it)| it).chain(outside_attacks.map(|it| &**it));
    timelines.flat_map(summons_of).map(|it| it.scene.clone()).filter(|it| !it.is_empty()).collect()
}
