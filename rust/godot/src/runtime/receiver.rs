//! From a collider inside a hit volume to the node that takes the hit.

use bosskit_core::hurtboxes::{is_named_a_hurtbox, is_part_of};
use bosskit_core::math::Bounds;
use godot::classes::{RigidBody2D, RigidBody3D};
use godot::prelude::*;

use crate::components::{has_damage_method, is_on_team};
use crate::engine::View;
use crate::engine::dimension::{Area, Body, Collider, Either};
use crate::engine::node_ref::{descendants, lineage};
use crate::engine::physics::shapes;

/// Who takes a hit.
pub struct Receiver {
    /// The character as a whole. A swing settles once with it, however many parts it touches.
    pub owner: Gd<Node>,
    /// The node to call: the owner, or a hurtbox that has a damage method of its own.
    pub callee: Gd<Node>,
    /// Whether it is on the attacker's team.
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

/// The attacker's view of who is who.
pub struct Sides<'a> {
    pub attacker: Gd<Node>,
    pub team: &'a StringName,
    pub target: Option<Gd<Node>>,
    pub target_group: &'a StringName,
}

impl Sides<'_> {
    /// The receiver behind `collider`. Scenery and the attacker's own parts have none.
    pub fn receiver(&self, collider: Gd<Node>) -> Option<Receiver> {
        if !shapes::can_be_hit(&Collider::of(collider.clone())?) {
            return None;
        }
        // What also holds the attacker, such as the level, is nobody's owner.
        let chain: Vec<_> = lineage(collider.clone())
            .take_while(|node| !node.is_ancestor_of(&self.attacker))
            .collect();
        let is_prey = |node: &&Gd<Node>| self.is_prey(node);
        if chain.iter().take_while(|node| !is_prey(node)).any(|node| *node == self.attacker) {
            return None;
        }
        let is_hurtbox = Area::of(collider).is_some();
        let may_receive = chain.iter().take(if is_hurtbox { chain.len() } else { 1 });
        let callee = may_receive.clone().find(|node| has_damage_method(node));
        let callee = callee.or_else(|| chain.iter().find(is_prey))?;
        let owner = may_receive
            .skip(1)
            .find(|node| has_damage_method(node) || is_prey(node) || is_character(node));
        Some(Receiver {
            owner: owner.filter(|owner| owner.is_ancestor_of(callee)).unwrap_or(callee).clone(),
            callee: callee.clone(),
            ally: chain.iter().any(|node| is_on_team(node, self.team)),
        })
    }

    fn is_prey(&self, node: &Gd<Node>) -> bool {
        let in_group = !self.target_group.is_empty() && node.is_in_group(self.target_group);
        *node != self.attacker && (in_group || self.target.as_ref() == Some(node))
    }
}

fn is_character(node: &Gd<Node>) -> bool {
    Body::of(node.clone()).is_some()
        || Either::<RigidBody2D, RigidBody3D>::of(node.clone()).is_some()
}
