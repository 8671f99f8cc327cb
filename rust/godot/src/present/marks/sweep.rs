//! The outline of all that a hit volume will pass through.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use bosskit_core::definition::Sweep;
use bosskit_core::math::Frame;
use godot::classes::Geometry2D;
use godot::prelude::*;

use crate::engine::View;
use crate::engine::physics::volume;

type Outlines = Rc<[Vec<Vector2>]>;

thread_local! {
    /// Merging is slow, and equal fighters share their sweeps.
    static MERGED: RefCell<Vec<(Weak<Sweep>, Outlines)>> = RefCell::default();
}

/// The corners of each part of `sweep`, from a fighter in `frame`. A part may be concave.
pub fn outlines(sweep: &Arc<Sweep>, frame: Frame, view: View) -> Vec<Vec<Vector2>> {
    let own = MERGED.with_borrow_mut(|all| {
        let known = all.iter().find(|(it, _)| std::ptr::eq(it.as_ptr(), Arc::as_ptr(sweep)));
        known.map(|(_, outlines)| outlines.clone()).unwrap_or_else(|| {
            let outlines = merged(sweep, view);
            all.retain(|(it, _)| it.strong_count() > 0);
            all.push((Arc::downgrade(sweep), outlines.clone()));
            outlines
        })
    });
    let place = |corner: &Vector2| view.to_screen(frame.to_world(view.to_core(*corner)));
    own.iter().map(|corners| corners.iter().map(place).collect()).collect()
}

/// Each piece joins the first part with which it makes one polygon that has no hole.
fn merged(sweep: &Sweep, view: View) -> Outlines {
    let (mut geometry, mut parts) = (Geometry2D::singleton(), Vec::<PackedVector2Array>::new());
    for piece in sweep.hulls().map(|it| volume::outline_of(&it, view)).filter(|it| it.len() > 2) {
        let joined = parts.iter_mut().rev().find_map(|part| {
            let union = geometry.merge_polygons(part, &piece);
            (union.len() == 1).then(|| *part = union.at(0))
        });
        parts.extend(joined.is_none().then_some(piece));
    }
    parts.iter().map(PackedVector2Array::to_vec).collect()
}
