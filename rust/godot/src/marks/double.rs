//! The nodes of one decoy: something to hit, and a likeness that does whatever the fighter does.

use std::rc::Weak;

use godot::classes::node::DuplicateFlags;
use godot::classes::{Area2D, CharacterBody2D, CollisionObject2D, CollisionShape2D};
use godot::prelude::*;

use crate::driver::Driver;
use crate::node_ref::{NodeRef, descendants, only, transform_within};
use crate::nodes::{BosskitDecoy, BosskitHurtbox};
use crate::physics::shapes;
use crate::survey::{Stage, parts};

/// What a likeness copies from each drawn node that has it. A clip comes before its frame.
const LOOKS: [&str; 9] = [
    "transform",
    "visible",
    "modulate",
    "self_modulate",
    "texture",
    "animation",
    "frame",
    "flip_h",
    "offset",
];

pub struct Double {
    pub node: Gd<BosskitDecoy>,
    likeness: NodeRef<Node2D>,
    /// Each drawn node of the fighter, with its copy.
    pairs: Vec<[NodeRef<Node2D>; 2]>,
    looks: [StringName; LOOKS.len()],
}

impl Double {
    /// `origin` is the fighter's driver and the decoy's id. Only one that `is_seen` gets a likeness.
    pub fn of(
        body: &Gd<CharacterBody2D>,
        stage: &Stage,
        origin: (Weak<Driver>, u64),
        is_seen: bool,
    ) -> Self {
        let mut node = BosskitDecoy::new_alloc();
        let driver = origin.0.upgrade();
        let layers_of = |part| driver.as_ref().map_or(0, |driver| driver.layers_of(&part));
        node.bind_mut().origin = origin;
        node.set_collision_layer(layers_of(body.clone().upcast()));
        node.set_collision_mask(0);
        node.set_scale(stage.size);
        body.clone().add_collision_exception_with(&node);
        if !stage.settings.team.is_empty() && body.is_in_group(&stage.settings.team) {
            node.add_to_group(&stage.settings.team);
        }
        add_shapes(&body.clone().upcast(), &mut node);
        let is_hurtbox = |area: &Gd<Area2D>| {
            area.is_monitorable()
                && area.can_process()
                && !stage.hitboxes.values().any(|it| *it == NodeRef::new(area))
        };
        if let Some(original) = only::<Area2D>(parts(body)).find(is_hurtbox) {
            let mut hurtbox = BosskitHurtbox::new_alloc();
            hurtbox.set_collision_layer(layers_of(original.clone().upcast()));
            hurtbox.set_collision_mask(original.get_collision_mask());
            hurtbox
                .set_transform(transform_within(&body.clone().upcast(), original.clone().upcast()));
            add_shapes(&original.clone().upcast(), &mut hurtbox);
            if let Ok(original) = original.try_cast::<BosskitHurtbox>() {
                hurtbox.bind_mut().weapon_group = original.bind().weapon_group.clone();
            }
            node.add_child(&hurtbox);
        }
        let mut likeness = Node2D::new_alloc();
        node.add_child(&likeness);
        let visuals = stage.visuals.iter().filter_map(|visual| visual.get()).filter(|_| is_seen);
        let pairs = visuals.flat_map(|visual| copy_into(&visual, &mut likeness)).collect();
        Self { node, likeness: NodeRef::new(&likeness), pairs, looks: LOOKS.map(StringName::from) }
    }

    pub fn has_likeness(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// Takes the fighter's pose, `mirrored` or not, in `color`.
    pub fn mimic(&self, mirrored: bool, color: Color) {
        let Some(mut likeness) = self.likeness.get() else { return };
        likeness.set_scale(Vector2::new(if mirrored { -1.0 } else { 1.0 }, 1.0));
        likeness.set_modulate(color);
        for [original, copy] in &self.pairs {
            let (Some(original), Some(mut copy)) = (original.get(), copy.get()) else { continue };
            for look in &self.looks {
                let value = original.get(look);
                if value != copy.get(look) {
                    copy.set(look, &value);
                }
            }
        }
    }

    /// Takes it out of the physics world at once, and frees it when that is safe.
    pub fn dismiss(mut self, body: &Gd<CharacterBody2D>) {
        if self.node.is_instance_valid() {
            body.clone().remove_collision_exception_with(&self.node);
            self.node.set_collision_layer(0);
            self.node.hide();
            self.node.queue_free();
        }
    }
}

fn add_shapes(of: &Gd<CollisionObject2D>, to: &mut Node) {
    for (shape, place) in shapes::of(of) {
        let mut node = CollisionShape2D::new_alloc();
        node.set_shape(&shape);
        node.set_transform(place);
        to.add_child(&node);
    }
}

/// Copies just the drawing of `visual`: no script, signal, group, area or sound.
fn copy_into(visual: &Gd<Node2D>, parent: &mut Node2D) -> Vec<[NodeRef<Node2D>; 2]> {
    let copy = visual.duplicate_node_ex().flags(DuplicateFlags::from_ord(0)).done();
    let family =
        |root: &Gd<Node2D>| std::iter::once(root.clone().upcast()).chain(descendants(root));
    let members: Vec<(Gd<Node>, Gd<Node>)> = family(visual).zip(family(&copy)).collect();
    let mut pairs = Vec::new();
    for (original, member) in members {
        match (
            original.try_cast::<Node2D>(),
            member.is_instance_valid().then(|| member.clone().try_cast::<Node2D>()),
        ) {
            (Ok(original), Some(Ok(drawn)))
                if drawn.clone().try_cast::<CollisionObject2D>().is_err() =>
            {
                pairs.push([NodeRef::new(&original), NodeRef::new(&drawn)]);
            }
            (_, Some(_)) => member.free(),
            (_, None) => {}
        }
    }
    if copy.is_instance_valid() {
        parent.add_child(&copy);
    }
    pairs
}
