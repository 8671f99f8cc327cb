//! The nodes behind a list of summons: making them, ending them, and saving them.
//!
//! Making or ending one runs game code, which may reset or free the owner. So nothing stays borrowed,
//! and the list is read again after each.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use bosskit_core::Fight;
use bosskit_core::summon::{Stage, Summon, Summons};
use glam::DVec3;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Keeper, Lineage};
use crate::actor::Actor;
use crate::engine::dimension::{Either, Spatial};
use crate::engine::node_ref::{NodeRef, path_between};
use crate::engine::physics::shapes;
use crate::engine::{Placement, asset};
use crate::runtime::driver::{Driver, driver_of};

/// The most nodes that descend from one summoner, and the most summoners in a line of descent.
const MAX_FAMILY: usize = 256;
const MAX_GENERATIONS: u32 = 8;

#[derive(Default)]
pub struct SummonNodes {
    nodes: RefCell<Vec<SummonNode>>,
    /// Those of a loaded snapshot, until they can be added to the scene.
    saved: RefCell<Vec<SavedSummon>>,
}

#[derive(Clone)]
struct SummonNode {
    id: u64,
    node: NodeRef<Node>,
    /// Its driver, if it is a fighter.
    driver: Option<Weak<Driver>>,
    /// Its scene stays loaded for a snapshot to name, and it counts towards its family.
    _scene: Gd<PackedScene>,
    _membership: Rc<()>,
}

/// A summon on its way to another owner.
pub struct Stray(Summon, SummonNode);

/// Part of the format of snapshots.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedSummon {
    id: u64,
    name: String,
    /// The path from the owner to its parent, and its position there.
    parent: Option<String>,
    position: [real; 3],
    /// Its own snapshot, if it is a fighter.
    fight: Option<String>,
}

/// Where new nodes go, and whose they are.
pub struct Spawner<'a> {
    pub owner: Gd<Node>,
    pub parent: Gd<Node>,
    /// The owner's, with the owner as the keeper.
    pub lineage: Lineage,
    /// The owner, if it is a fighter.
    pub summoner: Option<&'a Actor>,
}

impl SummonNode {
    fn get(&self) -> Option<Gd<Node>> {
        self.node.get().filter(|it| !it.is_queued_for_deletion())
    }

    fn driver(&self) -> Option<Rc<Driver>> {
        self.driver.as_ref()?.upgrade().filter(|it| it.actor.body.is_instance_valid())
    }

    fn is_alive(&self) -> bool {
        self.get().is_some() && self.driver().is_none_or(|it| !it.fight().has_died())
    }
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
        let count = |summon: &Summon| match nodes.iter().find(|it| it.id == summon.id) {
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
            if let Some(mut node) = summon.node.get() {
                // A node from a snapshot may need its name before it is gone.
                node.set_name(&format!("Freed{}", summon.node.id()));
                node.queue_free();
            }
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
            let node = summon.get()?;
            let position = match Spatial::of(node.clone()).map(|it| it.local_place()) {
                Some(Placement::Dim2(it)) => [it.origin.x, it.origin.y, 0.0],
                Some(Placement::Dim3(it)) => it.origin.to_array(),
                None => [0.0; 3],
            };
            Some(SavedSummon {
                id: summon.id,
                name: node.get_name().to_string(),
                parent: node.get_parent().and_then(|it| path_between(owner, &it)),
                position,
                fight: summon.driver().map(|it| it.save_state()),
            })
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
            let is_wanted = saved.is_some() || summon.stage == Stage::Alive;
            match is_wanted.then(|| self.add_node(&summon, saved.as_ref(), spawner)).flatten() {
                Some(node) if saved.is_none() => on_new(node),
                Some(_) => {}
                None => keeper.with_summons(&mut |it| _ = it.remove(summon.id)),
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
    ) -> Option<NodeRef<Node>> {
        let scene = asset::named::<PackedScene>(&summon.scene)
            .filter(|it| saved.is_some() || spawner.has_room_for(it))?;
        let mut node = scene.instantiate()?;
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
        parent.add_child_ex(&node).force_readable_name(true).done();
        match (driver.filter(|it| it.actor.is_live()), saved.and_then(|it| it.fight.as_ref())) {
            (Some(driver), Some(fight)) => _ = driver.load_state(fight),
            (Some(driver), None) => spawner.brief(&driver, summon.id),
            (None, _) => {}
        }
        Some(handle)
    }
}

impl SavedSummon {
    /// Names and places `node`, and returns its parent.
    fn place(&self, node: &mut Gd<Node>, spawner: &Spawner) -> Gd<Node> {
        node.set_name(&self.name);
        match Spatial::of(node.clone()) {
            Some(Either::Dim2(mut it)) => {
                it.set_position(Vector2::new(self.position[0], self.position[1]))
            }
            Some(Either::Dim3(mut it)) => it.set_position(Vector3::from_array(self.position)),
            None => {}
        }
        let parent =
            self.parent.as_ref().and_then(|it| spawner.owner.get_node_or_null(it.as_str()));
        parent.filter(|it| it.is_node_ready()).unwrap_or_else(|| spawner.parent.clone())
    }
}

impl Spawner<'_> {
    /// Whether the family may grow. If not, that is logged.
    fn has_room_for(&self, scene: &PackedScene) -> bool {
        let has_room =
            self.lineage.family.size() < MAX_FAMILY && self.lineage.generation < MAX_GENERATIONS;
        if let Some(actor) = self.summoner.filter(|_| !has_room) {
            actor.warn_once(format!(
                "A fighter's summons and theirs come to {MAX_FAMILY} nodes or {MAX_GENERATIONS} generations, which \
                 is the limit, so it summons no more of \"{}\". Lower `max_alive`.",
                scene.get_path()
            ));
        }
        has_room
    }

    /// Puts `node` where `summon` appears, before its script is ready. Returns its parent.
    fn place(&self, node: &mut Gd<Node>, summon: &Summon) -> Gd<Node> {
        if let Some((mut node, actor)) = Spatial::of(node.clone())
            .zip(self.summoner)
            .filter(|(it, actor)| it.is_3d() == actor.body.is_3d())
        {
            let view = actor.view();
            let feet = if summon.in_air { 0.0 } else { shapes::extent(&node, view).heights.min };
            let position = view.plane().flatten(summon.position - DVec3::Y * feet);
            let parent = Spatial::of(self.parent.clone()).filter(|it| it.is_3d() == node.is_3d());
            let local = parent.map_or(position, |it| it.place().inverse().apply(view, position));
            let place = node.local_place().with_origin(view, local);
            node.set_local_place(place);
        }
        self.parent.clone()
    }

    /// Gives a new fighter its summoner's target if the two are on one team, and a seed if it has none.
    fn brief(&self, driver: &Driver, id: u64) {
        let Some(actor) = self.summoner else { return };
        driver.refresh();
        let (own, summoners) = (driver.actor.setup(), actor.setup());
        if own.settings.random_seed == 0 {
            let seed = actor.fight().seed_for(id);
            driver.actor.fight_mut().reseed(seed);
        }
        if own.settings.team == summoners.settings.team
            && !driver.fight().is_target_assigned()
            && actor.fight().is_aware()
        {
            actor.target().inspect(|target| driver.assign_target(Some(target.clone())));
        }
    }
}
