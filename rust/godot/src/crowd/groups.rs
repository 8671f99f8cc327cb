//! The members of the groups in which fighters look for targets, listed once in each frame.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_core::crowd::Places;
use glam::DVec3;
use godot::classes::SceneTree;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::Crowd;
use crate::engine::View;
use crate::engine::dimension::Spatial;
use crate::engine::physics::shapes;

/// The 2D and 3D nodes in a group. Any of them may have been freed since they were listed.
#[derive(Default)]
pub struct Group {
    pub members: Vec<Spatial>,
    places: RefCell<Vec<(View, Rc<Places>)>>,
}

/// What the crowd knows of targets in this frame.
#[derive(Default)]
pub struct Targets {
    groups: Vec<(StringName, Rc<Group>)>,
    middles: FxHashMap<InstanceId, (View, DVec3)>,
}

impl Targets {
    pub fn clear(&mut self) {
        self.groups.clear();
        self.middles.clear();
    }
}

impl Group {
    /// Those that are in the group `name` now, and in `world`. A viewport may have a world of its own.
    pub fn list(tree: &SceneTree, world: Option<InstanceId>, name: &StringName) -> Rc<Self> {
        let all = tree.get_nodes_in_group(name);
        let members = Spatial::among(all.iter_shared()).filter(|it| it.world() == world).collect();
        Rc::new(Self { members, places: RefCell::default() })
    }

    /// Where the members stood when this was first asked.
    pub fn places(&self, view: View) -> Rc<Places> {
        let mut all = self.places.borrow_mut();
        let index = all.iter().position(|(known, _)| *known == view).unwrap_or_else(|| {
            let position = |it: &Spatial| it.is_instance_valid().then(|| it.position(view));
            all.push((view, Rc::new(Places::new(self.members.iter().map(position)))));
            all.len() - 1
        });
        all[index].1.clone()
    }
}

impl Crowd {
    /// The group `name`, as it was when it was first looked into in this frame.
    pub fn group(&self, name: &StringName) -> Rc<Group> {
        let groups = &mut self.targets.borrow_mut().groups;
        let index = groups.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            groups.push((name.clone(), Group::list(&self.tree, Some(self.world), name)));
            groups.len() - 1
        });
        groups[index].1.clone()
    }

    /// The [middle](shapes::middle) of `target`, which a large crowd measures once in each frame.
    pub fn middle_of(&self, target: &Spatial, view: View) -> DVec3 {
        let middles = &mut self.targets.borrow_mut().middles;
        match middles.get(&target.id()) {
            Some((known, middle)) if *known == view && self.is_large() => *middle,
            _ => {
                middles
                    .entry(target.id())
                    .insert_entry((view, shapes::middle(target, view)))
                    .get()
                    .1
            }
        }
    }
}
