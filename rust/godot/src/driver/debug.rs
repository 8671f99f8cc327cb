//! The `debug` switch: draws the ranges, the live hit volume and the state, and logs the states.

use bosskit_core::Fight;
use bosskit_core::fight::{AGGRO_SLACK, State};
use godot::classes::{Os, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::Driver;
use crate::marks::ranges::{band, circle};
use crate::physics::{View, volume_shapes};

const AGGRO: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.6);
const AGGRO_LOST: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.2);
const BAND: Color = Color::from_rgba(0.4, 0.85, 1.0, 0.8);
const WINDUP: Color = Color::from_rgba(1.0, 0.6, 0.2, 0.2);
const ACTIVE: Color = Color::from_rgba(1.0, 0.15, 0.2, 0.55);
const FONT_SIZE: i32 = 14;
/// Pixels from the top of the body to the foot of the state's name.
const LABEL_GAP: real = 14.0;

/// A canvas item with no node, so that the game's tree stays as the game made it.
pub struct Overlay(Rid);

impl Drop for Overlay {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}

impl Driver {
    pub(super) fn log_state(&self, from: State, to: State) {
        if self.is_debugging() && self.body.is_instance_valid() {
            godot_print!("{}: {} -> {}", self.body.get_name(), from.name(), to.name());
        }
    }

    pub(super) fn draw_debug(&self) {
        let drawn = self.overlay.take();
        if !self.is_debugging() || self.inner.borrow().membership.is_none() {
            return;
        }
        let mut server = RenderingServer::singleton();
        let overlay = drawn.unwrap_or_else(|| Overlay(server.canvas_item_create()));
        let (item, place, stage, fight) =
            (overlay.0, self.body.get_global_transform(), self.stage(), self.fight());
        server.canvas_item_clear(item);
        // Not below the body, whose scale and colour would falsify it.
        server.canvas_item_set_parent(item, self.body.get_canvas());
        server.canvas_item_set_visible(item, self.body.is_visible_in_tree());
        server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_set_transform(item, Transform2D::from_angle_origin(0.0, place.origin));
        if fight.state() != State::Dead {
            draw_ranges(item, &fight, stage.view);
        }
        let is_open = fight.open_attack().is_some();
        let volume = fight.current_attack().and_then(|attack| attack.volume.as_ref());
        if let Some(volume) = volume.filter(|_| is_open || fight.windup_progress() > 0.0) {
            for (mut shape, at) in volume_shapes(&self.body, &stage, volume, fight.facing()) {
                server.canvas_item_add_set_transform(item, at.translated(-place.origin));
                shape.draw(item, if is_open { ACTIVE } else { WINDUP });
            }
        }
        server.canvas_item_add_set_transform(item, Transform2D::IDENTITY);
        draw_state(item, &fight, stage.view);
        self.overlay.set(Some(overlay));
    }

    pub(super) fn is_debugging(&self) -> bool {
        self.inner.borrow().stage.settings.debug && Os::singleton().is_debug_build()
    }
}

fn draw_ranges(item: Rid, fight: &Fight, view: View) {
    let (def, mut server) = (fight.definition(), RenderingServer::singleton());
    let mut outline = |corners: Vec<Vector2>, color| {
        let points = corners.iter().chain(corners.first()).copied().collect();
        server.canvas_item_add_polyline(item, &points, &PackedColorArray::from([color]));
    };
    let aggro = def.traits.aggro_radius;
    if aggro > 0.0 {
        outline(circle(aggro), AGGRO);
        outline(circle(aggro * AGGRO_SLACK), AGGRO_LOST);
    }
    for attack in fight.phase().attacks.iter().map(|index| def.attack(*index)) {
        band(attack, def.body, view).for_each(|edge| outline(edge, BAND));
    }
}

fn draw_state(item: Rid, fight: &Fight, view: View) {
    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
    let (body, name) = (fight.definition().body, fight.state().name());
    let height = if view == View::Side { body.heights.max } else { body.radius };
    let width = font.get_string_size_ex(name).font_size(FONT_SIZE).done().x;
    let at = Vector2::new(-width / 2.0, -(height as real) - LABEL_GAP);
    font.draw_string_outline_ex(item, at, name)
        .font_size(FONT_SIZE)
        .size(4)
        .modulate(Color::BLACK)
        .done();
    font.draw_string_ex(item, at, name).font_size(FONT_SIZE).done();
}
