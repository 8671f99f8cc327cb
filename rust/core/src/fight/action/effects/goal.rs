//! Where a Move to a place ends: inside the arena, clear of walls and a solid target, and not in a pit.

use glam::DVec3;

use super::EffectRunner;
use crate::definition::Move;
use crate::fight::body::Terrain;
use crate::math::{Span, ground, lift};
use crate::spec::{Goal, Origin};

impl EffectRunner<'_> {
    /// Where the fighter's origin will be at the end of `movement`, which takes `span`.
    pub(super) fn goal_of(&mut self, movement: &Move, span: Span) -> DVec3 {
        let (Terrain { cx, seen, .. }, spec) = (&self.terrain, &movement.spec);
        let (cx, seen, from) = (*cx, *seen, seen.position);
        let above =
            if spec.teleport { cx.plane.flatten(DVec3::Y * spec.height) } else { DVec3::ZERO };
        let offset = match movement.has_a_place() {
            true => {
                self.placer().offset(Origin::Anchor, &spec.place)
                    + self.placer().scatter(&spec.place)
                    + above
            }
            false => above,
        };
        let is_in_the_air = spec.ignores_gravity || offset.y > 0.0;
        let goal = match spec.goal {
            Goal::Target if offset == DVec3::ZERO => self.beside_target(movement),
            Goal::Target => self.on_target().and_then(|it| self.settle(it, offset, is_in_the_air)),
            Goal::BehindTarget => self.on_target().and_then(|spot| {
                let beyond = lift(ground(spot - from).normalize_or(self.facing()), 0.0);
                let wanted = spot + beyond * spec.distance.max(self.terrain.target_clearance());
                let reached =
                    self.terrain.world.towards(spot + cx.eye(), wanted + cx.eye(), cx.body.radius)
                        - cx.eye();
                // Past the edge of the target's platform, the floor below is no use.
                let is_level = |it: &DVec3| {
                    is_in_the_air || (it.y - spot.y).abs() <= ground(*it - spot).length()
                };
                self.settle(reached, offset, is_in_the_air)
                    .filter(is_level)
                    .or_else(|| self.beside_target(movement))
            }),
            Goal::Anchor => self
                .placer()
                .anchor(&spec.place, Some(2.0 * cx.body.radius))
                .and_then(|it| self.settle(it, offset, true)),
            Goal::Arena => {
                let center = self.placer().arena_center();
                let floor = self.terrain.floor_under(center).filter(|_| !spec.ignores_gravity);
                self.settle(
                    floor.map_or(center, |it| it + self.terrain.resting_offset()),
                    offset,
                    is_in_the_air,
                )
            }
            _ => {
                let seconds = self.swing.scaled(span.max) - self.swing.scaled(span.min);
                let length = self.speed_of(movement).map_or(spec.distance, |speed| speed * seconds);
                let way = self.direction_of(movement);
                let step = way * length.min(self.room_along(way, movement));
                let wanted = seen.confine(from + step, cx.body.radius);
                let wanted = if spec.through_walls || spec.teleport {
                    wanted
                } else {
                    self.short_of_walls(wanted)
                };
                self.settle(wanted, offset, is_in_the_air || step.y > 0.0)
            }
        };
        let goal = goal.unwrap_or(from);
        let is_walled =
            movement.has_a_place() && !spec.through_walls && !spec.teleport && !is_in_the_air;
        // On foot the walls stop the fighter by themselves, and it may slide along them.
        if is_walled && spec.height > 0.0 { self.short_of_walls(goal) } else { goal }
    }

    /// Where the fighter's origin would be if it stood on the target's spot.
    fn on_target(&mut self) -> Option<DVec3> {
        let spot = self.terrain.target_spot(self.facing(), self.swing.attack.range.max)?;
        Some(spot + self.terrain.resting_offset())
    }

    /// On the target's spot or next to it, and no nearer than the move stops short.
    fn beside_target(&mut self, movement: &Move) -> Option<DVec3> {
        let (seen, range) = (self.terrain.seen, self.swing.attack.range.max);
        let landing = self.terrain.landing_by_target(self.facing(), range)?;
        let Some((gap, target)) = movement.stop_short.zip(seen.target) else {
            return Some(landing);
        };
        let missing = (gap - ground(landing - target.position).length()).max(0.0);
        self.settle(
            landing.move_towards(seen.position.with_y(landing.y), missing),
            DVec3::ZERO,
            false,
        )
    }

    /// `goal`, or the floor in front of a wall that is in the way.
    fn short_of_walls(&mut self, goal: DVec3) -> DVec3 {
        let Terrain { cx, seen, .. } = self.terrain;
        let (body, from) = (cx.body, seen.position);
        // At the height of the fighter's head, a step or a ledge is not in the way.
        let head = cx.plane.flatten(DVec3::Y * (body.heights.max + (goal.y - from.y).max(0.0)));
        let reached =
            self.terrain.world.towards(from + head, goal.with_y(from.y) + head, body.radius);
        if ground(reached) == ground(goal) {
            return goal;
        }
        self.terrain.floor_under(reached).map_or(from, |floor| floor - DVec3::Y * body.heights.min)
    }

    /// The nearest place to `base` and `offset`, on the way back to the fighter, that has room and a
    /// floor below. Unless it may be `in_the_air`, it is on that floor.
    fn settle(&mut self, base: DVec3, offset: DVec3, in_the_air: bool) -> Option<DVec3> {
        let Terrain { cx, seen, .. } = self.terrain;
        let (radius, resting) = (cx.body.radius, self.terrain.resting_offset());
        let rise = if offset.y > 0.0 { self.terrain.headroom(base, offset.y) } else { offset.y };
        let wanted = seen.confine(base + offset.with_y(rise), radius);
        let back = seen.position.with_y(wanted.y);
        let near =
            [0.0, 1.0, 2.0, 4.0].map(|steps| wanted.move_towards(back, steps * (radius + 1.0)));
        let far = [0.25, 0.5, 0.75].map(|share| wanted.lerp(back, share));
        let clearance = self.terrain.target_clearance();
        near.into_iter().chain(far).find_map(|point| {
            let standing = self.terrain.floor_under(point + cx.eye())?.y + resting.y;
            let point = point.with_y(if in_the_air { point.y.max(standing) } else { standing });
            let is_on_target = seen.target.is_some_and(|it| {
                let feet = point.y + cx.body.heights.min;
                it.solid
                    && ground(point - it.position).length() < clearance - 1.0
                    && feet <= it.bounds().max.y
            });
            (!is_on_target && self.terrain.world.has_room(point)).then_some(point)
        })
    }
}
