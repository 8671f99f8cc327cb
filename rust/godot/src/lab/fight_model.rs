//! Converts a fighter's node, with its level, its encounter and its summons, to the lab's `FightModel`.

use std::collections::BTreeMap;

use bosskit_lab::{EncounterModel, FightModel, FighterModel, Level, Summoned, summoned_scenes};
use glam::DVec3;
use godot::prelude::*;
use smol_str::SmolStr;

use super::fighter_model::{self, Origin, Scanned};
use super::level::LevelScan;
use crate::engine::asset;
use crate::engine::convert::text;
use crate::engine::dimension::{Body, Collider};
use crate::engine::node_ref::{NodeRef, descendants};
use crate::runtime::driver_of;
use crate::runtime::encounter::Cast;

/// Scans `boss` and all that its fight depends on.
pub fn of(boss: &Body) -> Option<(FightModel, Origin)> {
    let origin = Origin::of(boss)?;
    let Scanned { model: mut fighter, setup, .. } = fighter_model::of(boss, &origin)?;
    let arena = setup.arena.and_then(NodeRef::get).and_then(|it| it.bounds(origin.view));
    let level = LevelScan::around(boss, &origin, arena);
    let encounter = level.encounters.iter().find_map(|it| encounter(it, &mut fighter, &origin));
    let mut model = FightModel {
        summons: BTreeMap::new(),
        level: Level::new(level.colliders, origin.view.plane()),
        has_moving_walls: level.has_moving_walls,
        bounds: arena.map(|it| it.shifted(-origin.position)),
        player_mask: origin.player.as_ref().map_or(fighter.collision.body_mask, Collider::mask),
        boss: fighter,
        encounter,
    };
    add_summons(&mut model, &origin);
    Some((model, origin))
}

/// The rest of the encounter at `node`, if `boss` is part of it.
fn encounter(node: &Gd<Node>, boss: &mut FighterModel, origin: &Origin) -> Option<EncounterModel> {
    let paths = node.get("fighter_paths").to();
    let members =
        Cast::of(node, &paths, Vec::new()).fighters.into_iter().filter_map(|(it, _)| driver_of(it));
    let cast = Cast::of(node, &paths, members.flat_map(|it| it.summons.family()).collect());
    boss.wave = cast.fighters.iter().find(|(it, _)| *it == origin.node)?.1;
    let ally = |(node, wave): (Gd<Node>, _)| {
        Some(FighterModel { wave, ..fighter_model::of(&Body::of(node)?, origin)?.model })
    };
    Some(EncounterModel {
        allies: cast
            .fighters
            .into_iter()
            .filter(|(it, _)| *it != origin.node)
            .filter_map(ally)
            .collect(),
        waves: cast.waves.iter().map(|it| it.bind().wave.clone()).collect(),
        shares_health: node.get("shared_health").booleanize(),
    })
}

/// Adds each scene that the fighters of `model` summon, and those that these do.
fn add_summons(model: &mut FightModel, origin: &Origin) {
    let members = [&model.boss].into_iter().chain(model.encounter.iter().flat_map(|it| &it.allies));
    let mut pending = Vec::from_iter(members.flat_map(|it| summoned_scenes(&it.compile())));
    while let Some(name) = pending.pop() {
        if !model.summons.contains_key(&name) {
            let mut summoned = summoned(&name, origin);
            if let Summoned::Fighter(fighter) = &mut summoned {
                // It will stand in the boss's arena, which it cannot find from outside the tree.
                fighter.anchors.clone_from(&model.boss.anchors);
                fighter.anchors.iter_mut().for_each(|it| it.position *= fighter.scale);
                pending.extend(summoned_scenes(&fighter.compile()));
            }
            model.summons.insert(name, summoned);
        }
    }
}

fn summoned(name: &SmolStr, origin: &Origin) -> Summoned {
    let Some(node) = asset::named::<PackedScene>(name).and_then(|it| it.instantiate()) else {
        return Summoned::Decoration;
    };
    let body = Body::of(node.clone()).filter(|it| it.is_3d() == origin.view.is_3d());
    let takes_part =
        |it: &Gd<Node>| it.get_script().is_some() || Collider::of(it.clone()).is_some();
    let summoned = match body.and_then(|it| fighter_model::of(&it, origin)) {
        Some(it) => Summoned::Fighter(Box::new(FighterModel { start: DVec3::ZERO, ..it.model })),
        None if takes_part(&node) || descendants(&node).iter().any(takes_part) => {
            Summoned::Unknown(text(&node.get_name()))
        }
        None => Summoned::Decoration,
    };
    node.free();
    summoned
}
