//! The fighters that a bot faces in the engine: the boss, its encounter, and whatever they summon.

use std::collections::HashMap;
use std::rc::Rc;

use bosskit_lab::{FightModel, FighterModel};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::node_ref::NodeRef;
use crate::lab::fighter_model::{self, Origin};
use crate::runtime::{Driver, driver_of};

/// A fighter's model, and what ties it to its nodes.
pub struct Known {
    pub model: FighterModel,
    pub view: View,
    pub hurtboxes: Vec<NodeRef<Node>>,
}

pub struct Opponents {
    /// The boss, and then the others of its encounter.
    members: Vec<NodeRef<Node>>,
    known: HashMap<InstanceId, Rc<Known>>,
}

impl Opponents {
    pub fn new(model: &FightModel, boss: &Gd<Node>) -> Self {
        let allies = model
            .encounter
            .iter()
            .flat_map(|it| &it.allies)
            .filter_map(|it| boss.get_node_or_null(it.path.as_str()));
        Self {
            members: [boss.clone()].into_iter().chain(allies).map(|it| NodeRef::new(&it)).collect(),
            known: HashMap::new(),
        }
    }

    pub fn boss(&self) -> Option<Rc<Driver>> {
        driver_of(self.members[0].get()?)
    }

    /// Those that are in the game now. Each is scanned when it is first met.
    pub fn present(&mut self, view: View) -> Vec<(Rc<Driver>, Rc<Known>)> {
        let members = Vec::from_iter(self.members.iter().filter_map(|it| driver_of(it.get()?)));
        let summons = members.iter().flat_map(|it| it.summons.family());
        let summons =
            Vec::from_iter(summons.filter_map(|id| driver_of(NodeRef::<Node>::from_id(id).get()?)));
        self.known.retain(|id, _| id.lookup_validity());
        let live = members.into_iter().chain(summons).filter(|it| it.actor.body.is_inside_tree());
        live.filter_map(|it| Some((self.meet(&it.actor.body, view)?, it)))
            .map(|(known, it)| (it, known))
            .collect()
    }

    fn meet(&mut self, fighter: &Body, view: View) -> Option<Rc<Known>> {
        if let Some(known) = self.known.get(&fighter.id()) {
            return Some(known.clone());
        }
        let scanned = fighter_model::of(fighter, &Origin { view, ..Origin::of(fighter)? })?;
        let hurtboxes = scanned.hurtboxes.iter().map(|it| NodeRef::new(&it.node())).collect();
        let known = Rc::new(Known { model: scanned.model, view: scanned.setup.view, hurtboxes });
        self.known.insert(fighter.id(), known.clone());
        Some(known)
    }
}
