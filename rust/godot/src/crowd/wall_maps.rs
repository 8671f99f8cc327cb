//! The maps of the walls that the 2D members of a large crowd share.

use std::cell::RefCell;
use std::rc::Rc;

use bosskit_core::crowd::look_period;
use godot::classes::Engine;
use godot::prelude::*;

use super::Crowd;
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::physics::dim2::{MapUse, WallMap};

/// The frames after which a map that nobody has used is dropped.
const IDLE_FRAMES: u64 = 120;

/// A collision mask, a view, and whether the members pass through their own kind.
type Key = (u32, View, bool);

#[derive(Default)]
pub struct WallMaps(Vec<(Key, Rc<RefCell<WallMap>>)>);

impl Crowd {
    /// The map for members with this `mask` and `view`, which pass through each character that `passes`.
    pub fn wall_map(
        &self,
        mask: u32,
        view: View,
        passes: Option<fn(&Body) -> bool>,
    ) -> Rc<RefCell<WallMap>> {
        let (maps, now) = (&mut self.wall_maps.borrow_mut().0, self.frame.get());
        let key = (mask, view, passes.is_some());
        let index = maps.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            maps.retain(|(_, map)| now < map.borrow().frame() + IDLE_FRAMES);
            maps.push((key, Rc::new(WallMap::new(MapUse::Bodies(passes)).into())));
            maps.len() - 1
        });
        let map = &maps[index].1;
        if map.borrow().frame() != now {
            let engine = Engine::singleton();
            let rate = engine.get_physics_ticks_per_second().into();
            map.borrow_mut().enter(mask, now, look_period(rate, engine.get_time_scale()) as u64);
        }
        map.clone()
    }
}
