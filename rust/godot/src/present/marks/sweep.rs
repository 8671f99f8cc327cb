//! The outline of all that a hit volume will pass through.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use bosskit_core::definition::Sweep;
use bosskit_core::math::{Frame, Hull};
use godot::classes::Geometry2D;
use godot::prelude::*;

use crate::engine::View;
use crate::engine::physics::volume;

type Outlines = Rc<[Vec<Vector2>]>;
/// A sweep, frames that start at the origin, and the outlines that those make.
type Merged = (Weak<Sweep>, Vec<Frame>, Outlines);

/// The pixels, and the difference between unit vectors, within which two frames draw the same.
const SAME_PLACE: f64 = 0.5;
const SAME_FACING: f64 = 0.005;
/// The most outlines that are kept.
const MOST_KEPT: usize = 64;

thread_local! {
    /// Merging is slow, equal fighters share their sweeps, and most ticks only move an outline.
    static MERGED: RefCell<Vec<Merged>> = RefCell::default();
}

/// The corners of each part of `sweep`, for a fighter that takes each of `frames`. A part may be concave.
pub fn outlines(sweep: &Arc<Sweep>, frames: &[Frame], view: View) -> Vec<Vec<Vector2>> {
    let Some((frame, frames)) = Frame::relative(frames) else { return Vec::new() };
    let is_alike = |(a, b): (&Frame, &Frame)| {
        a.origin.abs_diff_eq(b.origin, SAME_PLACE)
            && a.facing.abs_diff_eq(b.facing, SAME_FACING)
            && a.is_mirrored == b.is_mirrored
    };
    let own = MERGED.with_borrow_mut(|all| {
        let known = all.iter().rfind(|(it, known, _)| {
            std::ptr::eq(it.as_ptr(), Arc::as_ptr(sweep))
                && known.len() == frames.len()
                && known.iter().zip(&frames).all(is_alike)
        });
        known.map(|(.., outlines)| outlines.clone()).unwrap_or_else(|| {
            let outlines = merged(&sweep.hulls(&frames), view);
            all.drain(..all.len().saturating_sub(MOST_KEPT));
            all.push((Arc::downgrade(sweep), frames.clone(), outlines.clone()));
            outlines
        })
    });
    let place = |corner: &Vector2| view.to_screen(frame.to_world(view.to_core(*corner)));
    own.iter().map(|corners| corners.iter().map(place).collect()).collect()
}

/// Each piece joins the first part with which it makes one polygon that has no hole.
fn merged(hulls: &[Hull], view: View) -> Outlines {
    let (mut geometry, mut parts) = (Geometry2D::singleton(), Vec::<PackedVector2Array>::new());
    for piece in hulls.iter().map(|it| volume::outline_of(it, view)).filter(|it| it.len() > 2) {
        let joined = parts.iter_mut().rev().find_map(|part| {
            let union = geometry.merge_polygons(part, &piece);
            (union.len() == 1).then(|| *part = union.at(0))
        });
        parts.extend(joined.is_none().then_some(piece));
    }
    parts.iter().map(PackedVector2Array::to_vec).collect()
}
