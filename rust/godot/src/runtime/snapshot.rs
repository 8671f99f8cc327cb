//! `save_state` and `load_state`: the core's snapshot, and what only the scene knows.

use bosskit_core::fight::{LoadError, Snapshot};
use bosskit_core::weapons::SpentWeapons;
use bosskit_core::world::ReceiverId;
use godot::global::Error;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Driver, Inner};
use crate::engine::dimension::{Area, Spatial};
use crate::engine::node_ref::{NodeRef, lineage};
use crate::engine::physics::mover::Stance;

/// Part of the format of snapshots. Nodes go by their paths from the fighter.
#[derive(Serialize, Deserialize)]
struct Staging {
    has_phases: bool,
    stance: Stance,
    /// Seconds for which the clip on show has played.
    clip_time: f64,
    target: Option<String>,
    is_target_assigned: bool,
    /// The snapshot names each receiver by its place here.
    victims: Vec<Victim>,
    spent_weapons: SpentWeapons<String>,
}

#[derive(Serialize, Deserialize)]
struct Victim {
    path: String,
    /// The hurtbox to call in its place, if there is one.
    callee: Option<String>,
}

impl Driver {
    pub fn save_state(&self) -> String {
        let Inner { fight, setup, target, callees, weapons, .. } = &*self.inner.borrow();
        let (mut snapshot, mut victims) = (fight.save(), Vec::<Victim>::new());
        snapshot.rename_receivers(&mut |receiver| {
            let node = Gd::try_from_instance_id(InstanceId::try_from_i64(receiver.0)?).ok()?;
            let path = self.path_to(&node)?;
            let callee = callees.get(&receiver).and_then(|it| self.path_to(&it.get()?));
            let index = victims.iter().position(|it| it.path == path).unwrap_or(victims.len());
            victims.extend((index == victims.len()).then_some(Victim { path, callee }));
            Some(ReceiverId(index as i64))
        });
        let animator = self.animators.try_borrow().ok();
        snapshot.to_text(&Staging {
            has_phases: setup.has_phases,
            stance: Stance::of(&self.body),
            clip_time: animator.and_then(|it| Some(it.first()?.played())).unwrap_or(0.0),
            // As a level closes, the target may have left the tree just before the fighter does.
            target: target
                .node()
                .filter(|it| it.is_instance_valid())
                .and_then(|it| self.path_to(&it.node())),
            is_target_assigned: target.is_pinned(),
            victims,
            spent_weapons: weapons.spent.renamed(|it| self.path_to(&it.get()?.node())),
        })
    }

    pub fn load_state(&self, text: &str) -> Error {
        if !self.ensure_in_tree("load_state") {
            return Error::ERR_UNCONFIGURED;
        }
        match self.try_to_load(text) {
            Ok(()) => Error::OK,
            Err(why) => {
                self.refuse("load_state", &why);
                match why {
                    LoadError::Truncated | LoadError::Damaged => Error::ERR_FILE_CORRUPT,
                    LoadError::NotASnapshot | LoadError::Version(_) => Error::ERR_FILE_UNRECOGNIZED,
                    LoadError::OtherView | LoadError::OtherClass | LoadError::OtherFighter(_) => {
                        Error::ERR_INVALID_DATA
                    }
                }
            }
        }
    }

    fn try_to_load(&self, text: &str) -> Result<(), LoadError> {
        let (mut snapshot, staging) = Snapshot::from_text::<Staging>(text)?;
        if staging.has_phases != self.setup().has_phases {
            return Err(LoadError::OtherClass);
        }
        // A player that is spawned by code may have another name in each run.
        let find = |path: &String| {
            let is_target = staging.target.as_ref() == Some(path);
            self.node_at(path).or_else(|| Some(is_target.then(|| self.default_target())??.node()))
        };
        let mut callees = Vec::new();
        snapshot.rename_receivers(&mut |index| {
            let victim = staging.victims.get(usize::try_from(index.0).ok()?)?;
            let node = find(&victim.path)?;
            let receiver = ReceiverId(node.instance_id().to_i64());
            let callee = victim.callee.as_ref().map(|path| self.node_at(path).unwrap_or(node));
            callees.extend(callee.map(|callee| (receiver, NodeRef::new(&callee))));
            Some(receiver)
        });
        let target = staging.target.as_ref().and_then(find).and_then(Spatial::of);
        self.inner.borrow_mut().fight.load(snapshot)?;

        self.mover.borrow_mut().take_up(self.view(), staging.stance);
        self.place.set(self.body.place());
        // This collects what the load has to tell, while the old attack is still the one on record.
        self.change(|_| ());
        self.restore_target(target, staging.is_target_assigned);
        {
            let inner = &mut *self.inner.borrow_mut();
            inner.callees = callees.into_iter().collect();
            inner.weapons.spent =
                staging.spent_weapons.renamed(|path| Some(Area::of(self.node_at(path)?)?.to_ref()));
            let attack = inner.fight.current_attack().map(|attack| attack.index);
            inner.attack = attack.and_then(|index| inner.setup.attacks.get(index.0).cloned());
        }
        self.is_arena_unsure.set(true);
        self.resumed_clip.set(Some(staging.clip_time));
        self.are_marks_void.set(true);
        self.report_to_crowd();
        self.take_place();
        self.notify(super::Notice::StateLoaded);
        self.settle(0.0);
        Ok(())
    }

    fn path_to(&self, node: &Gd<Node>) -> Option<String> {
        let are_related = lineage(self.node()).last() == lineage(node.clone()).last();
        are_related.then(|| self.body.get_path_to(node).to_string())
    }

    fn node_at(&self, path: &str) -> Option<Gd<Node>> {
        self.body.get_node_or_null(path).filter(|node| !node.is_queued_for_deletion())
    }
}
