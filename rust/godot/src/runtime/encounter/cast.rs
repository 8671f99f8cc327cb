//! Finds the nodes of an encounter: its fighters, its waves, and whatever else enters with those.

use godot::classes::CanvasItem;
use godot::classes::node::ProcessMode;
use godot::prelude::*;

use crate::components::BosskitWave;
use crate::engine::dimension::{Either, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::runtime::driver::driver_of;

/// A node that can be hidden.
type Visible = Either<CanvasItem, Node3D>;

/// What is in an encounter now. Each node comes with the index of its wave.
#[derive(Default)]
pub struct Cast {
    pub waves: Vec<Gd<BosskitWave>>,
    pub fighters: Vec<(Gd<Node>, Option<usize>)>,
    /// The nodes below it that are drawn, and have no parent that is.
    pub drawn: Vec<(Gd<Node>, Option<usize>)>,
    /// The paths that lead to no fighter, each with the node that lists it.
    pub broken_paths: Vec<(Gd<Node>, NodePath)>,
    summons: Vec<InstanceId>,
}

impl Cast {
    /// The `summons` beside its fighters are no part of it.
    pub fn of(
        encounter: &Gd<Node>,
        fighter_paths: &Array<NodePath>,
        summons: Vec<InstanceId>,
    ) -> Self {
        let mut cast = Self { summons, ..Self::default() };
        for child in encounter.get_children().iter_shared() {
            let Ok(wave) = child.clone().try_cast::<BosskitWave>() else {
                cast.add(child, None, false);
                continue;
            };
            let index = Some(cast.waves.len());
            child.get_children().iter_shared().for_each(|it| cast.add(it, index, false));
            cast.follow(&child, &wave.bind().fighter_paths, index);
            cast.waves.push(wave);
        }
        cast.follow(encounter, fighter_paths, None);
        cast
    }

    /// The nodes that have to be out of the game until their wave enters.
    pub fn of_waves(&self) -> impl Iterator<Item = (&Gd<Node>, usize)> {
        let elsewhere = |(fighter, _): &&(Gd<Node>, _)| {
            self.drawn.iter().all(|(it, _)| it != fighter && !it.is_ancestor_of(fighter))
        };
        let nodes = self.drawn.iter().chain(self.fighters.iter().filter(elsewhere));
        nodes.filter_map(|(node, wave)| Some((node, (*wave)?)))
    }

    fn add(&mut self, node: Gd<Node>, wave: Option<usize>, is_below_a_drawn_node: bool) {
        if node.is_queued_for_deletion()
            || self.summons.contains(&node.instance_id())
            || node.is_class("BosskitEncounter")
        {
            return;
        }
        let is_drawn = Visible::of(node.clone()).is_some();
        self.drawn.extend((is_drawn && !is_below_a_drawn_node).then(|| (node.clone(), wave)));
        match driver_of(node.clone()) {
            Some(_) => self.fighters.push((node, wave)),
            None => node
                .get_children()
                .iter_shared()
                .for_each(|it| self.add(it, wave, is_drawn || is_below_a_drawn_node)),
        }
    }

    fn follow(&mut self, from: &Gd<Node>, paths: &Array<NodePath>, wave: Option<usize>) {
        for path in paths.iter_shared() {
            match from.get_node_or_null(&path).filter(|it| driver_of(it.clone()).is_some()) {
                Some(node) if self.fighters.iter().any(|(it, _)| *it == node) => {}
                Some(node) => self.fighters.push((node, wave)),
                None => self.broken_paths.push((from.clone(), path)),
            }
        }
    }
}

/// A node that is hidden and disabled until its wave enters, with what it was before.
pub struct Stowed {
    pub node: NodeRef<Node>,
    process_mode: ProcessMode,
    is_visible: bool,
}

impl Stowed {
    pub fn stow(mut node: Gd<Node>) -> Self {
        let mut visible = Visible::of(node.clone());
        let is_visible = visible.as_ref().is_some_and(|it| either!(it, it => it.is_visible()));
        let stowed =
            Self { node: NodeRef::new(&node), process_mode: node.get_process_mode(), is_visible };
        node.set_process_mode(ProcessMode::DISABLED);
        visible.iter_mut().for_each(|it| either!(it, it => it.set_visible(false)));
        stowed
    }

    pub fn bring_in(self) {
        self.node.get().inspect(|it| it.clone().set_process_mode(self.process_mode));
        if let Some(mut node) = self.node.get().and_then(Visible::of) {
            either!(&mut node, it => it.set_visible(self.is_visible));
            node.reset_physics_interpolation();
        }
    }
}

/// A plain Node passes no transform on. This moves `node` to where the root of its own scene would
/// have taken it, so that a room works wherever it is placed.
pub fn follow_room(node: &Gd<Node>) {
    let room = node.get_owner().and_then(Spatial::of);
    if let Some((mut node, room)) =
        Spatial::of(node.clone()).zip(room).filter(|(a, b)| a.is_3d() == b.is_3d())
    {
        let place = room.place() * node.local_place();
        node.set_local_place(place);
        node.reset_physics_interpolation();
    }
}
