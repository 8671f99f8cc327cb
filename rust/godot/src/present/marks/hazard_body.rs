//! The nodes through which the player hits a hazard: a body and a hurtbox, like those of its fighter.

use std::rc::Weak;

use bosskit_core::math::Shape;
use godot::prelude::*;

use super::DrawnMark;
use super::decoy::{add_shape, copy_layers, hittable_areas};
use crate::actor::Actor;
use crate::components::{Fighter, HazardBody, Hurtbox, has_damage_method};
use crate::engine::View;
use crate::engine::dimension::{Solid, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes::{self, Placed};
use crate::engine::physics::volume;

pub struct HazardNodes {
    pub body: NodeRef<HazardBody>,
    /// Its shape, measured from its position.
    shape: Option<Shape>,
}

impl HazardNodes {
    /// Creates the nodes for the hazard with the mark `id`, outside the tree.
    pub fn new(actor: &Actor, fighter: &Weak<dyn Fighter>, id: u64) -> Self {
        let (owner, setup) = (&actor.body, actor.setup());
        let mut body: HazardBody = owner.new_same_dimension();
        either!(&mut body, body => {
            body.bind_mut().origin = Some((fighter.clone(), id));
            body.set_collision_layer(owner.layers());
            body.set_collision_mask(0);
        });
        let (group, membership) = (&setup.settings.target_group, actor.membership.borrow());
        let targets = membership.as_ref().map(|it| it.crowd.group(group)).unwrap_or_default();
        let targets = targets
            .members
            .iter()
            .filter(|it| it.is_instance_valid())
            .cloned()
            .chain(actor.target());
        for other in Solid::among(targets.map(|it| it.node()).chain([owner.node()])) {
            either!(&mut body, it => it.add_collision_exception_with(&other.node()));
        }
        // A fighter with no hurtbox still has hazards that weapon areas can hit.
        let area =
            hittable_areas(owner, &setup).iter().find(|it| has_damage_method(it)).map(copy_layers);
        let hurtbox = area.unwrap_or_else(|| {
            let mut hurtbox: Hurtbox = owner.new_same_dimension();
            either!(&mut hurtbox, it => {
                it.set_collision_layer(owner.layers());
                it.set_collision_mask(u32::MAX);
            });
            hurtbox.up()
        });
        body.add_child(&hurtbox.node());
        Self { body: body.to_ref(), shape: None }
    }

    /// Puts the nodes where `mark` is, with its shape.
    pub fn show(&mut self, mark: &DrawnMark, view: View) {
        let (Some(body), Shape::Capsule { from, to, radius }) = (self.body.get(), mark.shape)
        else {
            return;
        };
        let lift =
            if view.is_top_down() { glam::DVec3::NEG_Z } else { glam::DVec3::Y } * mark.altitude;
        let mut place: Spatial = body.up();
        place.set_local_place(place.local_place().with_origin(view, from + lift));
        // A round hazard's capsule only tells its direction.
        let to = if from.distance(to) < 1.0 { from } else { to };
        let shape = Shape::Capsule { from, to, radius }.shifted(-from);
        let is_same =
            |it: Shape| it.end().distance(shape.end()) < 0.5 && (it.tail() == shape.tail());
        if self.shape.is_some_and(is_same) {
            return;
        }
        self.shape = Some(shape);
        let children = body.get_children();
        let hurtboxes = Hurtbox::among(children.iter_shared()).map(|it| it.up());
        for collider in hurtboxes.chain([body.up()]) {
            let mut holder = shapes::owners(&collider).pop().map(|(_, it)| it.node());
            match (volume::of_shape(shape, view).remove(0), &mut holder) {
                (placed, None) => add_shape(placed, &mut collider.node()),
                (Placed::Dim2(shape, place), Some(it)) => {
                    set_shape(it, shape.to_variant(), place.to_variant())
                }
                (Placed::Dim3(shape, place), Some(it)) => {
                    set_shape(it, shape.to_variant(), place.to_variant())
                }
            }
        }
    }

    /// Turns the collision off at once, and frees the nodes at the end of the frame.
    pub fn remove(self) {
        let Some(mut body) = self.body.get() else { return };
        either!(&mut body, body => {
            body.set_collision_layer(0);
            body.queue_free();
        });
    }
}

fn set_shape(holder: &mut Gd<Node>, shape: Variant, place: Variant) {
    holder.set("shape", &shape);
    holder.set("transform", &place);
}
