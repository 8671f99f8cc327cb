//! Tells the members whether anyone can see them.

use godot::classes::Viewport;
use godot::prelude::*;

use super::Crowd;
use crate::engine::Placement;
use crate::engine::screen::{Screen, count_viewports, viewports_of};

/// The physics frames between two searches for viewports, while their number stays the same.
const SEARCH_PERIOD: u64 = 15;

#[derive(Default)]
pub struct Screens {
    viewports: Vec<Gd<Viewport>>,
    next_search: u64,
    /// How many there were at the last search, in all worlds.
    count: i32,
    shown: Vec<Screen>,
    /// The crowd's frame that `shown` is from.
    frame: Option<u64>,
}

impl Crowd {
    /// How far `place` is from all that the viewports show. In 3D with no camera that is not known, and so 0.
    pub fn screen_gap(&self, place: Placement) -> real {
        let (screens, now) = (&mut *self.screens.borrow_mut(), self.frame.get());
        if screens.frame.replace(now) != Some(now) {
            let count = count_viewports(&self.tree);
            if std::mem::replace(&mut screens.count, count) != count || now >= screens.next_search {
                screens.viewports = viewports_of(&self.tree, self.world);
                screens.next_search = now + SEARCH_PERIOD;
            }
            let is_3d = matches!(place, Placement::Dim3(_));
            let live = screens.viewports.iter().filter(|it| it.is_instance_valid());
            screens.shown.clear();
            screens.shown.extend(
                live.filter(|it| it.is_inside_tree()).filter_map(|it| Screen::of(it, is_3d)),
            );
        }
        screens.shown.iter().map(|it| it.gap_to(place)).reduce(real::min).unwrap_or(0.0)
    }
}
