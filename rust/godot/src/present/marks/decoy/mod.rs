//! The nodes of one decoy: a body that can be hit, and a copy of the fighter's art. Both face the target.

mod art;
mod fade;
mod shapes;

use std::rc::Weak;

use glam::DVec3;
use godot::prelude::*;

use self::art::DecoyArt;
pub(super) use self::shapes::{add_shape, copy_layers, hittable_areas};
use self::shapes::{add_shapes, copy_area};
use super::{DrawnMark, Frame};
use crate::components::{Decoy, Fighter, Hurtbox};
use crate::engine::Placement;
use crate::engine::dimension::{Area, Body, Either, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::dim3;
use crate::scan::Setup;

pub struct DecoyBody {
    pub node: NodeRef<Decoy>,
    art: Option<DecoyArt>,
    /// In 2D: the areas that are mirrored with the art, each with its initial transform.
    mirrored_areas: Vec<(NodeRef<Node2D>, Transform2D)>,
    /// Whether the decoy was created facing left or backwards, and whether its areas have flipped since.
    is_reversed: bool,
    is_mirrored: bool,
}

impl DecoyBody {
    /// Creates the decoy of a mark, outside the tree. The fighter's nodes must have their authored
    /// values. `is_reversed` says whether the authored art faces left or backwards.
    pub fn of(
        body: &Body,
        setup: &Setup,
        fighter: &Weak<dyn Fighter>,
        mark: &DrawnMark,
        is_reversed: bool,
    ) -> Self {
        let mut node: Decoy = body.new_same_dimension();
        let origin = Some((fighter.clone(), mark.id));

        either!(&mut node, node => {
            node.bind_mut().origin = origin;
            node.set_collision_layer(body.layers());
            node.set_collision_mask(0);
        });
        node.set_local_place(body.place().scale_only());
        either!(body.clone(), mut body => body.add_collision_exception_with(&node.node()));
        if !setup.settings.team.is_empty() && body.is_in_group(&setup.settings.team) {
            node.add_to_group(&setup.settings.team);
        }
        add_shapes(&body.up(), &mut node);
        let mut mirrored_areas = Vec::new();
        for original in hittable_areas(body, setup) {
            let place = Placement::within(&body.node(), original.node());
            let mut copy = copy_area(&original);
            copy.set_local_place(place);
            node.add_child(&copy.node());
            if let Some(copy) = copy.as_2d().filter(|_| turns_with_the_art(&original, setup)) {
                mirrored_areas.push((NodeRef::new(&copy.clone().upcast()), place.as_2d()));
            }
        }
        let art = mark.style.is_drawn.then(|| {
            let root: Spatial = body.new_same_dimension();
            node.add_child(&root.node());
            DecoyArt::of(body, setup, mark.clip.as_ref().map(|(clip, _)| clip.as_str()), root)
        });
        Self { node: node.to_ref(), art, mirrored_areas, is_reversed, is_mirrored: false }
    }

    pub fn has_art(&self) -> bool {
        self.art.as_ref().is_some_and(|it| !it.is_empty())
    }

    /// Updates the decoy's art, and turns it to face the target.
    pub fn show(&mut self, mark: &DrawnMark, to_target: Option<DVec3>, frame: &Frame) {
        match self.node.get() {
            Some(Either::Dim2(_)) => self
                .mirror(to_target.map_or(frame.faces_left, |to_target| to_target.x < 0.0), frame),
            Some(Either::Dim3(mut node)) => {
                let to_target = to_target.unwrap_or(DVec3::Z).with_y(0.0);
                node.set_rotation(dim3::rotation_along(if self.is_reversed {
                    -to_target
                } else {
                    to_target
                }));
            }
            None => return,
        }
        if let Some(art) = &mut self.art {
            art.show(mark.color, mark.clip.as_ref().map_or(0.0, |(_, share)| *share));
        }
    }

    fn mirror(&mut self, faces_left: bool, frame: &Frame) {
        let side =
            |from_left: bool| Vector2::new(if faces_left == from_left { 1.0 } else { -1.0 }, 1.0);
        if let Some(art) = &self.art
            && let Some(Either::Dim2(mut root)) = art.root.get()
        {
            // A copied pose is already mirrored the way that the fighter faces.
            root.set_scale(side(if art.has_a_clip() {
                self.is_reversed
            } else {
                frame.faces_left
            }));
        }
        let is_mirrored = faces_left != self.is_reversed;
        if std::mem::replace(&mut self.is_mirrored, is_mirrored) != is_mirrored {
            for (area, place) in &self.mirrored_areas {
                let Some(mut area) = area.get() else { continue };
                area.set_transform(place.scaled(side(self.is_reversed)));
            }
        }
    }

    /// Turns the decoy's collision off at once, and frees it at the end of the frame.
    pub fn remove(self, body: &Body) {
        let Some(mut node) = self.node.get() else { return };
        if body.is_instance_valid() {
            either!(body.clone(), mut body => body.remove_collision_exception_with(&node.node()));
        }
        either!(&mut node, node => {
            node.set_collision_layer(0);
            node.queue_free();
            node.hide();
        });
    }
}

/// Whether `area` is mirrored when the fighter turns around.
fn turns_with_the_art(area: &Area, setup: &Setup) -> bool {
    let mut art = setup.visuals.iter().chain(&setup.part_nodes).filter_map(|it| it.get());
    Hurtbox::of(area.node()).is_some() || art.any(|it| it.is_ancestor_of(&area.node()))
}
