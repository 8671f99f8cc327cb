//! Directional clips: which of `walk_down`, `walk_side` and the like shows `walk` in a direction.

use std::collections::BTreeMap;

use glam::DVec2;
use smol_str::SmolStr;

use crate::math::Plane;
use crate::spec::{DIRECTION_ENDINGS, RigFacts};

/// One way of showing a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Direction {
    /// The clip to play.
    pub clip: SmolStr,
    /// The way on the screen that the fighter is then seen to face.
    pub shows: DVec2,
    /// Whether the art has to be mirrored for that.
    pub is_mirrored: bool,
    /// Whether the art is only "sideways", and so faces as the fighter was drawn.
    pub is_side: bool,
}

/// The directions of each clip that has any, by the path of the clip that its plain name finds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Directions(BTreeMap<SmolStr, Vec<Direction>>);

impl Directions {
    pub(crate) fn of(rig: &RigFacts, plane: Plane) -> Self {
        let mut stems = BTreeMap::<&str, Vec<(SmolStr, DVec2, bool)>>::new();
        for clip in &rig.clips {
            let ending = DIRECTION_ENDINGS.iter().filter_map(|(ending, way, is_side)| {
                Some((clip.path.strip_suffix(ending)?, *way, *is_side))
            });
            // `walk_down_left` is no direction of `walk_down`.
            if let Some((stem, way, is_side)) = ending.min_by_key(|(stem, ..)| stem.len()) {
                stems.entry(stem).or_default().push((clip.path.clone(), way, is_side));
            }
        }
        let groups = stems.into_iter().filter_map(|(stem, mut clips)| {
            let plain = rig.clips.iter().find(|it| it.path == stem);
            let has = |sign: f64| clips.iter().any(|(_, way, _)| way.y * sign > 0.0);
            // A lone `slash_up` beside `slash` is another attack, and a 3D `walk_left` is a strafe.
            let is_a_set = has(1.0) && has(-1.0);
            if plane == Plane::ThreeD && !is_a_set {
                return None;
            }
            if plane == Plane::Side || !is_a_set {
                clips.retain(|(_, way, _)| way.y == 0.0);
            }
            let lacks_a_side = clips.iter().filter(|(_, way, _)| way.y == 0.0).count() < 2;
            let side = plain.filter(|_| lacks_a_side && !clips.is_empty());
            clips.extend(side.map(|it| (it.path.clone(), DVec2::X, true)));
            Some((rig.find(stem).filter(|_| !clips.is_empty())?.path.clone(), both_sides(&clips)))
        });
        // A blend space that has both sides turns the art by itself.
        let blends = rig.turning_clips.iter().map(|clip| {
            let sides = [DVec2::X, DVec2::NEG_X].map(|way| (clip.clone(), way, false));
            (clip.clone(), both_sides(&sides))
        });
        Self(groups.chain(blends).collect())
    }

    /// Whether no clip has directions.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The nearest way of showing `clip` to `facing`, which is a direction on the screen.
    pub fn pick(&self, clip: &str, facing: DVec2) -> Option<&Direction> {
        let nearness = |it: &Direction| it.shows.dot(facing);
        self.0.get(clip)?.iter().rev().max_by(|a, b| nearness(a).total_cmp(&nearness(b)))
    }
}

/// Each of `clips` as it is drawn, and then mirrored, for the sides that have no clip of their own.
/// A clip comes with its direction, and whether that is only "sideways".
fn both_sides(clips: &[(SmolStr, DVec2, bool)]) -> Vec<Direction> {
    let shown = |is_mirrored: bool| {
        move |(clip, way, is_side): &(SmolStr, DVec2, bool)| {
            let way = way.normalize();
            let shows = if is_mirrored { way.with_x(-way.x) } else { way };
            Direction { clip: clip.clone(), shows, is_mirrored, is_side: *is_side }
        }
    };
    let own = clips.iter().filter(|(.., is_side)| !is_side).map(shown(false));
    let sides = clips.iter().filter(|(.., is_side)| *is_side).map(shown(false));
    own.chain(sides).chain(clips.iter().map(shown(true))).collect()
}
