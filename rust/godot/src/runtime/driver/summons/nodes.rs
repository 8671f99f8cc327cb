//! The nodes behind a list of summons: making them, ending them, and saving them.
//!
//! Making or ending one runs game code, which may reset or free the owner. So nothing stays borrowed,
//! and the list is read again after each.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use bosskit_core::Fight;
use bosskit_core::summon::{Stage, Summon, Summons};
use godot::prelude::*;

use super::node::SummonNode;
use super::saved::SavedSummon;
use super::spawner::Spawner;
use super::stray::Stray;
use super::{Keeper, Lineage};
use crate::engine::asset;
use crate::engine::node_ref::{NodeRef, add_or_free, retire};
use crate::runtime::driver::driver_of;

#[derive(Default)]
pub struct SummonNodes {
    nodes: RefCell<Vec<SummonNode>>,
    /// Those of a loaded snapshot, until they can be added to the scene.
    saved: RefCell<Vec<SavedSummon>>,
}

/// Why a summon got no node.
enum Failure {
    /// Its scene is missing, or its family is too large.
    Unwanted,
    /// Its parent takes no children at this moment.
    ParentIsBusy,
}

impl SummonNodes {
    pub fn is_empty(&self) -> bool {
        self.nodes.borrow().is_empty()
    }

    pub fn living(&self) -> Vec<Gd<Node>> {
        self.nodes.borrow().iter().filter(|it| it.is_alive()).filter_map(SummonNode::get).collect()
    }

    /// Every node, with all that descend from it.
    pub fn family(&self) -> Vec<InstanceId> {
        let nodes = self.nodes.borrow();
        let descendants =
            nodes.iter().filter_map(SummonNode::driver).flat_map(|it| it.summons.family());
        nodes.iter().map(|it| it.node.id()).chain(descendants).collect()
    }

    /// How many fighters among `summons` and their descendants are standing. One that has no node yet may be a fighter.
    pub fn standing(&self, summons: &Summons) -> usize {
        let nodes = self.nodes.borrow();
        let by_id = HashMap::<_, _>::from_iter(nodes.iter().map(|it| (it.id, it)));
        let count = |summon: &Summon| match by_id.get(&summon.id) {
            Some(node) => {
                node.driver().map_or(0, |it| usize::from(node.is_alive()) + it.standing_summons())
            }
            None => usize::from(summon.stage != Stage::Dead),
        };
        summons.iter().map(count).sum()
    }

    /// Tells `keeper` of those that the game has killed or freed.
    pub fn check(&self, keeper: &dyn Keeper) {
        let ended = Vec::from_iter(self.nodes.borrow().iter().filter(|it| !it.is_alive()).cloned());
        for node in ended {
            if node.get().is_some() {
                keeper.with_summons(&mut |it| it.note_death(node.id));
                node.driver().inspect(|it| it.hand_over_summons());
            } else {
                keeper.with_summons(&mut |it| _ = it.remove(node.id));
            }
        }
        self.free_the_removed(keeper);
    }

    /// Kills the fighters that have to die, and frees the other nodes that do. Returns whether game code has run.
    pub fn end_the_dead(&self, keeper: &dyn Keeper) -> bool {
        let (mut dead, mut has_run_game_code) = (Vec::new(), false);
        keeper.with_summons(&mut |it| {
            dead.extend(it.iter().filter(|it| it.stage == Stage::Dead).map(|it| it.id))
        });
        for id in dead {
            let node = self.nodes.borrow().iter().find(|it| it.id == id).cloned();
            match node.as_ref().and_then(SummonNode::driver) {
                Some(driver) if driver.fight().health() > 0.0 => {
                    has_run_game_code = true;
                    driver.command(Fight::dismiss);
                }
                None if node.is_some() => keeper.with_summons(&mut |it| _ = it.remove(id)),
                _ => {}
            }
        }
        self.free_the_removed(keeper);
        has_run_game_code
    }

    /// Frees the nodes that are no longer in the list of `keeper`. Their own summons go to `keeper`, or end.
    pub fn free_the_removed(&self, keeper: &dyn Keeper) {
        let mut removed = Vec::new();
        keeper.with_summons(&mut |summons| {
            let is_removed = |node: &mut SummonNode| summons.get(node.id).is_none();
            removed.extend(self.nodes.borrow_mut().extract_if(.., is_removed));
        });
        for node in removed {
            node.driver().inspect(|it| it.give_up_summons());
            node.get().inspect(|it| it.clone().queue_free());
        }
    }

    /// Frees every node, with all that descend from it, for a fight that starts over.
    pub fn discard(&self) {
        self.saved.take();
        for summon in self.nodes.take() {
            if let Some(driver) = summon.driver() {
                driver.with_summons(&mut Summons::clear);
                driver.summons.discard();
            }
            summon.node.get().into_iter().for_each(retire);
        }
    }

    /// Takes every node out of the list of `keeper`.
    pub fn take_all(&self, keeper: &dyn Keeper) -> Vec<Stray> {
        let mut strays = Vec::new();
        for node in self.nodes.take() {
            keeper.with_summons(&mut |it| {
                strays.extend(it.remove(node.id).map(|it| Stray(it, node.clone())))
            });
        }
        strays
    }

    /// Adds `strays` to the list of `keeper`, which `handle` leads to.
    pub fn adopt(
        &self,
        keeper: &dyn Keeper,
        handle: Weak<dyn Keeper>,
        strays: Vec<Stray>,
        ends_with_owner: bool,
    ) {
        for Stray(summon, mut node) in strays {
            keeper.with_summons(&mut |it| node.id = it.adopt(summon.clone(), ends_with_owner));
            if let Some(driver) = node.driver() {
                let mut lineage = driver.lineage.borrow_mut();
                (lineage.keeper, lineage.ends_with_keeper) =
                    (Some(handle.clone()), ends_with_owner);
            }
            self.nodes.borrow_mut().push(node);
        }
    }

    pub fn save(&self, owner: &Gd<Node>) -> Vec<SavedSummon> {
        let save = |summon: &SummonNode| {
            let fight = summon.driver().map(|it| it.save_state());
            Some(SavedSummon::new(summon.id, &summon.get()?, owner, fight))
        };
        let nodes = self.nodes.borrow().clone();
        nodes.iter().filter_map(save).chain(self.saved.borrow().iter().cloned()).collect()
    }

    /// Replaces every node. [`spawn`](Self::spawn) makes the new ones.
    pub fn load(&self, saved: Vec<SavedSummon>) {
        self.discard();
        self.saved.replace(saved);
    }

    /// Gives each summon that should have a node one, and calls `on_new` unless that is from a snapshot.
    /// Returns whether game code has run.
    pub fn spawn(
        &self,
        keeper: &dyn Keeper,
        spawner: &Spawner,
        on_new: impl Fn(NodeRef<Node>),
    ) -> bool {
        let mut has_run_game_code = false;
        while spawner.owner.is_instance_valid()
            && spawner.parent.is_instance_valid()
            && let Some(summon) = self.next_without_node(keeper)
        {
            has_run_game_code = true;
            let saved = self.saved.borrow_mut().extract_if(.., |it| it.id == summon.id).next();
            match self.add_node(&summon, saved.as_ref(), spawner) {
                Ok(node) if saved.is_none() => on_new(node),
                Ok(_) => {}
                Err(Failure::Unwanted) => keeper.with_summons(&mut |it| _ = it.remove(summon.id)),
                Err(Failure::ParentIsBusy) => {
                    self.saved.borrow_mut().extend(saved);
                    break;
                }
            }
        }
        has_run_game_code
    }

    fn next_without_node(&self, keeper: &dyn Keeper) -> Option<Summon> {
        let (nodes, mut next) = (self.nodes.borrow(), None);
        keeper.with_summons(&mut |summons| {
            let shown = || summons.iter().filter(|it| it.stage != Stage::Warning);
            if shown().count() != nodes.len() {
                next = shown().find(|it| nodes.iter().all(|node| node.id != it.id)).cloned();
            }
        });
        next
    }

    fn add_node(
        &self,
        summon: &Summon,
        saved: Option<&SavedSummon>,
        spawner: &Spawner,
    ) -> Result<NodeRef<Node>, Failure> {
        let scene = asset::named::<PackedScene>(&summon.scene)
            .filter(|it| {
                saved.is_some() || (summon.stage == Stage::Alive && spawner.has_room_for(it))
            })
            .ok_or(Failure::Unwanted)?;
        let mut node = scene.instantiate().ok_or(Failure::Unwanted)?;
        let Lineage { generation, family, .. } = &spawner.lineage;
        let (driver, handle) = (driver_of(node.clone()), NodeRef::new(&node));
        if let Some(driver) = &driver {
            let (generation, ends_with_keeper) = (generation + 1, summon.ends_with_owner);
            driver.lineage.replace(Lineage {
                generation,
                ends_with_keeper,
                ..spawner.lineage.clone()
            });
        }
        let mut parent = match saved {
            Some(saved) => saved.place(&mut node, spawner),
            None => spawner.place(&mut node, summon),
        };
        let entry = SummonNode {
            id: summon.id,
            node: handle,
            driver: driver.as_ref().map(Rc::downgrade),
            _scene: scene,
            _membership: family.join(),
        };
        self.nodes.borrow_mut().push(entry);
        if !add_or_free(&mut parent, &node) {
            self.nodes.borrow_mut().pop();
            return Err(Failure::ParentIsBusy);
        }
        match (driver.filter(|it| it.actor.is_live()), saved.and_then(|it| it.fight.as_ref())) {
            (Some(driver), Some(fight)) => _ = driver.load_state(fight),
            (Some(driver), None) => spawner.brief(&driver, summon.id),
            (None, _) => {}
        }
        Ok(handle)
    }
}
