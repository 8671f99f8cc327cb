//! The sounds and scenes of cues. Each is a hidden child of the fighter, so no scan takes it for the rig.

use std::cell::RefCell;

use bosskit_core::definition::Owner;
use bosskit_core::spec::CueSpec;
use glam::DVec3;
use godot::classes::node::InternalMode;
use godot::classes::{AudioStream, AudioStreamPlayer2D, AudioStreamPlayer3D, Timer};
use godot::prelude::*;

use crate::actor::Actor;
use crate::engine::asset;
use crate::engine::dimension::{Either, Spatial, either};
use crate::engine::node_ref::NodeRef;

/// The seconds after which a scene or a sound that says nothing of its end is freed.
const LONGEST_TIME: f64 = 5.0;

#[derive(Default)]
pub struct Cues {
    /// The scene of each cue that has a duration, by the core's number for it.
    lasting: RefCell<Vec<(u64, Option<NodeRef<Node>>)>>,
    /// The sounds, scenes and art of scripts' effects. The core has only their names.
    kept: RefCell<Vec<Gd<Resource>>>,
}

impl Cues {
    /// Plays the sound of a cue that has just begun, and shows its scene unless the cue `is_lasting`.
    /// With a `place`, they stay there and do not move with the fighter.
    pub fn play(actor: &Actor, cue: &CueSpec, is_lasting: bool, place: Option<DVec3>) {
        let add = |node: Gd<Node>| {
            if let Some((mut node, place)) = Spatial::of(node.clone()).zip(place) {
                either!(&mut node, it => {
                    it.set_as_top_level(true);
                    it.set_position(actor.view().from_core(place));
                });
            }
            add(actor, node);
        };
        if let Some(sound) = asset::named::<AudioStream>(&cue.sound).filter(|_| can_show(actor)) {
            let mut player: Either<AudioStreamPlayer2D, AudioStreamPlayer3D> =
                actor.body.new_same_dimension();
            either!(&mut player, it => {
                it.set_stream(&sound);
                it.set_autoplay(true);
            });
            // A sound that loops never finishes.
            add(short_lived(player.node(), Some(sound.get_length()).filter(|it| *it > 0.0)));
        }
        if let Some(scene) = (!is_lasting).then(|| instantiate(actor, &cue.scene)).flatten() {
            add(short_lived(scene, None));
        }
    }

    /// Gives each lasting cue its scene, and frees those of cues that have ended.
    pub fn show(&self, actor: &Actor, starts_over: bool) {
        let fight = actor.fight();
        let wanted = fight
            .lasting_cues()
            .filter(|(_, cue)| !cue.scene.is_empty() && actor.membership.borrow().is_some());
        let wanted = Vec::from_iter(wanted.map(|(id, cue)| (id, cue.scene.clone())));
        drop(fight);
        let mut shown = self.lasting.take();
        for (_, node) in
            shown.extract_if(.., |(id, _)| starts_over || wanted.iter().all(|it| it.0 != *id))
        {
            node.and_then(NodeRef::get).inspect(|it| it.clone().queue_free());
        }
        for (id, scene) in wanted {
            if shown.iter().all(|it| it.0 != id) {
                shown.push((id, instantiate(actor, &scene).and_then(|it| add(actor, it))));
            }
        }
        self.lasting.replace(shown);
    }

    /// Keeps `resources` from being freed, and lets go of earlier ones that no effect or hazard still uses.
    pub fn keep_alive(&self, actor: &Actor, resources: Vec<Gd<Resource>>) {
        let (fight, mut kept) = (actor.fight(), self.kept.borrow_mut());
        kept.retain(|resource| {
            let name = asset::name_of(&Some(resource.clone()));
            let mut timelines = fight.background_timelines().chain(fight.hazard_sources());
            !resources.contains(resource)
                && timelines
                    .any(|it| matches!(&it.owner, Owner::Script(effect) if effect.uses(&name)))
        });
        kept.extend(resources);
    }
}

fn can_show(actor: &Actor) -> bool {
    actor.is_live() && !actor.is_leaving()
}

fn instantiate(actor: &Actor, scene: &str) -> Option<Gd<Node>> {
    let scene = asset::named::<PackedScene>(scene).filter(|_| can_show(actor))?;
    actor.ran_game_code.set(true);
    scene.instantiate()
}

/// Adds `node` below the fighter, unless the node's script has removed that.
fn add(actor: &Actor, node: Gd<Node>) -> Option<NodeRef<Node>> {
    if !can_show(actor) {
        node.free();
        return None;
    }
    let added = NodeRef::new(&node);
    actor.body.node().add_child_ex(&node).internal(InternalMode::BACK).done();
    Some(added)
}

/// Makes `node` free itself when it emits `finished`, or after `seconds`.
fn short_lived(mut node: Gd<Node>, seconds: Option<f64>) -> Gd<Node> {
    let (free, mut timer) = (node.callable("queue_free"), Timer::new_alloc());
    if node.has_signal("finished") && !node.is_connected("finished", &free) {
        node.connect("finished", &free);
    }
    timer.set_wait_time(seconds.unwrap_or(LONGEST_TIME));
    timer.set_ignore_time_scale(seconds.is_some());
    timer.set_autostart(true);
    timer.connect("timeout", &free);
    node.add_child_ex(&timer).internal(InternalMode::BACK).done();
    node
}
