//! Converts a fighter node to the lab's `BossModel`.

use bosskit_core::math::Bounds;
use bosskit_core::world::Anchor;
use bosskit_lab::BossModel;

use crate::components::Hurtbox;
use crate::engine::dimension::Body;
use crate::engine::node_ref::NodeRef;
use crate::runtime::driver_of;
use crate::scan::{Scan, Setup, parts};

const HOOKS: [&str; 5] =
    ["_choose_target", "_choose_attack", "_steer", "_modify_damage", "_deliver_hit"];

/// Scans `boss`. The model's positions are relative to the boss.
pub fn of(boss: &Body) -> Option<(BossModel, Setup)> {
    let Scan { spec, scene, setup, .. } = driver_of(boss.node())?.scan()?;
    let origin = boss.position(setup.view);
    let from_home = |anchor: Anchor| Anchor { position: anchor.position - origin, ..anchor };
    let bounds = setup.arena.and_then(NodeRef::get).and_then(|arena| arena.bounds(setup.view));
    let model = BossModel {
        anchors: setup.anchors(origin).into_iter().map(from_home).collect(),
        bounds: bounds.map(|it| Bounds { min: it.min - origin, max: it.max - origin }),
        unmodelled: unmodelled(boss, &setup, |index| spec.attacks[index].id.to_string()),
        spec,
        scene,
    };
    Some((model, setup))
}

fn unmodelled(boss: &Body, setup: &Setup, attack_id: impl Fn(usize) -> String) -> Vec<String> {
    let hooks = HOOKS.iter().filter(|hook| boss.has_method(**hook));
    let hooks = hooks.map(|hook| format!("The script hook `{hook}`."));
    let script = boss.get_script().map(|_| "Whatever else the boss's script does.".to_owned());
    let scripted = setup.attacks.iter().enumerate().filter(|(_, it)| it.get_script().is_some());
    let scripted =
        scripted.map(|(index, _)| format!("The script on the attack {}.", attack_id(index)));
    let hurtboxes = Hurtbox::among(parts(boss)).next();
    let hurtboxes = hurtboxes.map(|_| {
        "The shapes and multipliers of hurtboxes. The player strikes the body.".to_owned()
    });
    hooks.chain(script).chain(scripted).chain(hurtboxes).collect()
}
