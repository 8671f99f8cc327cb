//! Shows the core's marks: by the default drawing, by the designer's scenes, or to listeners.

mod canvas;
mod decoy;
mod drawing;
mod floor;
mod gather;
mod ground;
mod mesh;
mod outline;
pub mod ranges;
mod shot_batch;

use std::collections::HashMap;
use std::rc::Weak;

use bosskit_core::view::MarkKind;
pub use drawing::{Level, Surface};
use glam::DVec3;
use godot::classes::RenderingServer;
use godot::classes::node::InternalMode;
use godot::prelude::*;
pub use mesh::MarkMesh;
pub use outline::Outline;
use smol_str::SmolStr;

use self::canvas::Canvas;
use self::decoy::DecoyBody;
use super::visuals::Visuals;
use crate::actor::Actor;
use crate::components::Fighter;
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::dim3;
use crate::resources::{AttackDef, BosskitMark, MarkStyle};
use crate::scan::Setup;

/// A mark, on screen. In 3D its figure is what it covers of the ground.
pub struct Shown {
    pub kind: MarkKind,
    pub id: u64,
    pub attack: Option<Gd<AttackDef>>,
    pub style: MarkStyle,
    pub shape: Outline,
    pub altitude: f64,
    pub progress: f64,
    pub color: Color,
    /// In 3D: the heights of the figure's two ends, and of the floor beneath.
    pub heights: [f64; 2],
    pub floor: f64,
    /// For a decoy that does not copy the fighter's pose: its clip, and how far through that it is.
    pub clip: Option<(SmolStr, f64)>,
}

impl Shown {
    fn is_on_the_floor(&self) -> bool {
        matches!(self.kind, MarkKind::Telegraph | MarkKind::Trap | MarkKind::Shadow)
    }

    /// Where it spreads from, and its far end.
    pub fn ends(&self, view: View) -> [DVec3; 2] {
        let Outline { origin, reach, .. } = self.shape;
        let [from, to] = [origin, origin + reach].map(|it| view.to_core(it));
        if view.is_3d() {
            [from.with_y(self.heights[0]), to.with_y(self.heights[1])]
        } else {
            [from, to]
        }
    }
}

/// Everything to show on one tick.
#[derive(Default)]
pub struct Frame {
    pub marks: Vec<Shown>,
    /// The shots that only need drawing: each a position and a radius.
    pub plain_shots: Vec<(DVec3, f64)>,
    /// Whether anyone listens for marks.
    pub is_heard: bool,
    /// Where the target is and whether the fighter faces left, for decoys to turn by.
    pub target: Option<DVec3>,
    pub faces_left: bool,
    /// The target itself, under which floor marks have to lie.
    pub target_node: Option<NodeRef<Spatial>>,
    /// Whether the fighter's art faces left or backwards with nothing laid over it.
    pub is_reversed: bool,
    /// Whether the marks before it are taken away, and have not ended.
    pub withdraws: bool,
}

impl Frame {
    pub fn withdrawal() -> Self {
        Self { withdraws: true, ..Self::default() }
    }

    pub fn shift(&mut self, offset: DVec3, view: View) {
        for mark in &mut self.marks {
            mark.shape = mark.shape.moved(view.to_screen(offset));
            (mark.heights, mark.floor) =
                (mark.heights.map(|it| it + offset.y), mark.floor + offset.y);
        }
        self.plain_shots.iter_mut().for_each(|(center, _)| *center += offset);
    }
}

/// A mark that the game knows of.
struct Known {
    mark: Gd<BosskitMark>,
    scene: Option<NodeRef<Node>>,
    decoy: Option<DecoyBody>,
}

/// A mark that has come, or gone.
pub type Change = (Gd<BosskitMark>, bool);

#[derive(Default)]
pub struct Marks {
    canvas: Option<Canvas>,
    mesh: Option<MarkMesh>,
    is_drawn_on: bool,
    known: HashMap<(MarkKind, u64), Known>,
    /// The parent of scenes and decoys. As it has no place, they do not move with the fighter.
    holder: Option<NodeRef<Node>>,
}

impl Marks {
    /// Shows the marks of the fight, and returns those that have come or gone. If the marks on show
    /// `are_void`, they are withdrawn first: two runs of a fight give the same ids to different marks.
    pub fn show(
        &mut self,
        actor: &Actor,
        visuals: &Visuals,
        fighter: &Weak<dyn Fighter>,
        are_void: bool,
    ) -> Vec<Change> {
        let has_marks = gather::has_marks_to_show(actor);
        if !has_marks && !self.is_drawn_on && self.known.is_empty() {
            return Vec::new();
        }
        let frame =
            match (actor.body.is_inside_tree() && actor.membership.borrow().is_some(), has_marks) {
                (true, true) => gather::gather(actor, actor.body.position(actor.view())),
                (true, false) => Frame::default(),
                (false, _) => Frame::withdrawal(),
            };
        if frame.marks.iter().any(|it| it.style.scene.is_some() || it.kind == MarkKind::Decoy) {
            actor.ran_game_code.set(true);
        }
        let frames = are_void.then(Frame::withdrawal).into_iter().chain([frame]);
        frames.flat_map(|frame| self.show_frame(frame, actor, visuals, fighter)).collect()
    }

    /// Gives each mark its default drawing, for a fight in which the fighter is at `position`.
    pub fn preview(
        &mut self,
        actor: &Actor,
        visuals: &Visuals,
        fighter: &Weak<dyn Fighter>,
        position: DVec3,
    ) {
        let mut frame = gather::gather(actor, position);
        frame.shift(actor.body.position(actor.view()) - position, actor.view());
        frame.marks.iter_mut().for_each(|mark| mark.style = MarkStyle::new(true, &None));
        self.show_frame(frame, actor, visuals, fighter);
    }

    /// The scenes that this adds run game code, which may free the fighter.
    fn show_frame(
        &mut self,
        frame: Frame,
        actor: &Actor,
        visuals: &Visuals,
        fighter: &Weak<dyn Fighter>,
    ) -> Vec<Change> {
        let (body, setup) = (&actor.body, &*actor.setup());
        let (mut before, mut changes) = (std::mem::take(&mut self.known), Vec::new());
        let mut drawn = Vec::new();
        for shown in &frame.marks {
            let key = (shown.kind, shown.id);
            let mut is_drawn = shown.style.is_drawn;
            if frame.is_heard || shown.style.scene.is_some() || shown.kind == MarkKind::Decoy {
                let known = before.remove(&key).or_else(|| {
                    let known = self.introduce(shown, &frame, body, setup, visuals, fighter)?;
                    changes.push((known.mark.clone(), true));
                    Some(known)
                });
                let Some(mut known) = known else { continue };
                known.update(shown, &frame, setup.view);
                is_drawn &= !known.decoy.as_ref().is_some_and(DecoyBody::has_art);
                self.known.insert(key, known);
            }
            drawn.extend(is_drawn.then_some(shown));
        }
        let mut gone: Vec<_> = before.into_iter().collect();
        gone.sort_by_key(|((_, id), _)| *id);
        for (_, Known { mut mark, scene, decoy }) in gone {
            mark.bind_mut().withdrawn = frame.withdraws;
            scene.and_then(NodeRef::get).inspect(|scene| scene.clone().queue_free());
            decoy.into_iter().for_each(|decoy| decoy.dismiss(body));
            changes.push((mark, false));
        }
        if body.is_instance_valid() {
            self.draw(&drawn, &frame, body, setup.view);
        }
        changes
    }

    /// A 2D drawing hangs from the body, and must not follow it when that jumps.
    pub fn reset_interpolation(&mut self, body: &Node2D) {
        if let Some(canvas) = &mut self.canvas {
            canvas.reset_interpolation(body);
        }
    }

    fn canvas(&mut self, body: &Node2D) -> &mut Canvas {
        self.canvas.get_or_insert_with(|| Canvas::below(body.get_canvas_item()))
    }

    fn draw(&mut self, marks: &[&Shown], frame: &Frame, body: &Body, view: View) {
        let shots = &frame.plain_shots;
        let has_floor_scene =
            frame.marks.iter().any(|it| it.is_on_the_floor() && it.style.scene.is_some());
        let has_any = !marks.is_empty() || !shots.is_empty() || has_floor_scene;
        let had_any = std::mem::replace(&mut self.is_drawn_on, has_any);
        if !had_any && !has_any {
            return;
        }
        match body {
            Either::Dim2(body) => {
                let canvas = self.canvas(body);
                let uses_floor = has_floor_scene || marks.iter().any(|it| it.is_on_the_floor());
                let target = || frame.target_node?.get()?.as_2d().cloned();
                canvas.floor.clear(&body.clone().upcast(), uses_floor, target);
                canvas.clear(body);
                if !had_any {
                    canvas.reset_interpolation(body);
                }
                marks.iter().for_each(|mark| drawing::draw(canvas, mark));
                canvas.draw_shots(shots, view);
            }
            Either::Dim3(body) => {
                self.mesh.get_or_insert_with(MarkMesh::new).redraw(body, view, |mesh| {
                    marks.iter().for_each(|mark| mesh.draw(mark));
                    shots.iter().for_each(|(center, radius)| mesh.shot(*center, *radius, 1.0));
                })
            }
        }
    }

    /// Makes a mark's nodes, unless the fighter has been freed.
    fn introduce(
        &mut self,
        shown: &Shown,
        frame: &Frame,
        body: &Body,
        setup: &Setup,
        visuals: &Visuals,
        fighter: &Weak<dyn Fighter>,
    ) -> Option<Known> {
        let mut known = Known { mark: BosskitMark::new_gd(), scene: None, decoy: None };
        if shown.kind == MarkKind::Decoy && body.is_instance_valid() {
            let decoy = visuals.as_authored(body, || {
                DecoyBody::of(body, setup, fighter, shown, frame.is_reversed)
            })?;
            let node = decoy.node.get()?;
            put(&node.up(), shown.ends(setup.view)[0], setup.view);
            self.adopt(node.node(), body)?;
            known.decoy = Some(decoy);
        }
        let packed = shown.style.scene.as_ref().filter(|_| body.is_instance_valid());
        if let Some(scene) = packed.and_then(|scene| scene.instantiate()) {
            place(&scene, shown, setup.view);
            known.scene = Some(NodeRef::new(&scene));
            self.adopt(scene, body)?;
            if let (Some(scene), Some(body)) = (known.scene?.get(), body.as_2d())
                && let Ok(scene) = scene.try_cast::<Node2D>()
                && shown.is_on_the_floor()
                && scene.is_inside_tree()
            {
                let floor = self.canvas(body).floor.item;
                RenderingServer::singleton().canvas_item_set_parent(scene.get_canvas_item(), floor);
            }
        }
        body.is_instance_valid().then_some(known)
    }

    /// Adds `node` to the holder, or frees it if there can be none. Returns whether the fighter lives.
    fn adopt(&mut self, node: Gd<Node>, body: &Body) -> Option<()> {
        if self.holder.and_then(NodeRef::get).is_none() && body.is_instance_valid() {
            let holder = Node::new_alloc();
            self.holder = Some(NodeRef::new(&holder));
            body.node().add_child_ex(&holder).internal(InternalMode::BACK).done();
        }
        match self.holder.and_then(NodeRef::get) {
            Some(mut holder) => holder.add_child(&node),
            None => node.free(),
        }
        body.is_instance_valid().then_some(())
    }
}

impl Known {
    fn update(&mut self, shown: &Shown, frame: &Frame, view: View) {
        let ([from, to], outline) = (shown.ends(view), shown.shape.outline());
        let on_floor = |corner: &Vector2| view.to_world(view.to_core(*corner).with_y(shown.floor));
        *self.mark.bind_mut() = BosskitMark {
            kind: shown.kind as i64,
            attack: shown.attack.clone(),
            position: view.to_script(from),
            reach: view.to_script(to - from),
            radius: f64::from(shown.shape.radius) / view.unit(),
            outline: match view.is_3d() {
                true => outline.iter().map(on_floor).collect::<PackedVector3Array>().to_variant(),
                false => PackedVector2Array::from(outline).to_variant(),
            },
            altitude: shown.altitude / view.unit(),
            progress: shown.progress,
            color: shown.color,
            withdrawn: false,
        };
        if let Some(decoy) = &mut self.decoy {
            decoy.show(shown, frame.target.map(|target| target - from), frame);
        }
        if let Some(mut scene) = self.scene.and_then(NodeRef::get) {
            place(&scene, shown, view);
            if scene.has_method(sname!("_show_mark")) {
                scene.call(sname!("_show_mark"), vslice![self.mark]);
            }
        }
    }
}

/// A 2D scene has its +X along the mark, and a 3D one its +Z.
fn place(scene: &Gd<Node>, shown: &Shown, view: View) {
    let [from, to] = shown.ends(view);
    match Spatial::of(scene.clone()) {
        Some(Either::Dim2(mut scene)) => {
            scene.set_position(shown.shape.origin + Vector2::UP * shown.altitude as real);
            scene.set_rotation(shown.shape.reach.angle());
        }
        Some(Either::Dim3(mut scene)) => {
            scene.set_position(view.to_world(from + DVec3::Y * shown.altitude));
            scene.set_rotation(dim3::rotation_along(to - from));
        }
        None => {}
    }
}

/// It works outside the tree.
fn put(node: &Spatial, position: DVec3, view: View) {
    either!(node.clone(), mut node => node.set_position(view.from_core(position)));
}
