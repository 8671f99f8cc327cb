//! `save_state` and `load_state`: the core's snapshot, and what only the scene knows.

use std::collections::BTreeSet;

use bosskit_core::Fight;
use bosskit_core::damage::weapons::SpentWeapons;
use bosskit_core::fight::{hold_token, update_spacing};
use bosskit_core::save::{LoadError, Snapshot, SpentWeapon};
use bosskit_core::world::ReceiverId;
use godot::global::Error;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{Driver, SavedSummon};
use crate::actor::{node_of, receiver_id};
use crate::crowd::Sleeper;
use crate::engine::dimension::{Area, Spatial};
use crate::engine::node_ref::{NodeRef, path_between};
use crate::engine::physics::mover::BodyState;
use crate::runtime::signals::Signal;
use crate::runtime::target::default_target;

/// Part of the format of snapshots. Nodes go by their paths from the fighter.
#[derive(Serialize, Deserialize)]
struct SceneState {
    has_phases: bool,
    stance: BodyState,
    /// Seconds for which the clip on show has played.
    clip_time: f64,
    target: Option<String>,
    is_target_assigned: bool,
    /// The snapshot names each receiver by its place here.
    victims: Vec<Victim>,
    spent_weapons: Vec<SpentWeapon>,
    /// The hitboxes that scripts' effects strike with.
    #[serde(default)]
    script_hitboxes: BTreeSet<SmolStr>,
    /// The core's pixels in one of the engine's units.
    unit: Option<f64>,
    #[serde(default)]
    summons: Vec<SavedSummon>,
}

#[derive(Serialize, Deserialize)]
struct Victim {
    path: String,
    /// The hurtbox to call in its place, if there is one.
    callee: Option<String>,
}

/// What `load_state` returns for a snapshot that it turns down.
pub fn error_code(why: &LoadError) -> Error {
    match why {
        LoadError::Truncated | LoadError::Damaged => Error::ERR_FILE_CORRUPT,
        LoadError::NotASnapshot | LoadError::Version(_) => Error::ERR_FILE_UNRECOGNIZED,
        LoadError::OtherView
        | LoadError::OtherClass
        | LoadError::OtherNode(_)
        | LoadError::OtherEncounter(_)
        | LoadError::OtherFighter(_) => Error::ERR_INVALID_DATA,
    }
}

impl Driver {
    pub fn save_state(&self) -> String {
        self.check_summons();
        let (actor, callees) = (&*self.actor, self.delivery.callees.borrow());
        let (mut snapshot, mut victims) = (self.fight().save(), Vec::<Victim>::new());
        snapshot.rename_receivers(|receiver| {
            let path = self.path_to(&node_of(receiver)?)?;
            let callee = callees.get(&receiver).and_then(|it| self.path_to(&it.get()?));
            let index = victims.iter().position(|it| it.path == path).unwrap_or(victims.len());
            victims.extend((index == victims.len()).then_some(Victim { path, callee }));
            Some(ReceiverId(index as i64))
        });
        snapshot.to_text(&SceneState {
            has_phases: actor.setup().has_phases,
            stance: BodyState::of(&actor.body),
            clip_time: self.rig.clip_time(),
            // As a level closes, the target may have left the tree just before the fighter does.
            target: self.fight().target().and_then(node_of).and_then(|it| self.path_to(&it)),
            is_target_assigned: self.fight().is_target_assigned(),
            victims,
            unit: Some(actor.view().unit()),
            summons: self.summons.save(&actor.body.node()),
            script_hitboxes: self.script_hitboxes.borrow().clone(),
            spent_weapons: self.weapons.spent.borrow().store(|it| self.path_to(&it.get()?.node())),
        })
    }

    pub fn load_state(&self, text: &str) -> Error {
        if !self.actor.ensure_in_tree("load_state") {
            return Error::ERR_UNCONFIGURED;
        }
        let loaded = self.try_to_load(text).inspect_err(|why| self.actor.refuse("load_state", why));
        loaded.map_or_else(|why| error_code(&why), |()| Error::OK)
    }

    /// Whether [`load_state`](Self::load_state) would take `text`.
    pub fn check_snapshot(&self, text: &str) -> Result<(), LoadError> {
        self.refresh();
        Fight::new(self.fight().definition().clone(), 0).load(self.read(text)?.0)
    }

    fn read(&self, text: &str) -> Result<(Snapshot, SceneState), LoadError> {
        let (snapshot, scene) = Snapshot::from_text::<SceneState>(text)?;
        let is_of_its_class = scene.has_phases == self.actor.setup().has_phases;
        is_of_its_class.then_some((snapshot, scene)).ok_or(LoadError::OtherClass)
    }

    fn try_to_load(&self, text: &str) -> Result<(), LoadError> {
        let (mut snapshot, scene) = self.read(text)?;
        // A player that is spawned by code may have another name in each run.
        let find = |path: &String| {
            let is_target = scene.target.as_ref() == Some(path);
            let fallback = || is_target.then(|| default_target(&self.actor))?;
            self.node_at(path).or_else(|| Some(fallback()?.node()))
        };
        let mut callees = Vec::new();
        snapshot.rename_receivers(|index| {
            let victim = scene.victims.get(usize::try_from(index.0).ok()?)?;
            let node = find(&victim.path)?;
            let receiver = receiver_id(node.instance_id());
            let callee = victim.callee.as_ref().map(|path| self.node_at(path).unwrap_or(node));
            callees.extend(callee.map(|callee| (receiver, NodeRef::new(&callee))));
            Some(receiver)
        });
        let target = scene.target.as_ref().and_then(find).and_then(Spatial::of);
        let actor = &*self.actor;
        self.use_hitboxes(scene.script_hitboxes);
        actor.fight_mut().load(snapshot)?;
        self.summons.load(scene.summons);
        let saved_unit = scene.unit.filter(|it| it.is_normal());
        actor.fight_mut().rescale(saved_unit.map_or(1.0, |it| actor.view().unit() / it));
        self.mover.borrow_mut().restore(actor.view(), scene.stance);
        actor.placement.set(actor.body.place());
        // This collects the load's events while the old attack is still the one on record.
        self.change(|fight| {
            fight.restore_target(target.map(|it| receiver_id(it.id())), scene.is_target_assigned)
        });
        let attack = self.fight().current_attack().map(|attack| attack.index);
        actor.attack.replace(attack.and_then(|index| actor.setup().attacks.get(index.0).cloned()));
        self.delivery.callees.replace(callees.into_iter().collect());
        let find_weapon = |path: &str| Some(Area::of(self.node_at(path)?)?.to_ref());
        self.weapons.spent.replace(SpentWeapons::restore(&scene.spent_weapons, find_weapon));
        self.scans_on_next_tick.set(true);
        self.rig.resume_at(Some(scene.clip_time));
        self.are_marks_void.set(true);
        self.join_crowd().inspect(|crowd| crowd.note_step());
        hold_token(&mut self.as_host());
        update_spacing(&mut self.as_host());
        self.signals.push(Signal::StateLoaded);
        self.refresh();
        self.wake();
        // The loaded fight coasts on as the saved one did, unless a handler does something to it.
        self.ends_coast.set(false);
        self.show_and_signal(0.0);
        Ok(())
    }

    fn path_to(&self, node: &Gd<Node>) -> Option<String> {
        path_between(&self.actor.body.node(), node)
    }

    fn node_at(&self, path: &str) -> Option<Gd<Node>> {
        self.actor.body.get_node_or_null(path).filter(|node| !node.is_queued_for_deletion())
    }
}
