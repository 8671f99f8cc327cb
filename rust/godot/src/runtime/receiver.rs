//! Describes scene nodes to the core, which decides who takes a hit and whose weapons hurt.

use std::iter::once;

use bosskit_core::damage::receiver::{self, Receiver, SceneNode};
use bosskit_core::math::Bounds;
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use crate::components::{Decoy, HazardBody, has_damage_method, is_on_team};
use crate::engine::View;
use crate::engine::dimension::{Area, Body, Collider, Either};
use crate::engine::node_ref::{descendants, self_and_ancestors};
use crate::engine::physics::shapes;
use crate::scan::Settings;

/// Whether an attack on the layers of `mask` hurts `owner` by touching `part`.
pub fn is_hit_through(owner: &Gd<Node>, part: &Collider, mask: u32, view: View) -> bool {
    let own = |collider| OwnCollider { collider, owner, view };
    // Few areas need the others, so those are listed only on demand.
    let nodes = once(owner.clone()).chain(once(owner).flat_map(|it| descendants(it)));
    let all = Collider::among(nodes).filter(|it| it.layers() & mask != 0).map(own);
    Area::of(part.node()).is_none() || receiver::is_hurtbox(&own(part.clone()), all)
}

struct OwnCollider<'a> {
    collider: Collider,
    owner: &'a Gd<Node>,
    view: View,
}

impl receiver::Collider for OwnCollider<'_> {
    fn takes_damage(&self) -> bool {
        self.collider.node() == *self.owner || has_damage_method(&self.collider)
    }

    fn name(&self) -> String {
        self.collider.get_name().to_string()
    }

    fn bounds(&self) -> Option<Bounds> {
        shapes::global_bounds(&self.collider, self.view)
    }
}

/// Who is who, as one fighter sees it.
pub struct Sides<'a> {
    pub fighter: Gd<Node>,
    pub target: Option<Gd<Node>>,
    pub settings: &'a Settings,
}

struct Link<'a>(Gd<Node>, &'a Sides<'a>);

impl Sides<'_> {
    /// The receiver behind `collider`.
    pub fn receiver(&self, collider: Gd<Node>) -> Option<Receiver<Gd<Node>>> {
        let is_area = Area::of(collider.clone()).is_some();
        let chain =
            shapes::can_be_hit(&Collider::of(collider.clone())?).then(|| self.chain(collider))?;
        let Receiver { owner, callee, ally } = receiver::find_receiver(&chain, is_area)?;
        Some(Receiver { owner: chain[owner].0.clone(), callee: chain[callee].0.clone(), ally })
    }

    /// The receiver behind `collider`, if that is the fighter or one of its team.
    pub fn team_member(&self, collider: Gd<Node>) -> Option<Receiver<Gd<Node>>> {
        // Hazards and decoys have the layers of their fighters.
        let is_stand_in =
            |it: Gd<Node>| HazardBody::of(it.clone()).is_some() || Decoy::of(it).is_some();
        if self_and_ancestors(collider.clone()).any(is_stand_in) {
            return None;
        }
        let own = || Receiver { owner: self.fighter.clone(), callee: collider.clone(), ally: true };
        match collider == self.fighter || self.fighter.is_ancestor_of(&collider) {
            true => has_damage_method(&collider).then(own),
            false => self.receiver(collider.clone()).filter(|it| it.ally),
        }
    }

    pub fn is_hostile(&self, weapon: &Area) -> bool {
        receiver::is_hostile(&self.chain(weapon.node()))
    }

    fn chain(&self, node: Gd<Node>) -> Vec<Link<'_>> {
        self_and_ancestors(node)
            .take_while(|it| !it.is_ancestor_of(&self.fighter))
            .map(|it| Link(it, self))
            .collect()
    }
}

impl SceneNode for Link<'_> {
    fn is_the_fighter(&self) -> bool {
        self.0 == self.1.fighter
    }

    fn is_a_target(&self) -> bool {
        let Self(node, Sides { target, settings, .. }) = self;
        let is_in_group =
            !settings.target_group.is_empty() && node.is_in_group(&settings.target_group);
        !self.is_the_fighter() && (is_in_group || target.as_ref() == Some(node))
    }

    fn is_on_the_team(&self) -> bool {
        is_on_team(&self.0, &self.1.settings.team)
    }

    fn has_damage_method(&self) -> bool {
        has_damage_method(&self.0)
    }

    fn is_character(&self) -> bool {
        Body::of(self.0.clone()).is_some()
            || Either::<RigidBody2D, RigidBody3D>::of(self.0.clone()).is_some()
    }
}
