//! Shows the core's marks: by the default drawing, by the designer's scenes, or to listeners.

mod canvas;
mod decoy;
mod drawing;
mod floor;
mod gather;
mod ground;
mod mesh;
pub mod outline;
pub mod ranges;
mod shot_batch;
pub mod sweep;

use std::collections::BTreeMap;
use std::rc::Weak;

use bosskit_core::math::Shape;
use bosskit_core::view::MarkKind;
pub use canvas::CanvasItems;
pub use drawing::{Level, Surface};
use glam::DVec3;
use godot::classes::RenderingServer;
use godot::classes::node::InternalMode;
use godot::prelude::*;
pub use mesh::MarkMesh;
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

/// One of the core's marks, ready to draw.
pub struct DrawnMark {
    pub kind: MarkKind,
    pub id: u64,
    pub attack: Option<Gd<AttackDef>>,
    pub style: MarkStyle,
    pub shape: Shape,
    /// The corners to draw in place of those of `shape`: a hitbox's, or a fan's that walls cut short.
    pub polygon: Option<Vec<Vector2>>,
    /// For a polygon that may be concave: the point from which it fills up.
    pub fills_from: Option<Vector2>,
    pub altitude: f64,
    pub progress: f64,
    pub color: Color,
    /// In 3D: the height of the floor below it.
    pub floor: f64,
    /// For a decoy that does not copy the fighter's pose: its clip, and the progress from 0 to 1.
    pub clip: Option<(SmolStr, f64)>,
}

impl DrawnMark {
    fn is_on_the_floor(&self) -> bool {
        matches!(self.kind, MarkKind::Telegraph | MarkKind::Trap | MarkKind::Shadow)
    }

    /// The mark's origin and its far end.
    pub fn ends(&self, view: View) -> [DVec3; 2] {
        let (from, to) = (self.shape.origin(), self.shape.end());
        let (origin, lies_flat) = (view.to_screen(from), self.kind == MarkKind::Telegraph);
        [from, to].map(|end| {
            let height = if lies_flat { self.floor } else { end.y };
            // Adding on screen rounds the far end as the engine would round `origin + reach`.
            let drawn = view.to_core(origin + view.to_screen(end - from));
            if view.is_3d() { drawn.with_y(height) } else { drawn }
        })
    }

    /// Half of its width, or a sector's length as it is drawn.
    pub fn radius(&self, view: View) -> f64 {
        match self.shape {
            Shape::Capsule { radius, .. } => radius,
            other => view.to_screen(other.end() - other.origin()).length().into(),
        }
    }

    pub fn outline(&self, view: View) -> Vec<Vector2> {
        self.polygon.clone().unwrap_or_else(|| outline::of_shape(self.shape, view))
    }
}

/// Everything to show on one tick.
#[derive(Default)]
pub struct Frame {
    pub marks: Vec<DrawnMark>,
    /// The shots that only need drawing: each a position and a radius.
    pub plain_shots: Vec<(DVec3, f64)>,
    /// Whether `mark_added` or `mark_removed` is connected.
    pub has_listeners: bool,
    /// The target's position and the fighter's facing, which decide where decoys face.
    pub target: Option<DVec3>,
    pub faces_left: bool,
    /// The target's node. Floor marks are drawn below it.
    pub target_node: Option<NodeRef<Spatial>>,
    /// Whether the fighter's authored art faces left or backwards.
    pub is_reversed: bool,
    /// Whether the previous frame's marks are removed early. See `BosskitMark::withdrawn`.
    pub withdraws: bool,
}

impl Frame {
    fn withdrawal() -> Self {
        Self { withdraws: true, ..Self::default() }
    }

    fn shift(&mut self, offset: DVec3, view: View) {
        for mark in &mut self.marks {
            mark.polygon = mark.polygon.take().map(|it| outline::moved(it, view.to_screen(offset)));
            mark.fills_from = mark.fills_from.map(|it| it + view.to_screen(offset));
            (mark.shape, mark.floor) = (mark.shape.shifted(offset), mark.floor + offset.y);
        }
        self.plain_shots.iter_mut().for_each(|(center, _)| *center += offset);
    }
}

/// The objects of a mark that has a listener, a scene or a decoy.
struct MarkInstance {
    object: Gd<BosskitMark>,
    scene: Option<NodeRef<Node>>,
    decoy: Option<DecoyBody>,
}

/// A mark, and whether it was added or removed.
pub type Change = (Gd<BosskitMark>, bool);

pub struct Marks {
    fighter: Weak<dyn Fighter>,
    visuals: Visuals,
    canvas: Option<Canvas>,
    mesh: Option<MarkMesh>,
    has_drawing: bool,
    /// In order, so that marks that end together are removed in the same order in every run.
    instances: BTreeMap<(u64, MarkKind), MarkInstance>,
    /// The parent of scenes and decoys. It has no transform, so they do not move with the fighter.
    holder: Option<NodeRef<Node>>,
}

impl Marks {
    pub fn new(fighter: Weak<dyn Fighter>, visuals: Visuals) -> Self {
        let (canvas, mesh, has_drawing, instances, holder) = Default::default();
        Self { fighter, visuals, canvas, mesh, has_drawing, instances, holder }
    }

    /// Shows the fight's marks, and returns those that were added or removed. With `starts_over`,
    /// the old marks are withdrawn first: two runs of a fight give the same ids to different marks.
    pub fn show(&mut self, actor: &Actor, starts_over: bool) -> Vec<Change> {
        let has_marks = gather::has_marks_to_show(actor);
        if !has_marks && !self.has_drawing && self.instances.is_empty() {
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
        let frames = starts_over.then(Frame::withdrawal).into_iter().chain([frame]);
        frames.flat_map(|frame| self.show_frame(frame, actor)).collect()
    }

    /// Gives each mark its default drawing, for a fight in which the fighter is at `position`.
    pub fn preview(&mut self, actor: &Actor, position: DVec3) {
        let mut frame = gather::gather(actor, position);
        frame.shift(actor.body.position(actor.view()) - position, actor.view());
        frame.marks.iter_mut().for_each(|mark| mark.style = MarkStyle::new(true, &None));
        self.show_frame(frame, actor);
    }

    /// The scenes that this adds run game code, which may free the fighter.
    fn show_frame(&mut self, frame: Frame, actor: &Actor) -> Vec<Change> {
        let (body, setup) = (&actor.body, &*actor.setup());
        let (mut before, mut changes) = (std::mem::take(&mut self.instances), Vec::new());
        let mut to_draw = Vec::new();
        for mark in &frame.marks {
            let key = (mark.id, mark.kind);
            let mut is_drawn = mark.style.is_drawn;
            if frame.has_listeners || mark.style.scene.is_some() || mark.kind == MarkKind::Decoy {
                let instance = before.remove(&key).or_else(|| {
                    let instance = self.instantiate(mark, &frame, body, setup)?;
                    changes.push((instance.object.clone(), true));
                    Some(instance)
                });
                let Some(mut instance) = instance else { continue };
                instance.update(mark, &frame, setup.view);
                is_drawn &= !instance.decoy.as_ref().is_some_and(DecoyBody::has_art);
                self.instances.insert(key, instance);
            }
            to_draw.extend(is_drawn.then_some(mark));
        }
        for MarkInstance { mut object, scene, decoy } in before.into_values() {
            object.bind_mut().withdrawn = frame.withdraws;
            scene.and_then(NodeRef::get).inspect(|scene| scene.clone().queue_free());
            decoy.into_iter().for_each(|decoy| decoy.remove(body));
            changes.push((object, false));
        }
        if body.is_instance_valid() {
            self.draw(&to_draw, &frame, body, setup.view);
        }
        changes
    }

    /// The 2D drawing is a child of the body, and must not slide when the body teleports.
    pub fn reset_interpolation(&mut self, body: &Node2D) {
        if let Some(canvas) = &mut self.canvas {
            canvas.reset_interpolation(body);
        }
    }

    fn canvas(&mut self, body: &Node2D) -> &mut Canvas {
        self.canvas.get_or_insert_with(|| Canvas::below(body.get_canvas_item()))
    }

    fn draw(&mut self, marks: &[&DrawnMark], frame: &Frame, body: &Body, view: View) {
        let shots = &frame.plain_shots;
        let has_floor_scene =
            frame.marks.iter().any(|it| it.is_on_the_floor() && it.style.scene.is_some());
        let has_any = !marks.is_empty() || !shots.is_empty() || has_floor_scene;
        let had_any = std::mem::replace(&mut self.has_drawing, has_any);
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
                marks.iter().for_each(|mark| drawing::draw(&mut canvas.items(), mark, view));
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

    /// Creates a mark's objects. Returns `None` if the fighter has been freed.
    fn instantiate(
        &mut self,
        mark: &DrawnMark,
        frame: &Frame,
        body: &Body,
        setup: &Setup,
    ) -> Option<MarkInstance> {
        let mut instance = MarkInstance { object: BosskitMark::new_gd(), scene: None, decoy: None };
        if mark.kind == MarkKind::Decoy && body.is_instance_valid() {
            let create = || DecoyBody::of(body, setup, &self.fighter, mark, frame.is_reversed);
            let decoy = self.visuals.as_authored(body, create)?;
            let (mut node, [position, _]) = (decoy.node.get()?, mark.ends(setup.view));
            either!(&mut node, node => node.set_position(setup.view.from_core(position)));
            self.add_to_holder(node.node(), body)?;
            instance.decoy = Some(decoy);
        }
        let packed = mark.style.scene.as_ref().filter(|_| body.is_instance_valid());
        if let Some(scene) = packed.and_then(|scene| scene.instantiate()) {
            place(&scene, mark, setup.view);
            instance.scene = Some(NodeRef::new(&scene));
            self.add_to_holder(scene, body)?;
            if let (Some(scene), Some(body)) = (instance.scene?.get(), body.as_2d())
                && let Ok(scene) = scene.try_cast::<Node2D>()
                && mark.is_on_the_floor()
                && scene.is_inside_tree()
            {
                let floor = self.canvas(body).floor.item.0;
                RenderingServer::singleton().canvas_item_set_parent(scene.get_canvas_item(), floor);
            }
        }
        body.is_instance_valid().then_some(instance)
    }

    /// Adds `node` to the holder, or else frees it. Returns `None` if the fighter has been freed.
    fn add_to_holder(&mut self, node: Gd<Node>, body: &Body) -> Option<()> {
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

impl MarkInstance {
    fn update(&mut self, mark: &DrawnMark, frame: &Frame, view: View) {
        let ([from, to], outline) = (mark.ends(view), mark.outline(view));
        let on_floor = |corner: &Vector2| view.to_world(view.to_core(*corner).with_y(mark.floor));
        *self.object.bind_mut() = BosskitMark {
            kind: mark.kind as i64,
            attack: mark.attack.clone(),
            position: view.to_script(from),
            reach: view.to_script(to - from),
            radius: mark.radius(view) / view.unit(),
            outline: match view.is_3d() {
                true => outline.iter().map(on_floor).collect::<PackedVector3Array>().to_variant(),
                false => PackedVector2Array::from(outline).to_variant(),
            },
            altitude: mark.altitude / view.unit(),
            progress: mark.progress,
            color: mark.color,
            withdrawn: false,
        };
        if let Some(decoy) = &mut self.decoy {
            decoy.show(mark, frame.target.map(|target| target - from), frame);
        }
        if let Some(mut scene) = self.scene.and_then(NodeRef::get) {
            place(&scene, mark, view);
            if scene.has_method(sname!("_show_mark")) {
                scene.call(sname!("_show_mark"), vslice![self.object]);
            }
        }
    }
}

/// Moves `scene` to the mark, and points its +X (in 3D, its +Z) along the mark.
fn place(scene: &Gd<Node>, mark: &DrawnMark, view: View) {
    let [from, to] = mark.ends(view);
    match Spatial::of(scene.clone()) {
        Some(Either::Dim2(mut scene)) => {
            scene.set_position(view.to_screen(from) + Vector2::UP * mark.altitude as real);
            scene.set_rotation(view.to_screen(mark.shape.end() - mark.shape.origin()).angle());
        }
        Some(Either::Dim3(mut scene)) => {
            scene.set_position(view.to_world(from + DVec3::Y * mark.altitude));
            scene.set_rotation(dim3::rotation_along(to - from));
        }
        None => {}
    }
}
