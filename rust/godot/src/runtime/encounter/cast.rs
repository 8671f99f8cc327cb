//! Finds the nodes of an encounter: its fighters, its waves, and whatever else enters with those.

use std::collections::HashSet;

use godot::prelude::*;

use super::stowed::Visible;
use crate::components::BosskitWave;
use crate::engine::dimension::Spatial;
use crate::runtime::driver::driver_of;

/// What is in an encounter now. A number is an index into `waves`.
#[derive(Default)]
pub struct Cast {
    pub waves: Vec<Gd<BosskitWave>>,
    pub fighters: Vec<(Gd<Node>, Option<usize>)>,
    /// The nodes below it that are drawn, and have no parent that is.
    pub drawn: Vec<Gd<Node>>,
    /// The topmost nodes that have to be out of the game until their wave enters.
    pub of_waves: Vec<(Gd<Node>, usize)>,
    /// The paths that lead to no fighter, each with the node that lists it.
    pub broken_paths: Vec<(Gd<Node>, NodePath)>,
    /// The nodes that may gain a fighter as a child.
    pub containers: Vec<Gd<Node>>,
    /// The fighters that it has, and the nodes that it leaves out.
    seen: HashSet<InstanceId>,
}

impl Cast {
    /// The `summons` beside its fighters are no part of it.
    pub fn of(
        encounter: &Gd<Node>,
        fighter_paths: &Array<NodePath>,
        summons: Vec<InstanceId>,
    ) -> Self {
        let mut cast = Self {
            seen: HashSet::from_iter(summons),
            containers: vec![encounter.clone()],
            ..Self::default()
        };
        for child in encounter.get_children().iter_shared() {
            let Ok(wave) = child.clone().try_cast::<BosskitWave>() else {
                cast.add(child, None, false);
                continue;
            };
            let index = Some(cast.waves.len());
            child.get_children().iter_shared().for_each(|it| cast.add(it, index, false));
            cast.follow(&child, &wave.bind().fighter_paths, index);
            cast.waves.push(wave);
            cast.containers.push(child);
        }
        cast.follow(encounter, fighter_paths, None);
        cast
    }

    fn add(&mut self, node: Gd<Node>, wave: Option<usize>, is_below_a_drawn_node: bool) {
        if node.is_queued_for_deletion()
            || self.seen.contains(&node.instance_id())
            || node.is_class("BosskitEncounter")
        {
            return;
        }
        let is_drawn = Visible::of(node.clone()).is_some();
        if !is_below_a_drawn_node {
            self.drawn.extend(is_drawn.then(|| node.clone()));
            // A plain node passes on its process mode, but hides nothing.
            let is_a_root =
                is_drawn || node.get_parent().is_some_and(|it| it.is_class("BosskitWave"));
            self.of_waves.extend(wave.filter(|_| is_a_root).map(|it| (node.clone(), it)));
        }
        if driver_of(node.clone()).is_some() {
            self.seen.insert(node.instance_id());
            return self.fighters.push((node, wave));
        }
        for child in node.get_children().iter_shared() {
            self.add(child, wave, is_drawn || is_below_a_drawn_node);
        }
        self.containers.push(node);
    }

    fn follow(&mut self, from: &Gd<Node>, paths: &Array<NodePath>, wave: Option<usize>) {
        for path in paths.iter_shared() {
            match from.get_node_or_null(&path).filter(|it| driver_of(it.clone()).is_some()) {
                Some(node) if self.seen.insert(node.instance_id()) => {
                    self.fighters.push((node, wave))
                }
                Some(_) => {}
                None => self.broken_paths.push((from.clone(), path)),
            }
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
