//! The `debug` switch: draws the ranges, the live hit volume and the state.

use std::cell::Cell;

use bosskit_core::Fight;
use bosskit_core::definition::HitVolume;
use bosskit_core::fight::{AGGRO_SLACK, State};
use godot::classes::{CharacterBody2D, Os, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::marks::ranges::{attack_range, circle};
use super::marks::{Level, MarkMesh, Outline, Surface};
use crate::actor::Actor;
use crate::engine::dimension::Either;
use crate::engine::physics::shapes::Placed;
use crate::engine::{OwnedRid, View};

const AGGRO: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.6);
const AGGRO_LOST: Color = Color::from_rgba(1.0, 0.85, 0.3, 0.2);
const RANGE: Color = Color::from_rgba(0.4, 0.85, 1.0, 0.8);
const WINDUP: Color = Color::from_rgba(1.0, 0.6, 0.2, 0.2);
const ACTIVE: Color = Color::from_rgba(1.0, 0.15, 0.2, 0.55);
const FONT_SIZE: i32 = 14;
/// Pixels from the top of the body to the foot of the state's name.
const LABEL_GAP: real = 14.0;

/// The drawing has no node, so that the game's tree stays as the game made it.
#[derive(Default)]
pub struct DebugDraw {
    canvas_item: Cell<Option<OwnedRid>>,
    mesh: Cell<Option<Box<MarkMesh>>>,
}

pub fn is_debugging(actor: &Actor) -> bool {
    actor.setup.borrow().settings.debug && Os::singleton().is_debug_build()
}

impl DebugDraw {
    pub fn show(&self, actor: &Actor) {
        match &actor.body {
            _ if !is_debugging(actor) || actor.membership.borrow().is_none() => self.clear(),
            Either::Dim2(body) => {
                let item = self
                    .canvas_item
                    .take()
                    .unwrap_or_else(|| OwnedRid(RenderingServer::singleton().canvas_item_create()));
                draw_2d(actor, body, item.0);
                self.canvas_item.set(Some(item));
            }
            Either::Dim3(body) => {
                let mut mesh = self.mesh.take().unwrap_or_else(|| Box::new(MarkMesh::new()));
                mesh.redraw(body, actor.view(), |mesh| draw_3d(actor, mesh));
                self.mesh.set(Some(mesh));
            }
        }
    }

    pub fn clear(&self) {
        self.canvas_item.take();
        self.mesh.take();
    }
}

fn draw_2d(actor: &Actor, body: &CharacterBody2D, item: Rid) {
    let (origin, setup, fight) = (body.get_global_position(), actor.setup(), actor.fight());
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
        let shapes = setup.volume_shapes(&actor.body, volume, fight.facing());
        for (mut shape, at) in shapes.into_iter().filter_map(Placed::into_2d) {
            server.canvas_item_add_set_transform(item, at.translated(-origin));
            shape.draw(item, color);
        }
    }
    server.canvas_item_add_set_transform(item, Transform2D::IDENTITY);
    draw_state(item, &fight, setup.view);
}

/// All of the drawing lies at the fighter's feet.
fn draw_3d(actor: &Actor, mesh: &mut MarkMesh) {
    let (view, fight) = (actor.view(), actor.fight());
    let position = actor.body.position(view);
    mesh.floor = position.y + fight.definition().body.heights.min;
    for (corners, color) in ranges(&fight, view) {
        let corners = Vec::from_iter(corners.iter().map(|it| *it + view.to_screen(position)));
        mesh.stroke(Level::Floor, &corners, color);
    }
    let Some((volume, color)) = live_volume(&fight) else { return };
    for outline in Outline::corners_of_volume(volume, &actor.body, &actor.setup(), fight.facing()) {
        mesh.fill(Level::Floor, outline[outline.len() - 1], &outline, color);
    }
}

fn ranges(fight: &Fight, view: View) -> Vec<(Vec<Vector2>, Color)> {
    let (def, mut outlines) = (fight.definition(), Vec::new());
    if fight.state() == State::Dead {
        return outlines;
    }
    let aggro = fight.traits().aggro_radius;
    if aggro > 0.0 {
        outlines.extend([(circle(aggro), AGGRO), (circle(aggro * AGGRO_SLACK), AGGRO_LOST)]);
    }
    for attack in fight.phase().attacks.iter().map(|index| def.attack(*index)) {
        outlines.extend(attack_range(attack, def.body, view).map(|edge| (edge, RANGE)));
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
