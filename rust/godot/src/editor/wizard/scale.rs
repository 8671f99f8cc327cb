//! Suits the 2D starter scenes to the project's viewport.

use godot::classes::{CircleShape2D, CollisionShape2D, ProjectSettings, RectangleShape2D};
use godot::prelude::*;

use crate::engine::View;
use crate::engine::node_ref::descendants;

/// The height of viewport that the starter scenes are drawn for, and those that they suit as they are.
const DRAWN_FOR: f64 = 720.0;
const SUITED: std::ops::RangeInclusive<f64> = 600.0..=800.0;
/// A scale is a multiple of this, so that sizes stay whole pixels.
const STEP: f64 = 0.125;

/// `view`, at the scale that suits the shorter side of the project's viewport. 3D is in metres.
pub fn for_viewport(view: View) -> View {
    let setting = |side| {
        ProjectSettings::singleton().get_setting(&format!("display/window/size/viewport_{side}"))
    };
    let stretch = ProjectSettings::singleton().get_setting("display/window/stretch/scale");
    let side = setting("width").to::<i32>().min(setting("height").to());
    let side = f64::from(side) / stretch.try_to().unwrap_or(1.0);
    match view.is_3d() || SUITED.contains(&side) {
        true => view,
        false => view.with_scale((side / DRAWN_FOR / STEP).round().max(1.0) * STEP),
    }
}

/// Resizes the starter boss. Its resources keep their numbers, which `distance_scale` multiplies.
pub fn boss(boss: &Gd<Node>, scale: f64) {
    boss.clone().set("distance_scale", &scale.to_variant());
    resize(boss, "Art", scale as real);
    for node in descendants(boss) {
        let Ok(mut node) = node.try_cast::<CollisionShape2D>() else { continue };
        let (position, scale) = (node.get_position(), scale as real);
        node.set_position(position * scale);
        let Some(shape) = node.get_shape() else { continue };
        match_class! { shape,
            mut circle @ CircleShape2D => {
                let radius = circle.get_radius();
                circle.set_radius(radius * scale);
            },
            mut rectangle @ RectangleShape2D => {
                let size = rectangle.get_size();
                rectangle.set_size(size * scale);
            },
            _ => {},
        }
    }
}

/// Resizes a trial room. The stand-in player's moves follow its node's scale.
pub fn trial(arena: &Gd<Node>, scale: f64) {
    let (mut arena, scale) = (arena.clone(), scale as real);
    if let Ok(Rect2 { position, size }) = arena.get("bounds").try_to() {
        arena.set("bounds", &Rect2::new(position * scale, size * scale).to_variant());
    }
    ["Floor", "Player"].into_iter().for_each(|name| resize(&arena, name, scale));
}

fn resize(parent: &Gd<Node>, name: &str, scale: real) {
    if let Some(mut node) = parent.try_get_node_as::<Node2D>(name) {
        let transform = node.get_transform();
        node.set_transform(transform.scaled(Vector2::splat(scale)));
    }
}
