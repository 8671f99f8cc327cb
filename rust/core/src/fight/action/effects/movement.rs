//! Move: carries the fighter along its facing, to a place, or as its clips do.

use glam::DVec3;
use smallvec::smallvec;

use super::EffectRunner;
use crate::definition::{Effect, Move, MoveKind};
use crate::fight::body::{ForcedMove, Terrain};
use crate::math::time::progress;
use crate::math::{Span, arch, ground};
use crate::spec::{Goal, Pick};

impl EffectRunner<'_> {
    /// A flight gets to the start of its path. A move that a hit comes after follows its goal, so
    /// that the hit's telegraph can.
    pub(super) fn prepare_move(&mut self, index: usize, effect: &Effect, movement: &Move) {
        let Some(span) = self.swing.next(index).filter(|_| self.swing.tracks[index].run.is_none())
        else {
            return;
        };
        if self.swing.is_due(index)
            || !effect.only_if.allows(&self.facts)
            || self.has_lost_its_way(index)
        {
            return;
        }
        if movement.kind == MoveKind::Flight {
            self.fly_to_start(index, effect, movement, span);
        } else if movement.has_a_place() && self.swing.attack.hits_from(span.min) {
            self.plan(index, movement, span);
        }
    }

    pub(super) fn run_move(&mut self, index: usize, movement: &Move, is_in_force: bool) {
        if movement.kind != MoveKind::Steered && self.has_lost_its_way(index) {
            return;
        }
        let Some(span) = self.swing.current(index) else { return };
        let is_over = self.swing.tracks[index].run.as_ref().is_some_and(|run| run.is_over);
        let share = self.swing.progress_through(span);
        let tick = self.terrain.cx.tick;
        let (way, velocity) = match movement.kind {
            MoveKind::Placed | MoveKind::Flight if !is_in_force => return,
            MoveKind::Placed => return self.go_to_goal(index, movement, span, is_over),
            MoveKind::Flight => return self.fly_along_path(index, movement, share, is_over),
            MoveKind::RootMotion(_) => {
                let now = if is_over {
                    1.0
                } else {
                    progress(self.swing.now() - span.min, span.length())
                };
                let [from, to] = [self.swap_done(index, now), now]
                    .map(|it| movement.root_at(span.min + span.length() * it));
                let step = self.frame().rotate(to - from);
                let step = if movement.spec.ignores_gravity { step } else { step.with_y(0.0) };
                (step.normalize_or_zero(), step / tick)
            }
            MoveKind::Steered => {
                let now = movement.eased(if is_over { 1.0 } else { share });
                let (way, share) = (self.direction_of(movement), now - self.swap_done(index, now));
                match self.speed_of(movement) {
                    Some(speed) => (way, way * speed),
                    // A curve may lead back for a while.
                    None => (way * share.signum(), way * movement.spec.distance * share / tick),
                }
            }
        };
        if is_in_force && self.may_move {
            let limit =
                Some(self.room_along(way, movement) / tick).filter(|it| *it < velocity.length());
            let has_kept_up = self.keeps_up(index, velocity * tick);
            self.set_arrived((is_over && has_kept_up) || limit.is_some());
            let is_aimed_off_the_floor =
                movement.spec.goal == Goal::Aim && self.terrain.cx.plane.has_height();
            self.move_at(
                limit.map_or(velocity, |it| way * it),
                movement.spec.ignores_gravity || is_aimed_off_the_floor,
            );
        }
    }

    /// Adds `step` to the way of a move that has no goal, and returns whether the fighter is about
    /// where the earlier steps should have taken it.
    fn keeps_up(&mut self, index: usize, step: DVec3) -> bool {
        let (position, path) = (self.terrain.seen.position, &mut self.swing.tracks[index].path);
        let expected = path.pop().unwrap_or(position);
        path.push(expected + step);
        ground(expected - position).length() <= self.terrain.cx.body.radius + step.length()
    }

    /// A relocation ends a move that runs beside the attacks, as it leaves the fighter somewhere else.
    fn has_lost_its_way(&mut self, index: usize) -> bool {
        let is_lost = !self.may_move && self.swing.background.is_some();
        if is_lost {
            self.swing.tracks[index].close();
            self.swing.tracks[index].path.clear();
        }
        is_lost
    }

    /// The pixels a second of a move that goes by speed.
    pub(super) fn speed_of(&self, movement: &Move) -> Option<f64> {
        movement
            .is_by_speed()
            .then(|| movement.spec.speed + self.terrain.cx.speed() * movement.spec.speed_scale)
    }

    pub(super) fn direction_of(&self, movement: &Move) -> DVec3 {
        movement.direction(self.facing(), self.aim())
    }

    pub(super) fn room_along(&self, way: DVec3, movement: &Move) -> f64 {
        let seen = self.terrain.seen;
        movement.room_along(way, seen.target.map(|it| seen.offset_to(&it)))
    }

    pub(super) fn has_planned(&self, index: usize) -> bool {
        self.so_far.planned & 1 << index != 0
    }

    pub(super) fn note_plan(&mut self, index: usize) {
        self.so_far.planned |= 1 << index;
    }

    /// Works out the move's way from here. A goal that is random or next in order is picked only once.
    fn plan(&mut self, index: usize, movement: &Move, span: Span) {
        let place = &movement.spec.place;
        let is_drawn = movement.spec.goal == Goal::Anchor
            && matches!(place.pick, Pick::Random | Pick::InOrder);
        let goal = match self.swing.tracks[index].path.last() {
            _ if !self.may_move => self.stance,
            Some(goal) if is_drawn || (place.scatter > 0.0 && movement.has_a_place()) => *goal,
            _ => self.goal_of(movement, span),
        };
        self.swing.tracks[index].path = smallvec![self.terrain.seen.position, goal];
        self.note_plan(index);
    }

    fn go_to_goal(&mut self, index: usize, movement: &Move, span: Span, is_over: bool) {
        let (Terrain { cx, seen, .. }, spec) = (&self.terrain, &movement.spec);
        let (cx, position) = (*cx, seen.position);
        // `done` is 0 only before the first tick, even if that tick covers no ground.
        let before = self.swing.tracks[index].run.as_ref().map_or(0.0, |run| run.done);
        if before == 0.0 || self.swing.tracks[index].path.len() != 2 {
            self.plan(index, movement, span);
        }
        let [from, goal] = [0, 1].map(|it| self.swing.tracks[index].path[it]);
        let now = match self.speed_of(movement) {
            _ if spec.teleport => 1.0,
            Some(speed) if from != goal => {
                (before + speed * cx.tick / from.distance(goal)).min(1.0)
            }
            _ => self.swing.progress_through(span),
        };
        self.swap_done(index, now.max(f64::MIN_POSITIVE));
        if !self.may_move {
            return;
        }
        let way = |share| {
            from.lerp(
                goal,
                if movement.is_by_speed() || spec.teleport { share } else { movement.eased(share) },
            )
        };
        let height =
            spec.height * if spec.teleport { f64::from(!cx.plane.has_height()) } else { arch(now) };
        if spec.height > 0.0 {
            self.body.altitude.height = cx.hover_height() + height;
        }
        let (to, step) = (
            way(now) + DVec3::Y * height,
            way(now) - if before > 0.0 { way(before) } else { from },
        );
        let is_there = is_over || now >= 1.0;
        let is_unhindered = spec.teleport || spec.through_walls;
        let is_near = (goal - position).with_y(0.0).length() <= step.length() + cx.body.radius;
        self.set_arrived(is_there && (is_unhindered || is_near));
        match spec.teleport {
            true if before == 0.0 => {
                self.so_far.has_teleported = true;
                self.body.force(ForcedMove::Teleport(goal));
            }
            true => self.move_at(DVec3::ZERO, spec.ignores_gravity),
            false if spec.through_walls => {
                self.body.pass_through_walls(cx.plane.flatten(to), [from, goal], &mut self.terrain)
            }
            false if spec.height > 0.0 => self.body.force(ForcedMove::To(to)),
            false if spec.ignores_gravity => self.move_at(step / cx.tick, true),
            false => self.move_at(step / cx.tick, false),
        }
        if let Some(run) = self.swing.tracks[index].run.as_mut().filter(|_| movement.is_by_speed())
        {
            run.is_over |= is_there;
        }
    }

    /// Moves the fighter at `velocity` on this tick. Unless it `flies`, it rises and falls by itself.
    fn move_at(&mut self, velocity: DVec3, flies: bool) {
        self.body.force(ForcedMove::Along(ground(velocity)));
        if flies {
            self.body.fly(velocity.y);
        }
    }
}
