//! Scales a boss's rigs as its table says, and adds its parts.

use bosskit_table::{PartInstance, Visuals};
use glam::{DQuat, DVec3};
use godot::classes::packed_scene::GenEditState;
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};
use godot::prelude::*;

use crate::components::Part;
use crate::engine::convert::basis;
use crate::engine::dimension::{Body, Either, Spatial, either};
use crate::engine::physics::shapes;
use crate::engine::{Placement, View, in_editor};
use crate::runtime::driver_of;
use crate::scan::default_visuals;

/// The scene of each part, by the part's name.
pub type PartScenes = Dictionary<GString, Option<Gd<PackedScene>>>;

/// A metadata key. On a rig it holds the transform that a table last applied, and on a part it
/// shows that a table made the part.
const TABLE_META: &str = "_bosskit_table";

pub fn apply(visuals: &Visuals, body: &Body, view: View, scenes: &PartScenes) {
    let mut root = body.node();
    for old in Part::among(root.get_children().iter_shared()).filter(|it| it.has_meta(TABLE_META)) {
        root.remove_child(&old.node());
        old.node().queue_free();
    }
    // Remove any telegraph's scale first, or it would be mistaken for the rig's authored scale.
    driver_of(root.clone()).inspect(|driver| driver.restore_visuals());
    // A table's origin is at the feet, and the body's may be above them.
    let outline = shapes::bounds_at(&body.up(), Placement::default(), view);
    let feet = view.plane().flatten(DVec3::Y * outline.map_or(0.0, |bounds| bounds.min.y));
    let table_transform = Transform3D::IDENTITY
        .translated(view.to_world(-feet))
        .scaled(Vector3::ONE * visuals.scale as real)
        .translated(view.to_world(feet + DVec3::Y * visuals.rise));
    for rig in default_visuals(body) {
        let Either::Dim3(mut rig) = rig else { continue };
        let before: Transform3D =
            rig.get_meta_ex(TABLE_META).default(&Transform3D::IDENTITY.to_variant()).done().to();
        rig.set_meta(TABLE_META, &table_transform.to_variant());
        let sized = table_transform * before.affine_inverse() * rig.get_transform();
        rig.set_transform(sized);
    }
    let switch = if view.is_3d() { "drawn_facing_back" } else { "drawn_facing_left" };
    let is_reversed = root.get(switch).booleanize();
    for instance in &visuals.parts {
        let mut part = placed(instance, feet, body, view, is_reversed);
        part.set_name(instance.part.as_str());
        part.set_meta(TABLE_META, &true.to_variant());
        let state = if in_editor() { GenEditState::INSTANCE } else { GenEditState::DISABLED };
        let scene = scenes.get(instance.part.as_str()).flatten();
        if let Some(rig) = scene.and_then(|scene| scene.instantiate_ex().edit_state(state).done()) {
            if let Some(Either::Dim3(mut rig)) = Spatial::of(rig.clone()) {
                let sized = rig.get_transform().scaled(Vector3::ONE * visuals.scale as real);
                rig.set_transform(sized);
            }
            part.add_child(&rig);
        }
        root.add_child_ex(&part.node()).force_readable_name(true).done();
    }
}

/// Builds a part with its transform and path. A table's z is forward; a fighter's may not be.
fn placed(
    instance: &PartInstance,
    feet: DVec3,
    body: &Body,
    view: View,
    is_reversed: bool,
) -> Part {
    let about =
        if is_reversed { DQuat::from_rotation_y(std::f64::consts::PI) } else { DQuat::IDENTITY };
    let mut part: Part = body.new_same_dimension();
    either!(&mut part, part => part.bind_mut().animated = instance.animated);
    macro_rules! add_path {
        ($part:expr, $path:ty, $curve:ty, $vector:expr) => {
            if !instance.curve.is_empty() {
                let (mut path, mut curve) = (<$path>::new_alloc(), <$curve>::new_gd());
                for knot in &instance.curve {
                    let point = curve.add_point_ex($vector(knot.point));
                    point.in_($vector(knot.handle_in)).out($vector(knot.handle_out)).done();
                }
                path.set_name("Path");
                path.set_curve(&curve);
                $part.add_child(&path);
            }
        };
    }
    match &mut part {
        Either::Dim2(part) => {
            let to_2d = |point: DVec3| {
                let along = view.to_screen(View::METRES.forward_along_x(point));
                if is_reversed { Vector2::new(-along.x, along.y) } else { along }
            };
            part.set_draw_behind_parent(!instance.curve.is_empty());
            part.set_position(to_2d(instance.position + feet));
            part.set_rotation(to_2d(DVec3::Z).angle_to(to_2d(instance.rotation * DVec3::Z)));
            add_path!(part, Path2D, Curve2D, to_2d);
        }
        Either::Dim3(part) => {
            part.set_transform(Transform3D::new(
                basis(about * instance.rotation),
                view.to_world(about * instance.position + feet),
            ));
            part.bind_mut().roll = instance.roll;
            add_path!(part, Path3D, Curve3D, |point| view.to_world(point));
        }
    }
    part
}
