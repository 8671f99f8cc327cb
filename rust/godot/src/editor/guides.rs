//! What is drawn over the viewport: a fighter's ranges and places, and the preview's hit and player.

use bosskit_core::definition::{Attack, HitVolume, Kind};
use bosskit_core::fight::AGGRO_SLACK;
use bosskit_lab::Profile;
use glam::DVec2;
use godot::classes::Geometry2D;
use godot::prelude::*;

use super::desk::Desk;
use super::pen::Pen;
use super::preview::Preview;
use super::subject::Subject;
use super::widgets::{Tone, number, scaled};
use crate::marks::{Figure, ranges};
use crate::node_ref::NodeRef;
use crate::nodes::BosskitArena;
use crate::physics::{View, anchors};

/// The opacity of what belongs to an attack that is not picked.
const FAINT: f32 = 0.3;

/// Draws in a node's global space, with lines and text that do not grow with the zoom.
pub struct Guides {
    pub pen: Pen,
    pub to_screen: Transform2D,
}

impl Guides {
    pub fn arena(&mut self, arena: &Gd<BosskitArena>) {
        let Some(bounds) = arena.bind().global_bounds() else { return };
        self.outline(&ranges::frame(bounds), Tone::Good.color(), 0.0);
        self.tag("arena", Vector2::new(bounds.center().x, bounds.position.y), Tone::Good);
    }

    /// `is_posed` leaves the hit volumes to the preview.
    pub fn fighter(&mut self, subject: &Subject, desk: &Desk, is_posed: bool) {
        let (stage, home) = (&subject.survey.stage, subject.fighter.get_global_position());
        stage.arena.and_then(NodeRef::get).inspect(|arena| self.arena(arena));
        for anchor in anchors(stage, home) {
            let point = stage.view.to_screen(anchor.position);
            self.pen.canvas.draw_circle(self.to_screen * point, scaled(4.0), Tone::Good.color());
            self.tag(&anchor.name, point, Tone::Good);
        }
        let (def, picked) = (subject.def(), desk.picked(subject).map(|(_, index, _)| index));
        let aggro = def.traits.aggro_radius;
        for (name, radius, tone, alpha) in [
            ("aggro", aggro, Tone::Caution, 1.0),
            ("aggro lost", aggro * AGGRO_SLACK, Tone::Caution, FAINT),
            ("leash", def.traits.leash_radius, Tone::Plain, 0.7),
        ] {
            if radius > 0.0 {
                self.outline(
                    &moved(ranges::circle(radius), home),
                    tone.color().with_alpha(alpha),
                    0.0,
                );
                self.tag(name, home + Vector2::UP * radius as real, tone);
            }
        }
        let phase = def.phase(desk.slot(subject));
        for (index, _) in def.repertoire(phase) {
            let (attack, is_picked) = (def.attack(index), picked == Some(index));
            if phase.swings(index) {
                self.band(subject, attack, is_picked);
            }
            if is_picked && !is_posed {
                self.volume(subject, attack);
            }
        }
    }

    pub fn preview(&mut self, subject: &Subject, preview: &Preview, player: &Profile) {
        let (view, home) = (subject.survey.stage.view, subject.fighter.get_global_position());
        for outline in preview.open_volume() {
            self.outline(&moved(outline, home), Tone::Danger.color(), 0.4);
        }
        let feet = home + view.to_screen(preview.still().feet);
        let (radius, height) = (player.radius as real, player.height as real);
        let body = match view {
            View::Side => {
                ranges::frame(Rect2::from_components(-radius, -height, 2.0 * radius, height))
            }
            View::TopDown => ranges::circle(player.radius),
        };
        let (text, tone) =
            if preview.has_hit() { ("hit", Tone::Danger) } else { ("player", Tone::Plain) };
        self.outline(&moved(body, feet), tone.color(), 0.3);
        self.tag(text, feet + Vector2::UP * if view == View::Side { height } else { radius }, tone);
    }

    fn band(&mut self, subject: &Subject, attack: &Attack, is_picked: bool) {
        let (view, home) = (subject.survey.stage.view, subject.fighter.get_global_position());
        let color = Tone::Accent.color().with_alpha(if is_picked { 1.0 } else { FAINT });
        for outline in ranges::band(attack, subject.def().body, view) {
            let outline = moved(outline, home);
            self.outline(&outline, color, 0.0);
            if is_picked {
                let corner =
                    outline.iter().copied().max_by(|a, b| (a.x - a.y).total_cmp(&(b.x - b.y)));
                let corner = corner.unwrap_or(home);
                let distance =
                    if view == View::Side { corner.x - home.x } else { corner.distance_to(home) };
                self.tag(
                    &format!("{} {} px", attack.id, number(distance.into(), 0)),
                    corner,
                    Tone::Accent,
                );
            }
        }
    }

    /// As the fighter is drawn.
    fn volume(&mut self, subject: &Subject, attack: &Attack) {
        let (fighter, stage) = (&subject.fighter, &subject.survey.stage);
        let facing = if subject.def().traits.drawn_facing_left { DVec2::NEG_X } else { DVec2::X };
        let outlines = match (&attack.volume, &attack.kind) {
            (Some(HitVolume::Hitbox { .. }), _) if attack.form != stage.form => Vec::new(),
            (Some(volume), _) => Figure::outlines_of(volume, fighter, stage, facing),
            (None, Kind::Burst { radius }) => {
                vec![moved(ranges::circle(*radius), fighter.get_global_position())]
            }
            (None, _) => Vec::new(),
        };
        outlines.iter().for_each(|outline| self.outline(outline, Tone::Danger.color(), 0.12));
    }

    /// `fill` is the opacity of the inside.
    fn outline(&mut self, corners: &[Vector2], color: Color, fill: f32) {
        let mut points: PackedVector2Array =
            corners.iter().map(|it| self.to_screen * *it).collect();
        // The engine logs an error for a polygon that has no inside.
        if fill > 0.0 && !Geometry2D::singleton().triangulate_polygon(&points).is_empty() {
            self.pen.canvas.draw_colored_polygon(&points, color.with_alpha(fill));
        }
        if let Some(first) = points.get(0) {
            points.push(first);
            self.pen
                .canvas
                .draw_polyline_ex(&points, color)
                .width(scaled(0.75))
                .antialiased(true)
                .done();
        }
    }

    fn tag(&mut self, text: &str, point: Vector2, tone: Tone) {
        self.pen.tag(text, self.to_screen * point, tone.color());
    }
}

fn moved(corners: Vec<Vector2>, offset: Vector2) -> Vec<Vector2> {
    corners.into_iter().map(|corner| corner + offset).collect()
}
