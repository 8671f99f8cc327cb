//! What the 2D members of a large crowd know of the walls between them.

use std::cell::RefMut;

use bosskit_core::crowd::look_period;
use godot::classes::Engine;
use godot::prelude::*;

use super::Crowd;
use crate::engine::View;
use crate::engine::physics::dim2::{Passes, WallSource};

/// The frames after which a source that nobody has used is dropped.
const IDLE_FRAMES: u64 = 120;

/// A collision mask, a view, and whether the members pass through their own kind.
type Key = (u32, View, bool);

#[derive(Default)]
pub struct WallSources(Vec<(Key, WallSource)>);

impl Crowd {
    /// Makes the members look out for a `body` that they have passed through so far, such as a new corpse.
    pub fn stop_passing(&self, body: Rid) {
        let sources = &mut self.wall_sources.borrow_mut().0;
        sources.iter_mut().for_each(|(_, source)| source.stop_passing(body));
    }

    /// The source for members with this `mask` and `view`, which pass through each character that `passes`.
    pub fn wall_source(
        &self,
        mask: u32,
        view: View,
        passes: Option<Passes>,
    ) -> RefMut<'_, WallSource> {
        let (key, now) = ((mask, view, passes.is_some()), self.frame.get());
        RefMut::map(self.wall_sources.borrow_mut(), |WallSources(all)| {
            let index = all.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                all.retain(|(_, source)| source.frame().is_some_and(|it| now < it + IDLE_FRAMES));
                all.push((key, WallSource::new(mask, passes)));
                all.len() - 1
            });
            let (_, source) = &mut all[index];
            if source.frame() != Some(now) {
                let engine = Engine::singleton();
                let rate = engine.get_physics_ticks_per_second().into();
                source.enter(now, look_period(rate, engine.get_time_scale()) as u64);
            }
            source
        })
    }
}
