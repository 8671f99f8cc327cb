//! The outlines of a fighter's ranges around its origin, for the debug view and the editor's guides.

use bosskit_core::definition::Attack;
use bosskit_core::math::{Extent, Span};
use godot::prelude::*;

use super::drawing::star;
use super::outline::frame;
use crate::engine::View;

const CIRCLE_EDGES: usize = 96;
/// Pixels above and below the body at which to cut off an attack range that has no height limit.
const MAX_HEADROOM: f64 = 96.0;

pub fn circle(radius: f64, view: View) -> Vec<Vector2> {
    star(Vector2::ZERO, 0.0, &[view.on_screen(radius); CIRCLE_EDGES])
}

/// The near edge of the attack's range, if it has one, and the far edge.
pub fn attack_range(
    attack: &Attack,
    body: Extent,
    view: View,
) -> impl Iterator<Item = Vec<Vector2>> {
    let is_limited = attack.summary.heights.length().is_finite();
    let Span { min, max } =
        if is_limited { attack.summary.heights } else { body.heights.grown(MAX_HEADROOM) };
    let edges = [attack.range.min, attack.range.max].into_iter().filter(|edge| *edge > 0.0);
    edges.map(move |edge| match view.is_side() {
        true => {
            let [x, y, width, height] =
                [-edge, -max, 2.0 * edge, max - min].map(|it| view.on_screen(it));
            frame(Rect2::from_components(x, y, width, height))
        }
        false => circle(edge, view),
    })
}
