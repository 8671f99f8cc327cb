//! Which arena a fighter belongs to, and which anchors it has.

use glam::DVec3;

use super::Anchor;
use crate::math::{Bounds, Plane};

/// The pixels outside its bounds within which a fighter still belongs to the arena that it had.
const KEEP_MARGIN: f64 = 256.0;

/// An arena in the fighter's world.
#[derive(Clone, Copy, Debug)]
pub struct ArenaFacts {
    /// Where its origin is.
    pub origin: DVec3,
    /// Its edges, if it has any.
    pub bounds: Option<Bounds>,
    /// Whether the fighter is below it in the scene tree.
    pub holds_the_fighter: bool,
    /// Whether it has been the fighter's arena so far.
    pub is_current: bool,
}

/// The arena of a fighter at `position`: the one that holds it; else one that it stands in; else its
/// current one, if that is near; else one with no bounds. In 3D the nearest floor breaks a tie.
pub fn choose_arena<T>(
    arenas: impl IntoIterator<Item = (T, ArenaFacts)>,
    position: DVec3,
    plane: Plane,
) -> Option<T> {
    let is_3d = plane == Plane::ThreeD;
    let contains = |bounds: Bounds, margin: f64| {
        let level = if is_3d { position.with_y(bounds.min.y) } else { position };
        bounds.grown(margin).meets(Bounds::between(level, level))
    };
    let ranked = arenas.into_iter().filter_map(|(arena, facts)| {
        let rank = match facts.bounds {
            _ if facts.holds_the_fighter => 0,
            Some(bounds) if contains(bounds, 1.0) => 1,
            Some(bounds) if facts.is_current && contains(bounds, KEEP_MARGIN) => 2,
            Some(_) => return None,
            None => 3,
        };
        let floor = facts.bounds.map_or(facts.origin, |bounds| bounds.min);
        let gap = if is_3d { (position.y - floor.y).abs() as u64 } else { 0 };
        Some(((rank, gap), arena))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, arena)| arena)
}

/// The arena's `markers`, and then those of the fighter's `own` anchors whose names are still free.
pub fn merge_anchors(mut markers: Vec<Anchor>, mut own: Vec<Anchor>) -> Vec<Anchor> {
    own.retain(|it| markers.iter().all(|taken| taken.name != it.name));
    // Saving a scene sorts them, which must not change what a seed picks.
    own.sort_by(|a, b| a.name.cmp(&b.name));
    markers.extend(own);
    markers
}
