//! Strike: where a circle or a beam will hit, and where it hits on this tick.
//!
//! A hitbox, an arc and a circle that lasts go with the body, and are tested after it has moved.

use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::EffectRunner;
use crate::definition::{Carrier, Strike, StrikeKind};
use crate::fight::body::Terrain;
use crate::math::{Frame, Shape, ground, lift, nearest_on_segment};

/// The most positions at which a beam is tested in one tick.
const MAX_BEAM_STEPS: f64 = 64.0;
/// The share of its radius within which a landing's blast has the target that the fighter lands beside.
const BLAST_CLOSES_TO: f64 = 0.8;
/// The share of its radius by which a circle's way may bend, and still be telegraphed as straight.
const STRAIGHT_ENOUGH: f64 = 0.02;
/// The steps in which a circle's way is followed for a rough telegraph. They have to show a spin.
const ROUGH_STEPS: u32 = 6;

impl EffectRunner<'_> {
    pub(super) fn prepare_strike(&mut self, index: usize, strike: &Strike) {
        let has_begun = self.swing.is_due(index) || self.swing.tracks[index].run.is_some();
        match (&strike.kind, strike.carrier) {
            (StrikeKind::Volume(volume), _) if !strike.sweeps.is_empty() => {
                let (plane, forecast) = (self.terrain.cx.plane, self.forecast_to_show(index, 1));
                let frames = forecast
                    .iter()
                    .map(|it| it.facing.frame_for(volume, plane, self.stance + it.offset));
                let known = &mut self.swing.tracks[index].forecast;
                known.clear();
                known.extend(frames);
            }
            (&StrikeKind::Circle { radius }, Some(Carrier::Flight(carrier))) => {
                if let Some(path) =
                    self.swing.tracks[carrier].path.get(1..).filter(|_| self.has_planned(carrier))
                {
                    let legs = path.windows(2);
                    self.swing.tracks[index].telegraph =
                        legs.map(|it| self.strafed([it[0], it[1]], strike, radius)).collect();
                }
            }
            (&StrikeKind::Circle { radius }, Some(Carrier::Landing(carrier))) => {
                if let Some(&goal) =
                    self.swing.tracks[carrier].path.last().filter(|_| self.has_planned(carrier))
                {
                    let facing = self
                        .forecast(index)
                        .pop()
                        .map_or(self.facing(), |it| it.facing.in_plane(self.terrain.cx.plane));
                    self.swing.tracks[index].telegraph =
                        smallvec![self.landing_blast(Frame::new(goal, facing), strike, radius)];
                }
            }
            _ if has_begun => {}
            (&StrikeKind::Circle { radius }, _) => {
                self.swing.tracks[index].telegraph = self.way_of_circle(index, strike, radius)
            }
            (&StrikeKind::Beam { length, radius, half_sweep }, _) => {
                self.as_it_will_be(index, |this| {
                    let (from, aim) = (this.beam_start(strike), this.aim());
                    let mut shapes: SmallVec<_> =
                        smallvec![this.beam(strike, aim, -half_sweep, [length, radius])];
                    if half_sweep != 0.0 {
                        shapes.push(this.beam(strike, aim, half_sweep, [length, radius]));
                        shapes.push(Shape::fan(
                            from,
                            aim * (length + radius),
                            half_sweep.abs().min(std::f64::consts::PI),
                        ));
                    }
                    this.swing.tracks[index].telegraph = shapes;
                })
            }
            _ => {}
        }
    }

    /// What the next occurrence of a circle will pass through: one capsule for each straight stretch.
    fn way_of_circle(
        &mut self,
        index: usize,
        strike: &Strike,
        radius: f64,
    ) -> SmallVec<[Shape; 1]> {
        let (plane, forecast) = (self.terrain.cx.plane, self.forecast_to_show(index, ROUGH_STEPS));
        let mut centers = forecast.iter().map(|it| {
            self.circle(it.facing.frame(plane, self.stance + it.offset), strike, radius).origin()
        });
        let first = centers
            .next()
            .unwrap_or_else(|| self.circle(self.frame().at(self.stance), strike, radius).origin());
        let mut legs: SmallVec<[[DVec3; 2]; 1]> = smallvec![[first; 2]];
        for next in centers {
            let last = legs.len() - 1;
            let [from, to] = legs[last];
            match nearest_on_segment(from, next, to).distance(to) <= radius * STRAIGHT_ENOUGH {
                true => legs[last][1] = next,
                false => legs.push([to, next]),
            }
        }
        legs.into_iter().map(|[from, to]| Shape::Capsule { from, to, radius }).collect()
    }

    pub(super) fn run_strike(&mut self, index: usize, strike: &Strike) {
        let Some(span) = self.swing.current(index) else { return };
        let shapes = match (&strike.kind, strike.carrier) {
            (&StrikeKind::Beam { length, radius, half_sweep }, _) => self.sweep_beam(
                index,
                strike,
                self.swing.progress_through(span),
                [length, radius, half_sweep],
            ),
            (&StrikeKind::Circle { radius }, Some(Carrier::Flight(_))) => {
                self.so_far.flown.iter().map(|leg| self.strafed(*leg, strike, radius)).collect()
            }
            (&StrikeKind::Circle { radius }, _) if span.length() > 0.0 => {
                self.swing.tracks[index].telegraph =
                    smallvec![self.circle(self.frame().at(self.stance), strike, radius)];
                return;
            }
            (&StrikeKind::Circle { radius }, _) if self.swap_done(index, 1.0) == 0.0 => {
                let blast = self.blast(index, strike, radius);
                blast.iter().for_each(|shape| self.show_impact(*shape));
                blast
            }
            _ => return,
        };
        if let Some(run) = &mut self.swing.tracks[index].run {
            run.shapes = shapes;
        }
    }

    /// A landing goes off where it was telegraphed, unless a ceiling or a platform has stopped the jump.
    fn blast(&self, index: usize, strike: &Strike, radius: f64) -> SmallVec<[Shape; 1]> {
        if let Some(Carrier::Landing(carrier)) = strike.carrier
            && let (Some(way), &[from, goal]) =
                (self.swing.current(carrier), &self.swing.tracks[carrier].path[..])
            && self.swing.tracks[carrier].is_in_force()
        {
            // The jump's last step is still to come.
            let tick = self.terrain.cx.tick;
            let step = from.distance(goal) * tick
                / (self.swing.scaled(way.max) - self.swing.scaled(way.min)).max(tick);
            let has_landed = goal.distance(self.stance) <= radius + step;
            return if has_landed {
                self.swing.tracks[index].telegraph.clone()
            } else {
                SmallVec::new()
            };
        }
        smallvec![self.circle(self.frame().at(self.stance), strike, radius)]
    }

    /// The circle of a fighter in `frame`.
    fn circle(&self, frame: Frame, strike: &Strike, radius: f64) -> Shape {
        Shape::disc(
            frame.origin + self.terrain.cx.blast_offset(radius) + frame.rotate(strike.offset),
            radius,
        )
    }

    /// A wide fighter lands so far from a solid target that its blast has to move towards the target.
    fn landing_blast(&self, goal: Frame, strike: &Strike, radius: f64) -> Shape {
        let Terrain { cx, seen, .. } = self.terrain;
        let to_target = seen.target.map(|it| ground(it.middle() - goal.origin)).unwrap_or_default();
        let is_beside = to_target.length() <= self.terrain.target_clearance() + cx.body.radius;
        let beyond_blast = to_target - to_target.clamp_length_max(radius * BLAST_CLOSES_TO);
        let shift = Some(beyond_blast).filter(|_| is_beside && strike.offset == DVec3::ZERO);
        self.circle(goal.at(goal.origin + lift(shift.unwrap_or_default(), 0.0)), strike, radius)
    }

    /// What a circle hits while a flight takes the fighter's origin along `leg`.
    fn strafed(&self, leg: [DVec3; 2], strike: &Strike, radius: f64) -> Shape {
        let [from, to] = leg.map(|it| self.circle(self.frame().at(it), strike, radius).origin());
        Shape::Capsule { from, to, radius }
    }

    fn beam_start(&self, strike: &Strike) -> DVec3 {
        self.muzzle() + self.frame().rotate(strike.offset)
    }

    fn beam(
        &mut self,
        strike: &Strike,
        aim: DVec3,
        angle: f64,
        [length, radius]: [f64; 2],
    ) -> Shape {
        let from = self.beam_start(strike);
        let to = from + self.terrain.cx.plane.turn(aim, angle) * length;
        Shape::Capsule { from, to: self.terrain.world.line_of_fire(from, to), radius }
    }

    /// The beams that cover its turn since the last tick. Its tip moves by no more than its width between two.
    fn sweep_beam(
        &mut self,
        index: usize,
        strike: &Strike,
        now: f64,
        [length, radius, half_sweep]: [f64; 3],
    ) -> SmallVec<[Shape; 1]> {
        let (before, aim) = (self.swap_done(index, now), self.aim());
        let last_aim =
            self.swing.tracks[index].run.as_mut().and_then(|run| run.last_aim.replace(aim));
        let last_aim = last_aim.filter(|it| *it != aim && it.dot(aim) > 0.0);
        let half_turn = (now - before) * half_sweep.abs()
            + last_aim.map_or(0.0, |it| it.angle_between(aim) / 2.0);
        let steps = (half_turn * length / radius).ceil().clamp(1.0, MAX_BEAM_STEPS);
        let beam = |step: u32| {
            let share = before + (now - before) * f64::from(step) / steps;
            let aim =
                last_aim.map_or(aim, |it| it.lerp(aim, f64::from(step) / steps).normalize_or(aim));
            self.beam(strike, aim, half_sweep * (2.0 * share - 1.0), [length, radius])
        };
        let beams: SmallVec<_> = (1..=steps as u32).map(beam).collect();
        self.swing.tracks[index].telegraph = beams.last().copied().into_iter().collect();
        beams
    }
}
