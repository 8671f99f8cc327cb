//! Measures the nodes that do nothing but draw, or hold what does.

use godot::classes::{AnimatedSprite2D, Line2D, Polygon2D, Sprite2D, VisualInstance3D};
use godot::prelude::*;

use super::Placement;
use super::dimension::{Either, Spatial};

/// How far from the origin of `center` that `node` may draw. There is no answer unless it only draws.
pub fn reach(node: &Spatial, center: Placement) -> Option<real> {
    let place = node.place();
    let gap = match node {
        Either::Dim2(_) => place.as_2d().origin.distance_to(center.as_2d().origin),
        Either::Dim3(_) => place.as_3d().origin.distance_to(center.as_3d().origin),
    };
    let scale = place.size().to_array().into_iter().fold(0.0, real::max);
    Some(gap + own_reach(node.node())? * scale)
}

/// The same in the node's own space. The class has to be exact, as most others inherit Node2D or Node3D.
fn own_reach(node: Gd<Node>) -> Option<real> {
    let farthest = |points: PackedVector2Array| {
        points.as_slice().iter().map(|it| it.length()).fold(0.0, real::max)
    };
    Some(match node.get_class().to_string().as_str() {
        "Node2D" | "CanvasGroup" | "Skeleton2D" | "Bone2D" => 0.0,
        "Node3D" | "Skeleton3D" | "BoneAttachment3D" => 0.0,
        "Sprite2D" => {
            let rect = node.cast::<Sprite2D>().get_rect();
            rect.center().length() + rect.size.length() / 2.0
        }
        "AnimatedSprite2D" => {
            let sprite = node.cast::<AnimatedSprite2D>();
            let frames =
                sprite.get_sprite_frames().filter(|it| it.has_animation(&sprite.get_animation()));
            let frame = frames.and_then(|it| it.get_frame_texture(&sprite.get_animation(), 0));
            sprite.get_offset().length() + frame.map_or(0.0, |it| it.get_size().length())
        }
        "Polygon2D" => {
            let polygon = node.cast::<Polygon2D>();
            polygon.get_offset().length() + farthest(polygon.get_polygon())
        }
        "Line2D" => farthest(node.cast::<Line2D>().get_points()),
        "MeshInstance3D" | "Sprite3D" | "AnimatedSprite3D" => {
            let bounds = node.cast::<VisualInstance3D>().get_aabb();
            bounds.center().length() + bounds.size.length() / 2.0
        }
        _ => return None,
    })
}
