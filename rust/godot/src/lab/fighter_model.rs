//! Converts a fighter's node to the lab's `FighterModel`.

use bosskit_core::math::{Bounds, Hull};
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::Anchor;
use bosskit_lab::{Collision, FighterModel, RoundedBox, Scripts};
use glam::DVec3;
use godot::classes::character_body_3d::MotionMode;
use godot::prelude::*;
use smol_str::SmolStr;

use crate::components::Hurtbox;
use crate::engine::dimension::{Body, Collider, Either, Solid, Spatial};
use crate::engine::node_ref::path_between;
use crate::engine::physics::shapes;
use crate::engine::{Placement, View};
use crate::present::Rig;
use crate::runtime::{default_target, driver_of};
use crate::scan::{Sampler, Scan, Setup, parts};

const HOOKS: [&str; 5] =
    ["_choose_target", "_choose_attack", "_steer", "_modify_damage", "_deliver_hit"];
const ATTACK_HOOKS: [&str; 4] = ["_strike", "_start", "_steer", "_finish"];
/// The signals whose listeners may do an attack's work.
const ATTACK_SIGNALS: [&str; 3] = ["attack_started", "state_changed", "cued"];
/// A hull with more points than a box has is a cylinder's.
const BOX_POINTS: usize = 8;

/// The boss that a model's places are measured from.
#[derive(Clone)]
pub struct Origin {
    pub node: Gd<Node>,
    pub view: View,
    /// Where the boss is, in its own pixels.
    pub position: DVec3,
    /// The body of its target, if it has one that is solid.
    pub player: Option<Collider>,
    /// Whether it has a target at all.
    pub has_player: bool,
}

/// A fighter's model, and the nodes behind it.
pub struct Scanned {
    pub model: FighterModel,
    pub setup: Setup,
    /// In the order of the model's.
    pub hurtboxes: Vec<Hurtbox>,
}

impl Origin {
    pub fn of(boss: &Body) -> Option<Self> {
        let driver = driver_of(boss.node())?;
        let view = driver.scan()?.setup.view;
        let target = driver.actor.target().or_else(|| default_target(&driver.actor));
        let player = target.as_ref().and_then(|it| Solid::of(it.node())).map(|it| it.up());
        Some(Self {
            node: boss.node(),
            view,
            position: boss.position(view),
            player,
            has_player: target.is_some(),
        })
    }
}

/// Scans `fighter`, unless it is in the middle of showing a pose.
pub fn of(fighter: &Body, origin: &Origin) -> Option<Scanned> {
    let driver = driver_of(fighter.node())?;
    let facing = fighter.is_inside_tree().then(|| Rig::placed_facing(&driver.actor)).flatten();
    driver.scan_and(|Scan { spec, scene, setup, .. }| {
        let (view, scale) = (setup.view, setup.view.unit() / origin.view.unit());
        let (home, offset) = (fighter.position(view), -origin.position * scale);
        let sampler = Sampler { body: fighter, fighter: &spec, view };
        let hulls = |part: &Collider| {
            let place =
                fighter.place().scale_only() * Placement::within(&fighter.node(), part.node());
            Vec::from_iter(
                shapes::at(part, place)
                    .iter()
                    .map(|it| it.hull(view).map(|point| sampler.own(point))),
            )
        };
        let hitboxes = setup.hitboxes.iter().filter_map(|(path, node)| {
            let form = scene
                .forms
                .get(&setup.form)
                .filter(|_| path.is_empty())
                .and_then(|it| it.hitbox.as_ref());
            Some((form.or(scene.hitboxes.get(path))?.coverage?, hulls(&node.get()?.up())))
        });
        let (hurtboxes, nodes) = Hurtbox::among(parts(fighter))
            .filter_map(|it| {
                Some((hurtbox(&it, &hulls(&it.up()), fighter, scene.forms.keys())?, it))
            })
            .unzip();
        let muzzles = spec.muzzle_paths().filter_map(|path| {
            let node = Spatial::of(fighter.get_node_or_null(path.as_str())?)?;
            Some((path.clone(), sampler.muzzle(setup.clips.as_ref()?, &node)))
        });
        let moved = |it: Anchor| Anchor { position: it.position + offset, ..it };
        let route = |points: Vec<DVec3>| points.into_iter().map(|it| it + offset).collect();
        let model = FighterModel {
            has_phases: setup.has_phases,
            path: path_between(&origin.node, &fighter.node())
                .filter(|it| !it.is_empty())
                .unwrap_or(".".into())
                .into(),
            start: home + offset,
            facing,
            scale,
            wave: None,
            shape: scene.in_form(&setup.form).body.zip(shape(fighter, view)),
            hitboxes: hitboxes.collect(),
            muzzles: muzzles.collect(),
            hurtboxes,
            anchors: setup.anchors(home).into_iter().map(moved).collect(),
            routes: setup
                .routes
                .iter()
                .map(|(path, it)| (path.clone(), route(it.points(home, view))))
                .collect(),
            collision: collision(fighter, &setup, origin),
            scripts: scripts(fighter, &setup),
            spec,
            scene,
        };
        Scanned { model, setup, hurtboxes: nodes }
    })
}

/// The one rounded box that comes nearest to the shapes of `body`, around its origin.
fn shape(body: &Body, view: View) -> Option<RoundedBox> {
    let hulls = Vec::from_iter(
        shapes::at(&body.up(), body.place().scale_only()).iter().map(|it| it.hull(view)),
    );
    let rounding =
        |it: &Hull| if view.is_3d() && it.points.len() > BOX_POINTS { f64::MAX } else { it.radius };
    let bounds = hulls.iter().filter_map(Hull::bounds).reduce(Bounds::union)?;
    Some(RoundedBox::filling(
        bounds,
        hulls.iter().map(rounding).fold(f64::MAX, f64::min),
        view.plane(),
    ))
}

fn hurtbox<'a>(
    node: &Hurtbox,
    hulls: &[Hull],
    fighter: &Body,
    mut forms: impl Iterator<Item = &'a SmolStr>,
) -> Option<bosskit_lab::Hurtbox> {
    let holds_it = |path: &&SmolStr| {
        fighter.get_node_or_null(path.as_str()).is_some_and(|it| it.is_ancestor_of(&node.node()))
    };
    Some(bosskit_lab::Hurtbox {
        bounds: hulls.iter().filter_map(Hull::bounds).reduce(Bounds::union)?,
        multiplier: node.zone().multiplier,
        meter: node.meter(),
        only_if: node.only_if(),
        form: forms.find(holds_it).cloned().unwrap_or_default(),
    })
}

/// With no player in the scene, the two are taken to stop each other.
fn collision(fighter: &Body, setup: &Setup, origin: &Origin) -> Collision {
    let own = setup.collision;
    let (layers, mask) = match &origin.player {
        Some(player) => (player.layers(), player.mask()),
        None if origin.has_player => (0, 0),
        None => (u32::MAX, u32::MAX),
    };
    let has_body = !shapes::of(&fighter.up()).is_empty();
    let target = origin
        .player
        .as_ref()
        .and_then(|it| shapes::main_layers(&it.up::<Node2D, Node3D>() as &Spatial));
    Collision {
        body_mask: if has_body { own.mask } else { u32::MAX },
        cover_mask: setup.wall_layers(fighter, target.unwrap_or(0)),
        sight_mask: setup.settings.sight_mask,
        stops_player: has_body && own.layers & mask != 0,
        is_stopped_by_player: has_body && own.mask & layers != 0,
        floats: matches!(fighter, Either::Dim3(it) if it.get_motion_mode() == MotionMode::FLOATING),
    }
}

fn scripts(fighter: &Body, setup: &Setup) -> Scripts {
    let is_heard = |signal: &str| {
        fighter.get_signal_connection_list(signal).iter_shared().any(|it| {
            let listener = it.at("callable").to::<Callable>().object();
            listener.is_some_and(|it| it.get_script().is_some())
        })
    };
    let hook_of = |(index, attack): (usize, &Gd<_>)| {
        let attack: &Resource = Gd::<crate::resources::AttackDef>::upcast_ref(attack);
        Some((AttackIndex(index), ATTACK_HOOKS.into_iter().find(|it| attack.has_method(*it))?))
    };
    Scripts {
        hooks: HOOKS.into_iter().filter(|it| fighter.has_method(*it)).collect(),
        is_watched: fighter.get_script().is_some() || ATTACK_SIGNALS.into_iter().any(is_heard),
        attack_hooks: setup.attacks.iter().enumerate().filter_map(hook_of).collect(),
        navigates: setup.agent.is_some(),
    }
}
