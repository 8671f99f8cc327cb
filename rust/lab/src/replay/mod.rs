//! Records a simulation as frames of SVG paths, for the report to scrub through.

mod outline;

use bosskit_core::definition::StrikeKind;
use bosskit_core::math::{Bounds, Hull, Plane, Shape};
use bosskit_core::view::{Mark, MarkKind};
use bosskit_core::world::TelegraphDetail;
use glam::{DVec2, DVec3};
use serde::Serialize;

use self::outline::{Outline, on_screen};
use crate::level::Solid;
use crate::sim::scaled;
use crate::{Fighter, Sim, Stage, seconds};

/// A longer replay keeps only every second tick, then every fourth, and so on.
const MOST_FRAMES: usize = 160;
/// The most marks in a frame: those nearest to the player.
const MOST_MARKS: usize = 160;
/// Pixels that are shown around the ground which the fighters and the player cover.
const MARGIN: f64 = 140.0;

/// A stretch of a fight as it is seen from the side or from above. Each string is the data of an SVG path.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Replay {
    /// The left, the top, the width and the height of what to show.
    pub view: [f64; 4],
    pub walls: String,
    /// The way that the player takes.
    pub route: String,
    pub frames: Vec<ReplayFrame>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReplayFrame {
    pub time: f64,
    pub fighters: String,
    pub warnings: String,
    /// What hurts now.
    pub hits: String,
    pub player: String,
    pub state: PlayerState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerState {
    OnFoot,
    InTheAir,
    Dodging,
    /// In a parry or a block.
    Guarded,
    Hit,
}

pub struct Recorder {
    frames: Vec<ReplayFrame>,
    /// The ticks so far, and those in one frame.
    ticks: u32,
    stride: u32,
    /// What has struck since the last frame, and whether the player has been hit since.
    strikes: Vec<Hull>,
    is_hit: bool,
    route: Vec<DVec3>,
    covered: Bounds,
}

impl Recorder {
    /// Starts with `sim` as it is now.
    pub fn new(sim: &mut Sim) -> Self {
        sim.room.telegraph_detail = TelegraphDetail::Full;
        let covered = sim.boss().as_opponent().body().bounds();
        let mut recorder = Self {
            frames: Vec::new(),
            ticks: 0,
            stride: 1,
            strikes: Vec::new(),
            is_hit: false,
            route: Vec::new(),
            covered,
        };
        recorder.record(sim);
        recorder
    }

    /// Takes in one more tick.
    pub fn record(&mut self, sim: &mut Sim) {
        self.strikes.extend(sim.room.strikes.replace(Vec::new()).into_iter().flatten());
        self.is_hit |= !sim.room.hits.is_empty() || sim.room.player.has_fallen;
        // The tick of a hit is always shown.
        if self.ticks.is_multiple_of(self.stride) || self.is_hit {
            let frame = self.frame(sim);
            self.frames.push(frame);
        }
        if self.frames.len() > MOST_FRAMES {
            let mut is_kept = [true, false].into_iter().cycle();
            self.frames.retain(|it| is_kept.next() == Some(true) || it.state == PlayerState::Hit);
            self.stride = self.stride.saturating_mul(2);
        }
        self.ticks += 1;
    }

    fn frame(&mut self, sim: &Sim) -> ReplayFrame {
        let (plane, player) = (sim.room.stage.plane(), &sim.room.player);
        let [mut fighters, mut warnings, mut hits, mut own] = [(); 4].map(|_| Outline::new(plane));
        let body = player.profile.shape(plane).shifted(player.feet);
        own.add_hull(&body.hull());
        self.covered = self.covered.union(body.bounds());
        self.route.push(body.core.middle());
        self.strikes.drain(..).for_each(|it| hits.add_hull(&it));
        for fighter in sim.fighters.iter().filter(|it| !it.fight.role().is_waiting) {
            let body = fighter.as_opponent().body();
            fighters.add_hull(&body.hull());
            self.covered = self.covered.union(body.bounds());
            for mark in nearest_marks(fighter, player.feet) {
                draw(&mark, fighter, if is_harmful(&mark) { &mut hits } else { &mut warnings });
            }
        }
        let state = match std::mem::take(&mut self.is_hit) {
            true => PlayerState::Hit,
            false if player.is_dodging() => PlayerState::Dodging,
            false if player.is_guarded() => PlayerState::Guarded,
            false if player.is_on_floor => PlayerState::OnFoot,
            false => PlayerState::InTheAir,
        };
        let time = crate::rounded(seconds(self.ticks));
        ReplayFrame {
            time,
            fighters: fighters.data,
            warnings: warnings.data,
            hits: hits.data,
            player: own.data,
            state,
        }
    }

    pub fn finish(self, stage: &Stage) -> Replay {
        let (plane, shown) = (stage.plane(), self.covered.grown(MARGIN));
        let corners = [shown.min, shown.max].map(|it| on_screen(it, plane).round());
        let (corner, size) = (corners[0].min(corners[1]), (corners[1] - corners[0]).abs());
        let mut route = Outline::new(plane);
        route.add_polygon(self.route.iter().map(|it| on_screen(*it, plane)));
        Replay {
            view: [corner.x, corner.y, size.x, size.y],
            walls: walls(stage, self.covered, size.length() * 2.0),
            route: route.data.trim_end_matches('Z').to_owned(),
            frames: self.frames,
        }
    }
}

fn nearest_marks<'a>(fighter: &'a Fighter, feet: DVec3) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();
    fighter.fight.marks(fighter.position, |mark| {
        marks.extend(
            (!matches!(mark.kind, MarkKind::Shadow | MarkKind::Gem | MarkKind::Decoy))
                .then_some(mark),
        )
    });
    marks.sort_by_cached_key(|it| {
        it.shape.map(|it| it.origin().distance(feet * fighter.model.scale) as u64)
    });
    marks.truncate(MOST_MARKS);
    marks
}

/// A circle that stays on shows as a full telegraph.
fn is_harmful(mark: &Mark) -> bool {
    let is_a_circle = mark
        .effect
        .and_then(|it| it.strike())
        .is_some_and(|it| matches!(it.kind, StrikeKind::Circle { .. }));
    match mark.kind {
        MarkKind::Telegraph => is_a_circle && mark.progress >= 1.0,
        MarkKind::Lob => mark.hazard.is_some_and(|it| it.spec.hit_height > 0.0),
        _ => mark.hazard.is_none_or(|it| !it.spec.harmless),
    }
}

fn draw(mark: &Mark, fighter: &Fighter, outline: &mut Outline) {
    let (fight, factor, plane) =
        (&fighter.fight, fighter.model.scale.recip(), fighter.model.scene.plane);
    let thickness = mark.hazard.map_or(0.0, |it| it.spec.thickness) * factor;
    let raised = |it: Shape| it.shifted(plane.flatten(DVec3::Y * mark.altitude)).scaled(factor);
    match (mark.shape.map(raised), fight.sweep_of(mark, fighter.position)) {
        (Some(Shape::Capsule { from, radius, .. }), _) if thickness > 0.0 => {
            outline.add_disc(from, radius, thickness)
        }
        (Some(shape), _) => mark
            .lane
            .iter()
            .skip(1)
            .copied()
            .map(raised)
            .chain([shape])
            .for_each(|it| outline.add_shape(it)),
        (None, Some((sweep, frames))) => {
            let hulls = sweep.hulls(&frames);
            hulls
                .iter()
                .step_by(hulls.len().div_ceil(24).max(1))
                .for_each(|it| outline.add_hull(&scaled(it, factor)));
        }
        (None, None) => {
            let volume = mark
                .volume()
                .map(|it| it.shape(plane, fight.stance(fighter.position), fight.facing()));
            volume.into_iter().for_each(|it| outline.add_shape(it.scaled(factor)));
        }
    }
}

/// The walls within `reach` of the `covered` ground. From above, floors and ceilings are left out.
fn walls(stage: &Stage, covered: Bounds, reach: f64) -> String {
    let (plane, mut region) = (stage.plane(), covered.grown(reach));
    if plane == Plane::ThreeD {
        (region.min.y, region.max.y) = (covered.min.y + 1.0, covered.max.y);
    }
    let mut outline = Outline::new(plane);
    let outside = |normal: DVec3, distance: f64, outline: &mut Outline| {
        let (normal, middle) = (on_screen(normal, plane), on_screen(covered.middle(), plane));
        let (foot, along) =
            (middle + normal * (distance - middle.dot(normal)), normal.perp() * reach);
        if normal.length() > 0.9 {
            outline.add_polygon([
                foot + along,
                foot + along - normal * reach,
                foot - along - normal * reach,
                foot - along,
            ]);
        }
    };
    stage.level().visit(region, stage.model.player_mask, |it| {
        match it.solid.transformed(DVec3::ZERO, 1.0, plane) {
            Solid::Box(solid) => outline.add_hull(&solid.hull()),
            Solid::Hull(hull) => outline.add_hull(&hull),
            Solid::HalfSpace { normal, distance } => outside(normal, distance, &mut outline),
        }
    });
    if let Some(Bounds { min, max }) = stage.model.bounds {
        for axis in [DVec2::X, DVec2::Y].map(|it| plane.flatten(bosskit_core::math::lift(it, 0.0)))
        {
            outside(axis, min.dot(axis), &mut outline);
            outside(-axis, -max.dot(axis), &mut outline);
        }
    }
    outline.data
}
