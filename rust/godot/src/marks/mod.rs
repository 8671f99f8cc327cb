//! Shows the core's marks: by the default drawing, by the designer's scenes, or to listeners.

mod canvas;
mod double;
mod figure;
pub mod ranges;
mod swarm;

use std::collections::HashMap;
use std::rc::Weak;

use bosskit_core::mark::MarkKind;
pub use figure::Figure;
use godot::classes::CharacterBody2D;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use self::canvas::Canvas;
use self::double::Double;
use crate::driver::Driver;
use crate::node_ref::NodeRef;
use crate::properties::sname;
use crate::resources::{AttackDef, BosskitMark, MarkStyle};
use crate::survey::Stage;

/// A mark, on screen.
pub struct Shown {
    pub kind: MarkKind,
    pub id: u64,
    pub attack: Option<Gd<AttackDef>>,
    pub style: MarkStyle,
    pub figure: Figure,
    pub altitude: f64,
    pub progress: f64,
    pub color: Color,
}

/// Everything to show on one tick.
#[derive(Default)]
pub struct Frame {
    pub marks: Vec<Shown>,
    /// The shots that only need drawing: each a position and a radius.
    pub plain_shots: Vec<(Vector2, real)>,
    /// Whether anyone listens for marks.
    pub is_heard: bool,
    /// Where the target is, and whether the fighter faces left, for decoys to turn by.
    pub target: Option<Vector2>,
    pub faces_left: bool,
}

/// A mark that the game knows of.
struct Known {
    mark: Gd<BosskitMark>,
    scene: Option<NodeRef<Node>>,
    double: Option<Double>,
}

/// A mark that has come, or gone.
pub type Change = (Gd<BosskitMark>, bool);

#[derive(Default)]
pub struct Marks {
    canvas: Option<Canvas>,
    is_drawn_on: bool,
    known: HashMap<(MarkKind, u64), Known>,
    /// The parent of scenes and decoys. As it is no Node2D, they do not move with the fighter.
    holder: Option<NodeRef<Node>>,
}

impl Marks {
    /// Whether there is nothing on show.
    pub fn is_blank(&self) -> bool {
        !self.is_drawn_on && self.known.is_empty()
    }

    /// Shows `frame` in place of the last. The scenes that this adds run game code.
    pub fn show(
        &mut self,
        frame: Frame,
        body: &Gd<CharacterBody2D>,
        stage: &Stage,
        driver: &Weak<Driver>,
    ) -> Vec<Change> {
        let (mut before, mut changes) = (std::mem::take(&mut self.known), Vec::new());
        let mut drawn = Vec::new();
        for shown in &frame.marks {
            let key = (shown.kind, shown.id);
            let mut is_drawn = shown.style.is_drawn;
            if frame.is_heard || shown.style.scene.is_some() || shown.kind == MarkKind::Decoy {
                let mut known = before.remove(&key).unwrap_or_else(|| {
                    let known = self.introduce(shown, body, stage, driver);
                    changes.push((known.mark.clone(), true));
                    known
                });
                known.update(shown, &frame);
                is_drawn &= !known.double.as_ref().is_some_and(Double::has_likeness);
                self.known.insert(key, known);
            }
            drawn.extend(is_drawn.then_some(shown));
        }
        let mut gone: Vec<_> = before.into_iter().collect();
        gone.sort_by_key(|((_, id), _)| *id);
        for (_, Known { mark, scene, double }) in gone {
            scene.and_then(NodeRef::get).inspect(|scene| scene.clone().queue_free());
            double.into_iter().for_each(|double| double.dismiss(body));
            changes.push((mark, false));
        }
        self.draw(&drawn, &frame.plain_shots, body);
        changes
    }

    fn draw(&mut self, marks: &[&Shown], shots: &[(Vector2, real)], body: &CharacterBody2D) {
        let has_any = !marks.is_empty() || !shots.is_empty();
        if std::mem::replace(&mut self.is_drawn_on, has_any) || has_any {
            let canvas = self.canvas.get_or_insert_with(|| Canvas::below(body.get_canvas_item()));
            let place = body.get_global_transform();
            canvas.clear(if place.determinant() == 0.0 { place } else { place.affine_inverse() });
            marks.iter().for_each(|mark| canvas.draw(mark));
            canvas.draw_shots(shots);
        }
    }

    fn introduce(
        &mut self,
        shown: &Shown,
        body: &Gd<CharacterBody2D>,
        stage: &Stage,
        driver: &Weak<Driver>,
    ) -> Known {
        let double = (shown.kind == MarkKind::Decoy).then(|| {
            let mut double =
                Double::of(body, stage, (driver.clone(), shown.id), shown.style.is_drawn);
            double.node.set_position(shown.figure.origin);
            self.holder(body).add_child(&double.node);
            double
        });
        let scene = shown.style.scene.as_ref().and_then(|scene| scene.instantiate()).map(|scene| {
            place(&scene, shown);
            let known = NodeRef::new(&scene);
            self.holder(body).add_child(&scene);
            known
        });
        Known { mark: BosskitMark::new_gd(), scene, double }
    }

    fn holder(&mut self, body: &Gd<CharacterBody2D>) -> Gd<Node> {
        self.holder.and_then(NodeRef::get).unwrap_or_else(|| {
            let holder = Node::new_alloc();
            body.clone().add_child_ex(&holder).internal(InternalMode::BACK).done();
            self.holder = Some(NodeRef::new(&holder));
            holder
        })
    }
}

impl Known {
    fn update(&mut self, shown: &Shown, frame: &Frame) {
        let Figure { origin, reach, radius, .. } = shown.figure;
        *self.mark.bind_mut() = BosskitMark {
            kind: shown.kind as i64,
            attack: shown.attack.clone(),
            position: origin,
            reach,
            radius: f64::from(radius),
            outline: shown.figure.outline().into(),
            altitude: shown.altitude,
            progress: shown.progress,
            color: shown.color,
        };
        if let Some(double) = &self.double {
            double.mimic(
                frame.target.is_some_and(|it| (it.x < origin.x) != frame.faces_left),
                shown.color,
            );
        }
        if let Some(mut scene) = self.scene.and_then(NodeRef::get) {
            place(&scene, shown);
            if scene.has_method(sname!("_show_mark")) {
                scene.call(sname!("_show_mark"), vslice![self.mark]);
            }
        }
    }
}

fn place(scene: &Gd<Node>, shown: &Shown) {
    if let Ok(mut scene) = scene.clone().try_cast::<Node2D>() {
        scene.set_position(shown.figure.origin + Vector2::UP * shown.altitude as real);
        scene.set_rotation(shown.figure.reach.angle());
    }
}
