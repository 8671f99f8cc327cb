//! Draws a fighter's ranges, anchors and arena, and the preview's hit, over the viewport.

use bosskit_core::definition::{Attack, HitVolume, Strike, StrikeKind};
use bosskit_core::fight::AGGRO_SLACK;
use bosskit_core::math::{Bounds, Frame};
use bosskit_lab::Profile;
use glam::{DVec2, DVec3};
use godot::classes::{Camera3D, Geometry2D};
use godot::prelude::*;

use super::edited_fighter::EditedFighter;
use super::painter::Painter;
use super::preview::ViewportPreview;
use super::selection::Selection;
use super::widgets::{Tone, scaled};
use crate::components::Arena;
use crate::engine::View;
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::dim3;
use crate::present::marks::outline::{self, moved};
use crate::present::marks::{ranges, sweep};

/// The opacity of the guides of an attack that is not selected.
const FAINT: f32 = 0.3;

/// Maps world positions to the viewport's overlay.
pub enum Projector {
    Canvas(Transform2D),
    /// The camera, and the overlay's pixels per viewport pixel.
    Camera(Gd<Camera3D>, real),
}

/// Draws in the world, with lines and text that do not grow with the zoom.
pub struct Guides {
    painter: Painter,
    projector: Projector,
    view: View,
    /// In 3D, the height at which outlines lie.
    floor: f64,
}

impl Guides {
    pub fn new(painter: Painter, projector: Projector) -> Self {
        let view =
            if let Projector::Camera(..) = projector { View::METRES } else { View::TOP_DOWN };
        Self { painter, projector, view, floor: 0.0 }
    }

    /// Switches to the fighter's view. Returns false for a 2D fighter in a 3D viewport, or the reverse.
    pub fn fit(&mut self, edited: &EditedFighter) -> bool {
        let fits = edited.view().is_3d() == self.view.is_3d();
        if fits {
            self.view = edited.view();
        }
        fits
    }

    pub fn arena(&mut self, arena: &Arena) {
        let bounds = arena.bounds(self.view).filter(|_| arena.is_3d() == self.view.is_3d());
        let Some(Bounds { min, max }) = bounds else { return };
        let rect =
            Rect2::from_position_end(self.view.to_screen(min), self.view.to_screen(max)).abs();
        self.floor = arena.position(self.view).y;
        self.outline(&outline::frame(rect), guide_color(Tone::Good), 0.0);
        self.tag("arena", Vector2::new(rect.center().x, rect.position.y), Tone::Good);
    }

    /// While `is_posed`, the preview draws the hit volumes instead.
    pub fn fighter(&mut self, edited: &EditedFighter, selection: &Selection, is_posed: bool) {
        let setup = &edited.scan.setup;
        setup.arena.and_then(NodeRef::get).inspect(|arena| self.arena(arena));
        for anchor in setup.anchors(edited.fighter.position(self.view)) {
            let Some(point) = self.project(anchor.position) else { continue };
            self.painter.canvas.draw_circle(point, scaled(4.0), guide_color(Tone::Good));
            self.painter.tag(&anchor.name, point, Tone::Good.color());
        }
        let home = self.move_to_feet(edited);
        let (def, picked) =
            (edited.def(), selection.selected_attack(edited).map(|(_, index, _)| index));
        let aggro = def.traits.aggro_radius;
        for (name, radius, tone, alpha) in [
            ("aggro", aggro, Tone::Caution, 1.0),
            ("aggro lost", aggro * AGGRO_SLACK, Tone::Caution, FAINT),
            ("leash", def.traits.leash_radius, Tone::Plain, 0.7),
        ] {
            if radius > 0.0 {
                let circle = moved(ranges::circle(radius, self.view), home);
                self.outline(&circle, guide_color(tone).with_alpha(alpha), 0.0);
                self.tag(name, home + Vector2::UP * self.view.on_screen(radius), tone);
            }
        }
        let phase = def.phase(selection.slot(edited));
        for (index, _) in def.moveset(phase) {
            let (attack, is_selected) = (def.attack(index), picked == Some(index));
            if phase.swings(index) {
                self.attack_range(edited, attack, is_selected);
            }
            if is_selected && !is_posed {
                self.volume(edited, attack, home);
            }
        }
    }

    pub fn preview(&mut self, edited: &EditedFighter, preview: &ViewportPreview, player: &Profile) {
        let home = self.move_to_feet(edited);
        for outline in preview.driver.open_volumes() {
            self.outline(&outline, guide_color(Tone::Danger), 0.4);
        }
        let feet = home + self.view.to_screen(preview.frame().feet);
        let [radius, height] = [player.radius, player.height].map(|it| self.view.on_screen(it));
        let (body, top) = match self.view.is_side() {
            true => (
                outline::frame(Rect2::from_components(-radius, -height, 2.0 * radius, height)),
                height,
            ),
            false => (ranges::circle(player.radius, self.view), radius),
        };
        let (text, tone) =
            if preview.has_hit() { ("hit", Tone::Danger) } else { ("player", Tone::Plain) };
        self.outline(&moved(body, feet), guide_color(tone), 0.3);
        self.tag(text, feet + Vector2::UP * top, tone);
    }

    /// Moves the drawing plane to the fighter's feet, and returns the fighter's position on it.
    fn move_to_feet(&mut self, edited: &EditedFighter) -> Vector2 {
        let position = edited.fighter.position(self.view);
        self.floor = position.y + edited.def().body.heights.min;
        self.view.to_screen(position)
    }

    fn attack_range(&mut self, edited: &EditedFighter, attack: &Attack, is_selected: bool) {
        let home = self.move_to_feet(edited);
        let color = guide_color(Tone::Accent).with_alpha(if is_selected { 1.0 } else { FAINT });
        for outline in ranges::attack_range(attack, edited.def().body, self.view) {
            let corner = outline.iter().copied().max_by(|a, b| (a.x - a.y).total_cmp(&(b.x - b.y)));
            self.outline(&moved(outline, home), color, 0.0);
            let Some(corner) = corner.filter(|_| is_selected) else { continue };
            let distance = if self.view.is_side() { corner.x } else { corner.length() };
            let distance = f64::from(distance) * self.view.pixel();
            let text = format!("{} {}", attack.id, edited.distance(distance));
            self.tag(&text, home + corner, Tone::Accent);
        }
    }

    /// Draws where the attack's strikes hit, facing the way that the fighter's art does.
    fn volume(&mut self, edited: &EditedFighter, attack: &Attack, home: Vector2) {
        let (fighter, setup) = (&edited.fighter, &edited.scan.setup);
        let front = if fighter.is_3d() { dim3::heading(fighter.place().as_3d()) } else { DVec2::X };
        let facing = if edited.def().traits.drawn_facing_left { -front } else { front };
        let (view, frame) = (self.view, Frame::new(fighter.position(self.view), facing));
        let outlines_of = |strike: &Strike| match (&strike.kind, strike.sweeps.first()) {
            (_, Some(first)) => {
                let frames = first.frames.iter().map(|it| frame.at(frame.to_world(it.origin)));
                sweep::outlines(first, &Vec::from_iter(frames), view)
            }
            (StrikeKind::Volume(HitVolume::Hitbox { .. }), _)
                if attack.spec.form_path != setup.form =>
            {
                Vec::new()
            }
            (StrikeKind::Volume(volume), _) => outline::of_volume(volume, fighter, setup, facing),
            (StrikeKind::Circle { radius }, _) if strike.carrier.is_none() => {
                vec![moved(
                    ranges::circle(*radius, view),
                    home + view.to_screen(frame.rotate(strike.offset)),
                )]
            }
            _ => Vec::new(),
        };
        let outlines = Vec::from_iter(attack.strikes().flat_map(outlines_of));
        outlines.iter().for_each(|outline| self.outline(outline, guide_color(Tone::Danger), 0.12));
    }

    /// `fill` is the opacity of the inside. An edge that goes behind the camera is left out.
    fn outline(&mut self, corners: &[Vector2], color: Color, fill: f32) {
        let points: Vec<_> =
            corners.iter().map(|corner| self.project(self.on_floor(*corner))).collect();
        let whole: Option<PackedVector2Array> = points.iter().copied().collect();
        // The engine logs an error for a polygon with no area.
        let has_inside =
            |it: &_| fill > 0.0 && !Geometry2D::singleton().triangulate_polygon(it).is_empty();
        whole
            .filter(has_inside)
            .inspect(|it| self.painter.canvas.draw_colored_polygon(it, color.with_alpha(fill)));
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        let ends: PackedVector2Array =
            edges.filter_map(|(from, to)| Some([(*from)?, (*to)?])).flatten().collect();
        if !ends.is_empty() {
            self.painter
                .canvas
                .draw_multiline_ex(&ends, color)
                .width(scaled(0.75))
                .antialiased(true)
                .done();
        }
    }

    fn tag(&mut self, text: &str, point: Vector2, tone: Tone) {
        self.project(self.on_floor(point))
            .inspect(|point| self.painter.tag(text, *point, tone.color()));
    }

    fn on_floor(&self, point: Vector2) -> DVec3 {
        self.view.to_core(point)
            + if self.view.is_3d() { DVec3::Y * self.floor } else { DVec3::ZERO }
    }

    fn project(&self, point: DVec3) -> Option<Vector2> {
        match &self.projector {
            Projector::Canvas(to_screen) => Some(*to_screen * self.view.to_screen(point)),
            Projector::Camera(camera, zoom) => {
                let point = self.view.to_world(point);
                (!camera.is_position_behind(point))
                    .then(|| camera.unproject_position(point) * *zoom)
            }
        }
    }
}

/// The tone's colour, lightened if need be, as the viewport is dark even in a light theme.
fn guide_color(tone: Tone) -> Color {
    let color = tone.color();
    if color.luminance() < 0.4 { color.lightened(0.55) } else { color }
}
