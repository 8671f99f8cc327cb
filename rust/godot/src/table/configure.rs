//! Configures a boss node from a table's blueprint.

use bosskit_core::spec::{AttackSpec, PhaseSpec, RigFacts};
use bosskit_table::{Blueprint, Host};
use glam::DVec3;
use godot::prelude::*;

use super::visuals::{self, PartScenes};
use crate::animation::ClipSource;
use crate::components::{Arena, Part};
use crate::engine::View;
use crate::engine::convert::{name, text};
use crate::engine::dimension::{Body, Either, Spatial};
use crate::engine::node_ref::self_and_ancestors;
use crate::engine::physics::shapes;
use crate::nodes::AnyBoss;
use crate::resources::properties::{Exported, Slots};
use crate::resources::{AttackDef, BossPhase};
use crate::scan::parts;

/// It leaves out `distance_scale`, which the boss applies to what the table gives it.
fn view_of(boss: &AnyBoss) -> View {
    match boss {
        Either::Dim2(boss) => View::of(boss),
        Either::Dim3(boss) => View::three_d(boss.get("pixels_per_unit").to()),
    }
}

/// Describes `boss` to the table. In 3D a unit is a metre, whatever `pixels_per_unit` is.
pub fn host(boss: &AnyBoss, pixels_per_unit: f64) -> Host {
    let (mut parts, view) = (parts(&boss.up()), view_of(boss));
    parts.retain(|node| Part::among(self_and_ancestors(node.clone())).next().is_none());
    let rig_below = |node: &Node| {
        let rigs =
            parts.iter().filter(|it| node.is_ancestor_of(*it)).cloned().filter_map(ClipSource::of);
        let clips = rigs.flat_map(|rig| rig.current_facts().clips);
        Some(RigFacts { clips: clips.collect(), ..RigFacts::default() })
            .filter(|it| !it.clips.is_empty())
    };
    let children = boss.get_children();
    Host {
        pixels_per_unit: if view.is_3d() { view.unit() } else { pixels_per_unit },
        plane: view.plane(),
        rig: rig_below(boss),
        forms: Spatial::among(children.iter_shared())
            .map(|child| (text(&child.get_name()), rig_below(&child)))
            .collect(),
        animation_death: text(&boss.get("animation_death")),
    }
}

/// Gives `boss` new resources and parts, and restarts its fight.
pub fn apply(
    Blueprint { fighter, anchors, spawn, visuals }: Blueprint,
    boss: &AnyBoss,
    scenes: &PartScenes,
) {
    let (view, mut body): (_, Body) = (view_of(boss), boss.up());
    visuals::apply(&visuals, &body, view, scenes);
    let attacks: Vec<_> = fighter.attacks.iter().map(attack).collect();
    let phases: Slots<BossPhase> =
        fighter.phases.iter().map(|it| Some(phase(it.as_ref()?, &attacks))).collect();
    let mut places = VarDictionary::new();
    for anchor in anchors {
        places.set(&name(&anchor.name), &view.to_script(anchor.position));
    }
    for (property, value) in [
        ("phases", phases.to_variant()),
        ("anchors", places.to_variant()),
        ("max_health", fighter.traits.max_health.to_variant()),
        ("intro_time", fighter.traits.intro_time.to_variant()),
        ("animation_intro", name(&fighter.animation_intro).to_variant()),
        ("animation_death", name(&fighter.animation_death).to_variant()),
    ] {
        body.set(property, &value);
    }
    let arena = Arena::around(&body, view, &body.get("arena_path").to(), None);
    if let (Some(spawn), Some(arena)) = (spawn, arena) {
        // A table puts feet on the floor, and in 3D the body's origin may be above them.
        let feet = shapes::bounds(&body.up(), &body.up(), view).filter(|_| view.is_3d());
        let rise = DVec3::Y * feet.map_or(0.0, |bounds| -bounds.min.y);
        body.set_position(
            view,
            arena.place().apply(view, spawn * boss.get("distance_scale").to::<f64>()) + rise,
        );
    }
    body.call("reset", &[]);
}

fn attack(spec: &AttackSpec) -> Gd<AttackDef> {
    let mut attack = AttackDef::new_gd();
    attack.set_name(spec.label.as_str());
    attack.bind_mut().copy_from(spec.clone());
    attack
}

fn phase(spec: &PhaseSpec, attacks: &[Gd<AttackDef>]) -> Gd<BossPhase> {
    let mut phase = BossPhase::new_gd();
    phase.set_name(spec.label.as_str());
    phase.bind_mut().copy_with_attacks(spec, attacks);
    phase
}
