//! Describes scene nodes to the core, which decides who takes a hit and whose weapons hurt.

use bosskit_core::damage::receiver::{self, SceneNode, is_named_a_hurtbox, is_part_of};
use bosskit_core::math::Bounds;
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use crate::components::{has_damage_method, is_on_team};
use crate::engine::View;
use crate::engine::dimension::{Area, Body, Collider, Either};
use crate::engine::node_ref::{descendants, self_and_ancestors};
use crate::engine::physics::shapes;
use crate::scan::Settings;

/// A [`receiver::Receiver`], as nodes.
pub struct Receiver {
    pub owner: Gd<Node>,
    pub callee: Gd<Node>,
    pub ally: bool,
}

impl Receiver {
    /// Whether an attack on the layers of `mask` hurts it by touching `part`.
    pub fn is_hit_through(&self, part: &Collider, mask: u32, view: View) -> bool {
        let is_sure = |part: &Collider| {
            part.node() == self.owner
                || has_damage_method(part)
                || is_named_a_hurtbox(&part.get_name().to_string())
        };
        if Area::of(part.node()).is_none() || is_sure(part) {
            return true;
        }
        let bounds = |part: &Collider| shapes::global_bounds(part, view);
        let parts =
            Collider::among(std::iter::once(self.owner.clone()).chain(descendants(&self.owner)));
        let sure = parts.filter(|it| it.layers() & mask != 0 && is_sure(it));
        let character = sure.filter_map(|it| bounds(&it)).reduce(Bounds::union);
        character.zip(bounds(part)).is_none_or(|(character, area)| is_part_of(character, area))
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
    pub fn receiver(&self, collider: Gd<Node>) -> Option<Receiver> {
        let is_area = Area::of(collider.clone()).is_some();
        let chain =
            shapes::can_be_hit(&Collider::of(collider.clone())?).then(|| self.chain(collider))?;
        let receiver::Receiver { owner, callee, ally } = receiver::find_receiver(&chain, is_area)?;
        Some(Receiver { owner: chain[owner].0.clone(), callee: chain[callee].0.clone(), ally })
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
