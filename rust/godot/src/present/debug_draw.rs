//! The `debug` switch: draws the ranges, the live hit volume and the state.

use std::cell::Cell;

use bosskit_core::fight::{AGGRO_SLACK, State};
use godot::classes::{CharacterBody2D, Os, RenderingServer, ThemeDb};
use godot::prelude::*;

use super::marks::ranges::{attack_range, circle};
use super::marks::{CanvasItems, Level, MarkMesh, Surface, outline};
use crate::actor::Actor;
use crate::engine::OwnedRid;
use crate::engine::dimension::Either;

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
                // All of the drawing lies at the fighter's feet.
                let feet = actor.fight().body().heights.min;
                mesh.floor = actor.body.position(actor.view()).y + feet;
                mesh.redraw(body, actor.view(), |mesh| draw(actor, mesh));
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
    let mut server = RenderingServer::singleton();
    server.canvas_item_clear(item);
    // Not below the body, whose scale and colour would falsify it.
    server.canvas_item_set_parent(item, body.get_canvas());
    server.canvas_item_set_visible(item, body.is_visible_in_tree());
    server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
    draw(actor, &mut CanvasItems::new([item; 2], actor.view()));
    draw_state(actor, body.get_global_position(), item);
}

/// Draws the ranges, and the hit volume while that is open or about to be.
fn draw(actor: &Actor, surface: &mut impl Surface) {
    let (view, fight) = (actor.view(), actor.fight());
    let (def, origin) = (fight.definition(), view.to_screen(actor.body.position(view)));
    let mut stroke =
        |corners, color| surface.stroke(Level::Floor, &outline::moved(corners, origin), color);
    if fight.state() != State::Dead {
        let aggro_radius = fight.traits().aggro_radius;
        if aggro_radius > 0.0 {
            stroke(circle(aggro_radius, view), AGGRO);
            stroke(circle(aggro_radius * AGGRO_SLACK, view), AGGRO_LOST);
        }
        for attack in &fight.phase().attacks {
            for corners in attack_range(def.attack(*attack), fight.body(), view) {
                stroke(corners, RANGE);
            }
        }
    }
    let coming =
        fight.current_attack().filter(|_| fight.windup_progress() > 0.0 && !fight.is_striking());
    let coming =
        coming.and_then(|it| it.strikes().find_map(|it| it.volume())).map(|it| (it, WINDUP));
    for (volume, color) in fight.open_volumes().map(|it| (it, ACTIVE)).chain(coming) {
        for corners in outline::of_volume(volume, &actor.body, &actor.setup(), fight.facing()) {
            surface.fill(Level::Floor, corners[corners.len() - 1], &corners, color);
        }
    }
}

fn draw_state(actor: &Actor, origin: Vector2, item: Rid) {
    let (fight, view) = (actor.fight(), actor.view());
    let Some(font) = ThemeDb::singleton().get_fallback_font() else { return };
    let (body, name) = (fight.body(), fight.state().name());
    let height = if view.is_side() { body.heights.max } else { body.radius };
    let width = font.get_string_size_ex(name).font_size(FONT_SIZE).done().x;
    let at = origin + Vector2::new(-width / 2.0, -view.on_screen(height) - LABEL_GAP);
    font.draw_string_outline_ex(item, at, name)
        .font_size(FONT_SIZE)
        .size(4)
        .modulate(Color::BLACK)
        .done();
    font.draw_string_ex(item, at, name).font_size(FONT_SIZE).done();
}
