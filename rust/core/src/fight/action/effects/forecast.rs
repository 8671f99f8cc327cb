//! Where a timeline will have moved and turned the fighter by some time, so that a telegraph can show it.
//!
//! The target is taken to stay where it is, and each condition to stay as it is.

use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use super::EffectRunner;
use crate::definition::{Action, Attack, Move, MoveKind, Sweep};
use crate::fight::body::{Facing, Terrain};
use crate::math::time::{progress, reached};
use crate::math::{Frame, Plane, Span, arch, ground, lift};
use crate::spec::{AimAt, AimSpec};
use crate::world::TelegraphDetail;

/// The most occurrences of one effect that are looked ahead to.
const MOST_AHEAD: usize = 64;
/// The body sizes between two places of a dash that are looked at.
const DASH_STEP: f64 = 1.0;

/// How the fighter will stand at one moment.
#[derive(Clone, PartialEq)]
pub(super) struct Placement {
    /// From where it is now.
    pub offset: DVec3,
    pub facing: Facing,
    pub aim: DVec3,
}

/// One occurrence of an aim or a move, as the forecast runs it.
struct Pending<'a> {
    action: &'a Action,
    span: Span,
    has_begun: bool,
    /// As in [`Run::done`](crate::fight::action::Run::done) and [`Track::path`](crate::fight::action::Track::path).
    done: f64,
    way: Option<[DVec3; 2]>,
}

impl Pending<'_> {
    /// In how many steps `span` has to be followed. Each costs ray casts, and an even dash needs few.
    fn steps_in(&self, span: Span, size: f64) -> u32 {
        let is_during = self.span.max > span.min && self.span.min < span.max;
        let is_throughout = reached(span.min, self.span.min) && reached(self.span.max, span.max);
        match self.action {
            _ if !is_during => 0,
            Action::Move(Move { kind: MoveKind::Steered, spec, .. })
                if is_throughout && spec.curve.is_empty() && spec.speed_scale == 0.0 =>
            {
                let length =
                    if spec.speed > 0.0 { spec.speed * span.length() } else { spec.distance };
                (length / (DASH_STEP * size)).ceil() as u32
            }
            _ => u32::MAX,
        }
    }
}

impl EffectRunner<'_> {
    /// How the fighter will stand at evenly spaced times of the next occurrence of an effect, or once
    /// if it will stay put. It is empty if nothing can move it, or the telegraph does not show yet.
    pub(super) fn forecast(&mut self, index: usize) -> SmallVec<[Placement; 1]> {
        self.forecast_in(index, u32::MAX)
    }

    /// The same, in at most `rough_steps` unless it is to be drawn.
    pub(super) fn forecast_to_show(
        &mut self,
        index: usize,
        rough_steps: u32,
    ) -> SmallVec<[Placement; 1]> {
        let is_drawn = self.terrain.world.telegraph_detail() == TelegraphDetail::Full;
        self.forecast_in(index, if is_drawn { u32::MAX } else { rough_steps })
    }

    /// The same in at most `most_steps`. With none, it is only how the fighter will stand at the start.
    fn forecast_in(&mut self, index: usize, most_steps: u32) -> SmallVec<[Placement; 1]> {
        let next = self.swing.next(index).filter(|_| self.swing.attack.summary.moves_or_aims);
        let Some(span) = next.filter(|it| self.swing.telegraph_progress(it.min).is_some()) else {
            return SmallVec::new();
        };
        let span = if most_steps == 0 { Span::new(span.min, span.min) } else { span };
        let attack = self.swing.attack.clone();
        let mut pending = self.pending_until(span.max, &attack);
        let steps =
            pending.iter().map(|it| it.steps_in(span, self.terrain.cx.size())).max().unwrap_or(0);
        let samples = Sweep::frame_times(span, steps.min(most_steps)).map(|time| (time, true));
        let edges = pending.iter().flat_map(|it| [it.span.min, it.span.max]);
        let is_between = |it: &f64| *it < span.max && *it != span.min;
        let edges = edges.filter(is_between).map(|time| (time.max(self.swing.now()), false));
        let mut times: SmallVec<[_; 32]> = edges.chain(samples).collect();
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        times.dedup_by(|next, last| !next.1 && next.0 == last.0);

        let (position, tick) = (self.terrain.seen.position, self.terrain.cx.tick);
        let offset = if self.may_move {
            self.body.forced_position(position, tick) - position
        } else {
            DVec3::ZERO
        };
        let mut now = Placement { offset, facing: self.body.facing.clone(), aim: self.aim() };
        let (mut clock, mut placements) = (self.swing.now(), SmallVec::new());
        for (time, is_sample) in times {
            let stretch = Span::new(clock, time.max(clock));
            let is_running = |it: &&mut Pending| {
                reached(stretch.max, it.span.min) && !(it.has_begun && reached(clock, it.span.max))
            };
            for it in pending.iter_mut().filter(is_running) {
                self.look_ahead(it, stretch, &mut now);
            }
            clock = stretch.max;
            placements.extend(is_sample.then(|| now.clone()));
        }
        if placements.iter().all(|it| *it == now) { smallvec![now] } else { placements }
    }

    /// Runs `look` with the fighter as it will stand when the next occurrence of an effect begins.
    pub(super) fn as_it_will_be(&mut self, index: usize, look: impl FnOnce(&mut EffectRunner)) {
        let Some(Placement { offset, facing, aim }) = self.forecast_in(index, 0).pop() else {
            return look(self);
        };
        let actual =
            (self.swing.aim.replace(aim), std::mem::replace(&mut self.body.facing, facing));
        self.shifted(offset, look);
        (self.swing.aim, self.body.facing) = actual;
    }

    /// The aims and moves from now until `time`, in the order in which a tick runs them.
    fn pending_until<'a>(&self, time: f64, attack: &'a Attack) -> SmallVec<[Pending<'a>; 4]> {
        let mut found = SmallVec::<[_; 4]>::new();
        for (index, (effect, track)) in attack.effects.iter().zip(&self.swing.tracks).enumerate() {
            let counts = matches!(effect.action, Action::Aim(_))
                || (effect.movement().is_some() && self.may_move);
            if !counts || track.is_stopped || !effect.only_if.allows(&self.facts) {
                continue;
            }
            let (action, way) =
                (&effect.action, track.path.first().zip(track.path.last()).map(|(a, b)| [*a, *b]));
            let current = self.swing.current(index).zip(track.run.as_ref());
            found.extend(current.map(|(span, run)| Pending {
                action,
                span,
                has_begun: true,
                done: run.done,
                way,
            }));
            let numbers =
                (track.begun..effect.schedule.started_by(time, track.gained)).take(MOST_AHEAD);
            found.extend(numbers.filter_map(|number| {
                let (span, is_planned) =
                    (effect.schedule.occurrence(number, track.gained)?, number == track.number());
                Some(Pending {
                    action,
                    span,
                    has_begun: false,
                    done: 0.0,
                    way: way.filter(|_| is_planned),
                })
            }));
        }
        found.sort_by_key(|it| it.action.stage());
        found
    }

    fn look_ahead(&mut self, it: &mut Pending, stretch: Span, now: &mut Placement) {
        let [from, to] =
            [stretch.min, stretch.max].map(|time| time.clamp(it.span.min, it.span.max));
        let seconds = self.swing.scaled(to) - self.swing.scaled(from);
        match it.action {
            Action::Aim(spec) => self.turn_ahead(spec, it, seconds, now),
            Action::Move(movement) => {
                self.move_ahead(movement, it, Span::new(from, to), seconds, now)
            }
            _ => {}
        }
        it.has_begun = true;
    }

    fn turn_ahead(&self, spec: &AimSpec, it: &mut Pending, seconds: f64, now: &mut Placement) {
        let (plane, angle) = (self.terrain.cx.plane, spec.angle.to_radians());
        let level = lift(now.facing.in_plane(plane), 0.0);
        let to_target = self.terrain.seen.target.map(|it| it.middle() - self.muzzle() - now.offset);
        let current = if plane.has_depth() { level } else { now.aim };
        let towards = |way| {
            spec.turned(plane.bearing(current), plane.bearing(plane.turn(way, angle)), seconds)
        };
        let (bearing, tilt) = match (spec.aim, to_target) {
            (AimAt::Facing, _) => {
                it.done += spec.limited(angle - it.done, seconds);
                let start = it.way.get_or_insert([level; 2])[0];
                (spec.snapped(plane.bearing(plane.turn(start, it.done))), None)
            }
            (AimAt::Fixed, _) => (towards(DVec3::X), None),
            (AimAt::Target, Some(way)) if plane.to_screen(way) != DVec2::ZERO => {
                (towards(way), Some(way).filter(|_| plane == Plane::ThreeD))
            }
            (AimAt::Target, _) => return,
        };
        let aim = plane.from_screen(DVec2::from_angle(bearing));
        now.facing.follow(aim);
        now.aim =
            tilt.map_or(aim, |way| (aim * ground(way).length()).with_y(way.y).normalize_or(aim));
    }

    fn move_ahead(
        &mut self,
        movement: &Move,
        it: &mut Pending,
        stretch: Span,
        seconds: f64,
        now: &mut Placement,
    ) {
        let (Terrain { cx, seen, .. }, spec) = (&self.terrain, &movement.spec);
        let (plane, start, target) = (cx.plane, seen.position, seen.target);
        let (here, frame) =
            (start + now.offset, Frame::new(DVec3::ZERO, now.facing.in_plane(plane)));
        let (speed, share) =
            (self.speed_of(movement), progress(stretch.max - it.span.min, it.span.length()));
        let way = movement.direction(frame.facing, now.aim);
        let mut slide = |step: DVec3| {
            let room = movement
                .room_along(step.normalize_or_zero(), target.map(|it| ground(it.position - here)));
            let step = step.clamp_length_max(room);
            if spec.through_walls || spec.teleport {
                here + step
            } else {
                self.terrain.slide(here, step, !spec.ignores_gravity)
            }
        };
        let end = match movement.kind {
            MoveKind::Steered => {
                let before = std::mem::replace(&mut it.done, movement.eased(share));
                slide(
                    way * speed.map_or(spec.distance * (it.done - before), |speed| speed * seconds),
                )
            }
            MoveKind::RootMotion(_) => slide(
                frame
                    .rotate(movement.root_at(stretch.max) - movement.root_at(stretch.min))
                    .with_y(0.0),
            ),
            MoveKind::Placed | MoveKind::Flight => {
                let [from, goal] = match it.way {
                    Some([_, goal]) if !it.has_begun => [here, goal],
                    Some(planned) => planned,
                    None if movement.has_a_place() => return,
                    None => [
                        here,
                        slide(way * speed.map_or(spec.distance, |speed| speed * it.span.length())),
                    ],
                };
                it.way = Some([from, goal]);
                it.done = match speed.filter(|_| from != goal) {
                    _ if spec.teleport => 1.0,
                    Some(speed) => (it.done + speed * seconds / from.distance(goal)).min(1.0),
                    None => share,
                };
                let eased =
                    if speed.is_some() || spec.teleport { it.done } else { movement.eased(share) };
                from.lerp(goal, eased) + plane.flatten(DVec3::Y * spec.height * arch(it.done))
            }
        };
        now.offset = end - start;
    }
}
