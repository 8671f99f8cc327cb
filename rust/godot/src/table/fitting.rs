//! Between a boss node and a table's blueprint.

use bosskit_core::authored::{AttackSpec, PhaseSpec};
use bosskit_core::scene::RigFacts;
use bosskit_table::{Blueprint, Host};
use godot::prelude::*;
use smol_str::SmolStr;

use crate::node_ref::only;
use crate::nodes::{Boss, BosskitArena};
use crate::physics::View;
use crate::properties::{Places, Slots, name, text};
use crate::resources::{AttackDef, BossPhase};
use crate::rig::ClipSource;
use crate::survey::{Watch, parts};

/// What `boss` has that a blueprint is fitted to.
pub fn host(boss: &Gd<Boss>, pixels_per_unit: f64) -> Host {
    let parts = parts(&boss.clone().upcast());
    let rig_below = |node: &Node| {
        let rigs =
            parts.iter().filter(|it| node.is_ancestor_of(*it)).cloned().filter_map(ClipSource::of);
        let clips = rigs.flat_map(|rig| rig.facts(SmolStr::default(), &mut Watch::default()).clips);
        Some(RigFacts { clips: clips.collect(), ..RigFacts::default() })
            .filter(|it| !it.clips.is_empty())
    };
    let children = boss.get_children();
    Host {
        pixels_per_unit,
        plane: View::of(boss).plane(),
        rig: rig_below(boss),
        forms: only::<Node2D>(children.iter_shared())
            .map(|child| (text(&child.get_name()), rig_below(&child)))
            .collect(),
        animation_death: text(&boss.get("animation_death")),
    }
}

/// Gives `boss` fresh resources, and starts its fight again.
pub fn apply(Blueprint { fighter, anchors, spawn }: Blueprint, mut boss: Gd<Boss>) {
    let view = View::of(&boss);
    let attacks: Vec<_> = fighter.attacks.iter().map(attack).collect();
    let phases: Slots<BossPhase> =
        fighter.phases.iter().map(|it| Some(phase(it.as_ref()?, &attacks))).collect();
    let mut places = Places::new();
    for anchor in anchors {
        places.set(&name(&anchor.name), view.to_screen(anchor.position));
    }
    for (property, value) in [
        ("phases", phases.to_variant()),
        ("anchors", places.to_variant()),
        ("max_health", fighter.traits.max_health.to_variant()),
        ("intro_time", fighter.traits.intro_time.to_variant()),
        ("animation_intro", name(&fighter.animation_intro).to_variant()),
        ("animation_death", name(&fighter.animation_death).to_variant()),
    ] {
        boss.set(property, &value);
    }
    if let (Some(spawn), Some(arena)) = (spawn, arena(&boss)) {
        boss.set_global_position(arena.to_global(view.to_screen(spawn)));
    }
    boss.call("reset", &[]);
}

fn arena(boss: &Gd<Boss>) -> Option<Gd<BosskitArena>> {
    let path = boss.get("arena_path").to::<NodePath>();
    BosskitArena::of(&boss.clone().upcast(), &path, None)
}

fn attack(spec: &AttackSpec) -> Gd<AttackDef> {
    let mut attack = AttackDef::new_gd();
    attack.set_name(spec.label.as_str());
    attack.bind_mut().stand_for(spec);
    attack
}

fn phase(spec: &PhaseSpec, attacks: &[Gd<AttackDef>]) -> Gd<BossPhase> {
    let mut phase = BossPhase::new_gd();
    phase.set_name(spec.label.as_str());
    phase.bind_mut().stand_for(spec, attacks);
    phase
}
