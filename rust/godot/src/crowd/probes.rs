//! What the members have lately found out about the level. Equal fighters that search for paths ask
//! the same questions, so a crowd's searches cost the engine little more than one.

use bosskit_core::math::Extent;
use bosskit_core::world::{Obstacle, Probe, WALL_MEMORY};
use rustc_hash::FxHashMap;

use super::Crowd;
use crate::engine::View;
use crate::engine::physics::frame::frames_in;

/// The bits of the numbers of a probe and of the body that it is for, and that body's mask.
type Key = ([u64; 10], u32);

#[derive(Default)]
pub struct Probes {
    answers: FxHashMap<Key, Option<Obstacle>>,
    /// The crowd's frame from which on they are too old.
    expiry: u64,
}

impl Crowd {
    /// The answer to `probe` for a `body` with this `mask`, from memory or else from `ask`.
    pub fn recall(
        &self,
        probe: Probe,
        (body, mask, view): (&Extent, u32, View),
        ask: impl FnOnce() -> Option<Obstacle>,
    ) -> Option<Obstacle> {
        let mut probes = self.probes.borrow_mut();
        if self.frame.get() >= probes.expiry {
            probes.answers.clear();
            probes.expiry = self.frame.get() + frames_in(WALL_MEMORY).ceil() as u64;
        }
        let (a, b) = match probe {
            Probe::Floor(point) => (point, point),
            Probe::Body(from, to) => (from, to),
        };
        let numbers = [
            a.x,
            a.y,
            a.z,
            b.x,
            b.y,
            b.z,
            body.radius,
            body.heights.min,
            body.heights.max,
            view.unit(),
        ];
        let key = (numbers.map(f64::to_bits), mask);
        if let Some(known) = probes.answers.get(&key) {
            return *known;
        }
        let answer = ask();
        if answer.is_none_or(|it| it.velocity.is_none()) {
            probes.answers.insert(key, answer);
        }
        answer
    }
}
