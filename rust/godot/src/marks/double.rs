//! The nodes of one decoy: something to hit, and a likeness that does whatever the fighter does.

use std::rc::Weak;

use glam::DVec3;
use godot::classes::node::DuplicateFlags;
use godot::classes::{GeometryInstance3D, Skeleton3D};
use godot::prelude::*;

use super::hull::{add_shapes, copy_area, hittable_areas};
use crate::driver::Driver;
use crate::either::{Body, Collider, Either, Spatial, either};
use crate::node_ref::{NodeRef, descendants};
use crate::nodes::Decoy;
use crate::physics::{Place, deep};
use crate::survey::Stage;

/// What a likeness copies from each drawn node that has it. A clip comes before its frame.
const LOOKS: [&str; 10] = [
    "transform",
    "visible",
    "modulate",
    "self_modulate",
    "texture",
    "animation",
    "frame",
    "flip_h",
    "offset",
    "material_overlay",
];

pub struct Double {
    pub node: Decoy,
    likeness: NodeRef<Spatial>,
    /// Each drawn node of the fighter, with its copy.
    pairs: Vec<[NodeRef<Node>; 2]>,
    looks: [StringName; LOOKS.len()],
}

impl Double {
    /// `origin` is the fighter's driver and the decoy's id. Only one that `is_seen` gets a likeness.
    pub fn of(body: &Body, stage: &Stage, origin: (Weak<Driver>, u64), is_seen: bool) -> Self {
        let mut node: Decoy = body.sibling();
        let driver = origin.0.upgrade();
        let layers_of =
            |part: Collider| driver.as_ref().map_or(0, |driver| driver.layers_of(&part));
        either!(&mut node, node => {
            node.bind_mut().origin = origin;
            node.set_collision_layer(layers_of(body.up()));
            node.set_collision_mask(0);
        });
        Spatial::set_local_place(&mut node.up(), body.place().sizing());
        either!(body.clone(), mut body => body.add_collision_exception_with(&node.node()));
        if !stage.settings.team.is_empty() && body.is_in_group(&stage.settings.team) {
            node.add_to_group(&stage.settings.team);
        }
        add_shapes(&body.up(), &mut node);
        for original in hittable_areas(body, stage) {
            let mut copy = copy_area(&original);
            copy.set_layers(layers_of(original.up()));
            Spatial::set_local_place(&mut copy.up(), Place::within(&body.node(), original.node()));
            node.add_child(&copy.node());
        }
        let mut likeness: Spatial = body.sibling();
        node.add_child(&likeness.node());
        let visuals = stage.visuals.iter().filter_map(|visual| visual.get()).filter(|_| is_seen);
        let is_loose = |part: &Spatial| part.get_parent() == Some(body.node());
        let extras =
            stage.extras.iter().filter_map(|it| it.get()).filter(|it| is_seen && is_loose(it));
        let pairs = visuals
            .chain(extras)
            .flat_map(|visual| copy_into(visual.node(), &mut likeness))
            .collect();
        Self { node, likeness: likeness.to_ref(), pairs, looks: LOOKS.map(StringName::from) }
    }

    pub fn has_likeness(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// Takes the fighter's pose in `color`, and faces the `way` to the target. The art that it copies
    /// `is_reversed` if that faces left or backwards.
    pub fn mimic(&self, way: Option<DVec3>, is_reversed: bool, color: Color) {
        match self.likeness.get() {
            Some(Either::Flat(mut likeness)) => {
                let is_mirrored = way.is_some_and(|way| (way.x < 0.0) != is_reversed);
                likeness.set_scale(Vector2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0));
                likeness.set_modulate(color);
            }
            Some(Either::Deep(mut likeness)) => {
                let way = way.unwrap_or(DVec3::Z).with_y(0.0);
                likeness.set_rotation(deep::rotation_along(if is_reversed { -way } else { way }));
            }
            None => return,
        }
        for [original, copy] in &self.pairs {
            let (Some(original), Some(mut copy)) = (original.get(), copy.get()) else { continue };
            for look in &self.looks {
                let value = original.get(look);
                if value != copy.get(look) {
                    copy.set(look, &value);
                }
            }
            match_class! { copy,
                mut mesh @ GeometryInstance3D => mesh.set_transparency(1.0 - color.a),
                mut skeleton @ Skeleton3D => {
                    let posed = original.cast::<Skeleton3D>();
                    (0..posed.get_bone_count()).for_each(|it| skeleton.set_bone_pose(it, posed.get_bone_pose(it)));
                },
            }
        }
    }

    /// Takes it out of the physics world at once, and frees it when that is safe.
    pub fn dismiss(mut self, body: &Body) {
        if self.node.is_instance_valid() {
            either!(body.clone(), mut body => body.remove_collision_exception_with(&self.node.node()));
            either!(&mut self.node, node => {
                node.set_collision_layer(0);
                node.hide();
                node.queue_free();
            });
        }
    }
}

/// Copies just the drawing of `visual`: no script, signal, group, area or sound.
fn copy_into(visual: Gd<Node>, parent: &mut Node) -> Vec<[NodeRef<Node>; 2]> {
    let copy = visual.duplicate_node_ex().flags(DuplicateFlags::from_ord(0)).done();
    let family = |root: &Gd<Node>| std::iter::once(root.clone()).chain(descendants(root));
    let members: Vec<_> = family(&visual).zip(family(&copy)).collect();
    let mut pairs = Vec::new();
    for (original, member) in members.into_iter().filter(|(_, member)| member.is_instance_valid()) {
        if Spatial::of(member.clone()).is_some() && Collider::of(member.clone()).is_none() {
            pairs.push([NodeRef::new(&original), NodeRef::new(&member)]);
        } else {
            member.free();
        }
    }
    if copy.is_instance_valid() {
        parent.add_child(&copy);
    }
    pairs
}
