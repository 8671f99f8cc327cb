//! Finds the collision shapes that give a form a body of its own.

use bosskit_core::math::{Bounds, Extent};
use godot::classes::{CollisionShape2D, CollisionShape3D};
use godot::prelude::*;

use crate::engine::dimension::{Body, Either, Spatial};
use crate::engine::physics::shapes::{self, Placed};
use crate::engine::{Placement, View};

type ShapeNode = Either<CollisionShape2D, CollisionShape3D>;

/// A shape node, with its shape in the fighter's space.
pub type BodyShape = (Spatial, Placed);

/// The shape nodes that are children of `form`, and the fighter's child that is named after it, such
/// as `BearShape`.
pub fn of_form(body: &Body, form: &Gd<Node>) -> Vec<BodyShape> {
    let named = body.get_node_or_null(&format!("{}Shape", form.get_name()));
    let children = form.get_children();
    let own = ShapeNode::among(children.iter_shared()).filter(|it| !is_disabled(it));
    let nodes = own.chain(ShapeNode::among(named)).filter(|it| it.is_3d() == body.is_3d());
    let placed = |node: ShapeNode| {
        let place = Placement::within(&body.node(), node.node());
        let shape = match &node {
            Either::Dim2(it) => Placed::Dim2(it.get_shape()?, place.as_2d()),
            Either::Dim3(it) => Placed::Dim3(it.get_shape()?, place.as_3d()),
        };
        Some((node.up(), shape))
    };
    nodes.filter_map(placed).collect()
}

/// The shapes of the forms that have none of their own, whichever form is on show.
pub fn shared(body: &Body, of_forms: &[Vec<BodyShape>]) -> Vec<Placed> {
    if of_forms.iter().all(Vec::is_empty) {
        return shapes::at(&body.up(), Placement::default());
    }
    let is_shared = |(_, node): &(u32, Spatial)| {
        !is_disabled(node) && of_forms.iter().flatten().all(|(it, _)| it != node)
    };
    shapes::of_owners(&body.up(), shapes::owners(&body.up()).into_iter().filter(is_shared))
}

/// The size of a `body` with these `shapes`.
pub fn extent(body: &Body, shapes: impl Iterator<Item = Placed>, view: View) -> Option<Extent> {
    let scale = body.place().scale_only();
    let Bounds { min, max } =
        shapes.filter_map(|it| it.under(scale).bounds(view)).reduce(Bounds::union)?;
    let bounds = Bounds::between(view.forward_along_x(min), view.forward_along_x(max));
    Some(Extent::of(bounds, view.plane()))
}

/// Whether the designer or a script has turned a shape node off.
pub fn is_disabled(node: &Node) -> bool {
    node.get("disabled").booleanize()
}
