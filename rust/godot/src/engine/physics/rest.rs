//! Skips `move_and_slide` for a body that is at rest, to save engine time.

use std::rc::Rc;

use bosskit_core::math::ground;
use glam::{DVec2, DVec3};
use godot::builtin::Rid;

use super::collisions;
use super::known_walls::KnownWalls;
use super::wake_area::WakeArea;
use crate::engine::View;
use crate::engine::dimension::{Body, either};

/// A resting body is tested once in this many ticks, to see whether it is still at rest.
pub const REST_PERIOD: u32 = 3;
/// The same for one with no floor to lose, which only a static body that a script moves or adds can surprise.
const FLOATING_PERIOD: u32 = 6;
/// The floor must be within this many pixels of the screen below a resting body.
pub const FLOOR_PROBE: f64 = 0.5;
/// The pixels by which 3D physics may shake a body that stands still.
const ROUNDING: f64 = 1e-3;

pub struct Rest {
    body: Body,
    rest: Option<RestState>,
    /// The area of an earlier rest. Moving it saves making another.
    spare: Option<WakeArea>,
    /// Called when something comes near a body at rest.
    on_wake: Rc<dyn Fn()>,
    /// The walls are looked at only in a tick, so a body needs its wake area before its fighter can sleep.
    pub wants_to_sleep: bool,
}

/// The state of a body whose last slide did not move it.
struct RestState {
    position: DVec3,
    /// The velocity of that slide: zero, or one tick of gravity.
    velocity: DVec3,
    /// The body that it stands on.
    floor: Option<Rid>,
    ticks: u32,
    /// The first is made only after a few ticks of rest, so that a short stop does not pay for one.
    wake_area: Option<WakeArea>,
}

impl Rest {
    pub fn new(body: Body, on_wake: impl Fn() + 'static) -> Self {
        Self { body, rest: None, spare: None, on_wake: Rc::new(on_wake), wants_to_sleep: false }
    }

    /// Whether the body is resting, with nothing near that could move it.
    pub fn is_at_rest(&self) -> bool {
        self.wake_area().is_some_and(WakeArea::is_clear)
    }

    /// Forgets that the body was at rest.
    pub fn wake(&mut self) {
        if let Some(area) = self.rest.take().and_then(|it| it.wake_area) {
            self.put_away(area);
        }
    }

    fn put_away(&mut self, area: WakeArea) {
        area.leave_world();
        self.spare = Some(area);
    }

    /// Call this when the body may have other shapes.
    pub fn forget_shapes(&mut self) {
        self.spare = None;
        self.rest.iter_mut().flat_map(|it| &mut it.wake_area).for_each(WakeArea::rule_out_reuse);
    }

    /// Whether a slide from `position` at `velocity` can be skipped.
    pub fn can_skip_slide(
        &mut self,
        view: View,
        position: DVec3,
        velocity: DVec3,
        walls: Option<&KnownWalls>,
    ) -> bool {
        let has_ended =
            |it: &RestState| !is_same(view, it.position, position) || it.velocity != velocity;
        if self.rest.as_ref().is_some_and(has_ended) {
            self.wake();
        }
        let Some(rest) = &mut self.rest else { return false };
        if !self.wants_to_sleep && walls.is_some_and(|it| rest.is_confirmed_by(it)) {
            // Without its area, it slides as soon as the walls leave any doubt.
            if let Some(area) = rest.wake_area.take() {
                self.put_away(area);
            }
            return true;
        }
        rest.ticks = rest.ticks.wrapping_add(1);
        let is_grounded = velocity != DVec3::ZERO;
        let is_due = rest.ticks % if is_grounded { REST_PERIOD } else { FLOATING_PERIOD } == 0;
        if rest.wake_area.is_none() {
            let spare = self.spare.take().and_then(|it| it.moved_to(&self.body, view, is_grounded));
            let new = || WakeArea::around(&self.body, view, is_grounded, self.on_wake.clone());
            rest.wake_area = spare.or_else(|| (rest.ticks >= REST_PERIOD).then(new));
        }
        rest.wake_area.as_ref().inspect(|area| area.advance());
        self.is_at_rest() && (!is_due || self.test_rest(view))
    }

    /// Records the result of a slide from `position` at `velocity`.
    pub fn record_slide(&mut self, view: View, position: DVec3, velocity: DVec3) {
        let may_be_still = ground(velocity) == DVec2::ZERO && velocity.y <= 0.0;
        match may_be_still.then(|| self.support(view, position, velocity)).flatten() {
            Some(floor) => {
                let (ticks, wake_area) = Default::default();
                self.rest.get_or_insert(RestState { position, velocity, floor, ticks, wake_area });
            }
            None => self.wake(),
        }
    }

    /// Tests a body whose fighter is asleep, and returns whether it is still at rest.
    pub fn test_while_asleep(&mut self, view: View) -> bool {
        self.body.velocity(view) == DVec3::ZERO && self.test_rest(view)
    }

    fn wake_area(&self) -> Option<&WakeArea> {
        self.rest.as_ref()?.wake_area.as_ref()
    }

    /// Uses a motion test, which takes a third of the time of a slide.
    fn test_rest(&mut self, view: View) -> bool {
        let Some(is_grounded) = self.rest.as_ref().map(|rest| rest.velocity != DVec3::ZERO) else {
            return false;
        };
        let motion = DVec3::NEG_Y * if is_grounded { FLOOR_PROBE * view.pixel() } else { 0.0 };
        let holds = either!(&mut self.body, body => {
            let margin = body.get_safe_margin();
            let test = body.move_and_collide_ex(view.from_core(motion)).test_only(true).safe_margin(margin);
            match test.recovery_as_collision(!is_grounded).done() {
                Some(contact) => {
                    is_grounded
                        && view.to_core(contact.get_collider_velocity()) == DVec3::ZERO
                        && contact.get_travel().length() <= 2.0 * margin
                }
                None => !is_grounded,
            }
        });
        if !holds || self.wake_area().is_none_or(|it| it.mask != self.body.mask()) {
            self.wake();
        }
        self.is_at_rest()
    }

    /// If this slide left the body still, either floating or on a static floor: any such floor.
    fn support(&mut self, view: View, position: DVec3, velocity: DVec3) -> Option<Option<Rid>> {
        let carried = either!(&self.body, it => view.to_core(it.get_platform_velocity()));
        if !is_same(view, self.body.position(view), position) || carried != DVec3::ZERO {
            return None;
        }
        if either!(&self.body, it => it.get_slide_collision_count()) == 0 {
            return (velocity == DVec3::ZERO && !self.body.is_on_floor()).then_some(None);
        }
        // A character underfoot would not trigger the wake area when it starts to move.
        (velocity.y < 0.0).then(|| collisions::static_floor(&mut self.body))?.map(Some)
    }
}

impl RestState {
    fn is_confirmed_by(&self, walls: &KnownWalls) -> bool {
        match self.floor {
            Some(floor) => walls.is_level(self.position, DVec3::ZERO, floor),
            None => walls.is_open(self.position, DVec3::ZERO),
        }
    }
}

fn is_same(view: View, a: DVec3, b: DVec3) -> bool {
    a.abs_diff_eq(b, if view.is_3d() { ROUNDING } else { 0.0 })
}
