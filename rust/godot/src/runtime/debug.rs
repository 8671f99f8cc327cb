//! The `debug` switch: draws the ranges, the live hit volume and the state, and logs the states.

use bosskit_core::Fight;
use bosskit_core::definition::HitVolume;
use bosskit_core::fight::{AGGRO_SLACK, State};
use godot::classes::{CharacterBody2D, Os, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::Driver;
use crate::engine::View;
use crate::engine::dimension::Either;
use crate::engine::physics::shapes::Placed;
use crate::engine::physics::volume::volume_shapes;
use crate::present::marks::ranges::{band, circle};
use crate::present::marks::{Level, MarkMesh, Outline, Surface};

const AGGRO: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.6);
const AGGRO_LOST: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.2);
const BAND: Color = Color::from_rgba(0.4, 0.85, 1.0, 0.8);
const WINDUP: Color = Color::from_rgba(1.0, 0.6, 0.2, 0.2);
const ACTIVE: Color = Color::from_rgba(1.0, 0.15, 0.2, 0.55);
const FONT_SIZE: i32 = 14;
/// Pixels from the top of the body to the foot of the state's name.
const LABEL_GAP: real = 14.0;

/// It has no node, so that the game's tree stays as the game made it.
pub enum Overlay {
    Dim2(Item),
    Dim3(Box<MarkMesh>),
}

pub struct Item(Rid);

impl Drop for Item {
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
        self.overlay.set(Some(match (&self.body, drawn) {
            (Either::Dim2(body), Some(Overlay::Dim2(item))) => self.draw_2d(body, item),
            (Either::Dim2(body), _) => {
                self.draw_2d(body, Item(RenderingServer::singleton().canvas_item_create()))
            }
            (Either::Dim3(body), Some(Overlay::Dim3(mesh))) => self.draw_3d(body, mesh),
            (Either::Dim3(body), _) => self.draw_3d(body, Box::new(MarkMesh::new())),
        }));
    }

    fn draw_2d(&self, body: &CharacterBody2D, overlay: Item) -> Overlay {
        let (item, origin, setup, fight) =
            (overlay.0, body.get_global_position(), self.setup(), self.fight());
        let mut server = RenderingServer::singleton();
        server.canvas_item_clear(item);
        // Not below the body, whose scale and colour would falsify it.
        server.canvas_item_set_parent(item, body.get_canvas());
        server.canvas_item_set_visible(item, body.is_visible_in_tree());
        server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_set_transform(item, Transform2D::from_angle_origin(0.0, origin));
        for (corners, color) in ranges(&fight, setup.view) {
            let points = corners.iter().chain(corners.first()).copied().collect();
            server.canvas_item_add_polyline(item, &points, &PackedColorArray::from([color]));
        }
        if let Some((volume, color)) = live_volume(&fight) {
            let shapes = volume_shapes(&self.body, &setup, volume, fight.facing());
            for (mut shape, at) in shapes.into_iter().filter_map(Placed::into_2d) {
                server.canvas_item_add_set_transform(item, at.translated(-origin));
                shape.draw(item, color);
            }
        }
        server.canvas_item_add_set_transform(item, Transform2D::IDENTITY);
        draw_state(item, &fight, setup.view);
        Overlay::Dim2(overlay)
    }

    /// All of it lies at the fighter's feet.
    fn draw_3d(&self, body: &Node3D, mut mesh: Box<MarkMesh>) -> Overlay {
        let (setup, fight, position) =
            (self.setup(), self.fight(), self.body.position(self.view()));
        let origin = setup.view.to_screen(position);
        mesh.redraw(body, setup.view, |mesh| {
            mesh.floor = position.y + fight.definition().body.heights.min;
            for (corners, color) in ranges(&fight, setup.view) {
                mesh.stroke(
                    Level::Floor,
                    &Vec::from_iter(corners.iter().map(|it| *it + origin)),
                    color,
                );
            }
            let Some((volume, color)) = live_volume(&fight) else { return };
            for outline in Outline::outlines_of(volume, &self.body, &setup, fight.facing()) {
                mesh.fill(Level::Floor, outline[outline.len() - 1], &outline, color);
            }
        });
        Overlay::Dim3(mesh)
    }

    pub(super) fn is_debugging(&self) -> bool {
        self.inner.borrow().setup.settings.debug && Os::singleton().is_debug_build()
    }
}

fn ranges(fight: &Fight, view: View) -> Vec<(Vec<Vector2>, Color)> {
    let (def, mut outlines) = (fight.definition(), Vec::new());
    if fight.state() == State::Dead {
        return outlines;
    }
    let aggro = def.traits.aggro_radius;
    if aggro > 0.0 {
        outlines.extend([(circle(aggro), AGGRO), (circle(aggro * AGGRO_SLACK), AGGRO_LOST)]);
    }
    for attack in fight.phase().attacks.iter().map(|index| def.attack(*index)) {
        outlines.extend(band(attack, def.body, view).map(|edge| (edge, BAND)));
    }
    outlines
}

/// The hit volume, while that is open or about to be.
fn live_volume(fight: &Fight) -> Option<(&HitVolume, Color)> {
    let volume = fight.current_attack()?.volume.as_ref()?;
    match fight.open_attack() {
        Some(_) => Some((volume, ACTIVE)),
        None => (fight.windup_progress() > 0.0).then_some((volume, WINDUP)),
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
