//! The shapes and areas of a decoy, which can be hit where the fighter can, and in the same ways.

use godot::classes::{CollisionShape2D, CollisionShape3D};
use godot::prelude::*;

use crate::components::{Hurtbox, has_damage_method};
use crate::engine::dimension::{Area, Body, Collider, either};
use crate::engine::physics::shapes::{self, Placed};
use crate::scan::{Setup, parts};

/// The fighter's areas that take damage, or else all, as a weapon may hit an area's parent.
pub fn hittable_areas(body: &Body, setup: &Setup) -> Vec<Area> {
    let is_hitbox = |area: &Area| setup.hitboxes.values().any(|it| *it == area.to_ref());
    let areas = Area::among(parts(body)).filter(|it| it.can_process() && !is_hitbox(it));
    let (hurtboxes, others): (Vec<_>, _) = areas.partition(|it| has_damage_method(it));
    if hurtboxes.is_empty() { others } else { hurtboxes }
}

/// Copies an area without its script.
pub fn copy_area(original: &Area) -> Area {
    let mut copy = copy_layers(original);
    add_shapes(&original.up(), &mut copy);
    copy
}

/// The same with no shapes. Only the copy of a `BosskitHurtbox` monitors for weapons.
pub fn copy_layers(original: &Area) -> Area {
    let hurtbox = Hurtbox::of(original.node());
    let mut copy: Area = if has_damage_method(original) {
        let mut copy: Hurtbox = original.new_same_dimension();
        if let Some(hurtbox) = &hurtbox {
            either!(&mut copy, it => it.bind_mut().weapon_group = hurtbox.weapon_group());
        }
        copy.up()
    } else {
        original.new_same_dimension()
    };
    either!(&mut copy, it => {
        it.set_collision_layer(original.layers());
        it.set_collision_mask(original.mask());
        it.set_monitorable(original.is_monitorable());
        it.set_monitoring(hurtbox.is_some_and(|it| either!(it, it => it.is_monitoring())));
    });
    copy
}

/// Adds the shapes of `of` that are enabled.
pub fn add_shapes(of: &Collider, to: &mut Node) {
    shapes::enabled(of).into_iter().for_each(|it| add_shape(it, to));
}

pub fn add_shape(placed: Placed, to: &mut Node) {
    macro_rules! add {
        ($class:ty, $shape:expr, $place:expr) => {{
            let mut node = <$class>::new_alloc();
            node.set_shape(&$shape);
            node.set_transform($place);
            to.add_child(&node);
        }};
    }
    match placed {
        Placed::Dim2(shape, place) => add!(CollisionShape2D, shape, place),
        Placed::Dim3(shape, place) => add!(CollisionShape3D, shape, place),
    }
}
