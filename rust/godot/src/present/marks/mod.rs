//! Shows the core's marks: by the default drawing, by the designer's scenes, or to listeners.

mod batch;
mod canvas;
mod decoy;
mod drawing;
mod floor;
mod gather;
mod ground;
mod hazard_body;
mod instance;
mod listened;
mod mesh;
pub mod outline;
pub mod ranges;
pub mod sweep;

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use bosskit_core::math::Shape;
use bosskit_core::view::MarkKind;
pub use canvas::CanvasItems;
pub use drawing::{Level, Surface};
use glam::DVec3;
use godot::classes::Engine;
use godot::classes::RenderingServer;
use godot::classes::node::InternalMode;
use godot::prelude::*;
pub use mesh::MarkMesh;
use smol_str::SmolStr;

use self::batch::Batches;
use self::canvas::Canvas;
use self::decoy::DecoyBody;
use self::gather::{Gatherer, LastStyle};
use self::hazard_body::HazardNodes;
use self::instance::{MarkInstance, place};
use self::listened::ListenedMarks;
use super::visuals::Visuals;
use crate::actor::Actor;
use crate::components::Fighter;
use crate::engine::View;
use crate::engine::dimension::{Body, Either, Spatial, either};
use crate::engine::node_ref::NodeRef;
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
    /// For a telegraph whose polygon may be concave.
    pub fill: Option<Fill>,
    /// For a ring and its telegraph, how much of the rim hits.
    pub thickness: f64,
    /// Whether it is a zone that lies under the characters.
    pub is_low: bool,
    /// Whether it is a hazard that the player can hit.
    pub has_body: bool,
    pub altitude: f64,
    pub progress: f64,
    pub color: Color,
    /// In 3D: the height of the floor below it.
    pub floor: f64,
    /// For a decoy that does not copy the fighter's pose: its clip, and the progress from 0 to 1.
    pub clip: Option<(SmolStr, f64)>,
}

/// How a telegraph fills up.
#[derive(Clone)]
pub enum Fill {
    /// Outwards from this point.
    From(Vector2),
    /// These polygons are full.
    Parts(Vec<Vec<Vector2>>),
}

impl DrawnMark {
    fn is_on_the_floor(&self) -> bool {
        self.is_low || matches!(self.kind, MarkKind::Telegraph | MarkKind::Trap | MarkKind::Shadow)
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
            other => {
                f64::from(view.to_screen(other.end() - other.origin()).length()) * view.pixel()
            }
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
            match &mut mark.fill {
                Some(Fill::From(center)) => *center += view.to_screen(offset),
                Some(Fill::Parts(parts)) => {
                    parts.iter_mut().flatten().for_each(|it| *it += view.to_screen(offset))
                }
                None => {}
            }
            (mark.shape, mark.floor) = (mark.shape.shifted(offset), mark.floor + offset.y);
        }
    }
}

/// A mark, and whether it was added or removed.
pub type Change = (Gd<BosskitMark>, bool);

pub struct Marks {
    fighter: Weak<dyn Fighter>,
    visuals: Visuals,
    canvas: Option<Canvas>,
    mesh: Option<MarkMesh>,
    batches: Batches,
    /// The revision of the hazards that the batches show, and the scan that their art was made for.
    batched: Option<(u64, bool)>,
    setup: Weak<Setup>,
    /// The last physics frame with interpolated batches, and where the fighter stood before it and in it.
    stood: Option<(u64, [DVec3; 2])>,
    listened: ListenedMarks,
    has_drawing: bool,
    /// The gap from the screen beyond which the last marks need not be shown.
    hidden_beyond: Option<real>,
    /// Marks come in runs of one attack and kind, whose style is looked up once.
    last_style: Option<LastStyle>,
    /// In order, so that marks that end together are removed in the same order in every run.
    instances: BTreeMap<(u64, MarkKind), MarkInstance>,
    /// The parent of scenes and decoys. It has no transform, so they do not move with the fighter.
    holder: Option<NodeRef<Node>>,
}

impl Marks {
    pub fn new(fighter: Weak<dyn Fighter>, visuals: Visuals) -> Self {
        let (canvas, mesh, has_drawing, instances, holder) = Default::default();
        let (batches, batched, setup, stood, listened) = Default::default();
        Self {
            fighter,
            visuals,
            canvas,
            mesh,
            batches,
            batched,
            setup,
            stood,
            listened,
            has_drawing,
            hidden_beyond: None,
            last_style: None,
            instances,
            holder,
        }
    }

    /// Shows the fight's marks, and returns those that were added or removed. With `starts_over`,
    /// the old marks are withdrawn first: two runs of a fight give the same ids to different marks.
    pub fn show(&mut self, actor: &Actor, starts_over: bool) -> Vec<Change> {
        let has_marks = gather::has_marks_to_show(actor);
        self.hidden_beyond = if has_marks { gather::hidden_beyond(actor) } else { Some(0.0) };
        let has_marks = has_marks && !actor.screen_gap().is_some_and(|it| self.are_hidden_at(it));
        if !has_marks && !self.has_drawing && self.instances.is_empty() && self.listened.is_empty()
        {
            return Vec::new();
        }
        let mut changes =
            if starts_over { self.show_nothing(Frame::withdrawal(), actor) } else { Vec::new() };
        let is_in_play = actor.body.is_instance_valid()
            && actor.body.is_inside_tree()
            && actor.membership.borrow().is_some();
        changes.extend(match (is_in_play, has_marks) {
            (true, true) => {
                let frame = self.gather(actor, actor.body.position(actor.view()), None);
                if frame
                    .marks
                    .iter()
                    .any(|it| it.style.scene.is_some() || it.kind == MarkKind::Decoy || it.has_body)
                {
                    actor.ran_game_code.set(true);
                }
                self.show_frame(frame, actor)
            }
            (true, false) => self.show_nothing(Frame::default(), actor),
            (false, _) => self.show_nothing(Frame::withdrawal(), actor),
        });
        changes
    }

    /// Whether nobody could tell if the marks were left out, with the fighter `gap` from the screen.
    pub fn are_hidden_at(&self, gap: real) -> bool {
        self.hidden_beyond.is_some_and(|it| gap > it)
    }

    /// Gives each mark its default drawing, for a fight in which the fighter is at `position`.
    pub fn preview(&mut self, actor: &Actor, position: DVec3) {
        let offset = actor.body.position(actor.view()) - position;
        let mut frame = self.gather(actor, position, Some(offset));
        frame.shift(offset, actor.view());
        self.show_frame(frame, actor);
    }

    /// The marks of a fighter at `position`. The batches are drawn anew only if the hazards have changed.
    fn gather(&mut self, actor: &Actor, position: DVec3, preview_offset: Option<DVec3>) -> Frame {
        let (fight, body) = (&*actor.fight(), &actor.body);
        let revision = fight.hazard_revision();
        // An edit may have changed a picture's frames or region. The old art outlives the making of the
        // new, which spares compiling their shader again.
        let setup = Rc::downgrade(&actor.setup.borrow());
        let _old_art = (!self.setup.ptr_eq(&setup)).then(|| {
            (self.setup, self.batched, self.last_style) = (setup, None, None);
            self.batches.take_art()
        });
        let is_stale = self.batched.replace(revision) != Some(revision) || preview_offset.is_some();
        if is_stale {
            let is_interpolated = preview_offset.is_none()
                && !revision.1
                && body.is_physics_interpolated_and_enabled();
            let since_last_tick = is_interpolated
                .then(|| (body.get_physics_process_delta_time(), self.moved_to(position)));
            self.batches.begin(actor.view(), preview_offset.unwrap_or_default(), since_last_tick);
        }
        let is_preview = preview_offset.is_some();
        let gatherer = Gatherer::new(actor, fight, position, is_preview, &mut self.last_style);
        let frame = gatherer.gather(is_stale.then_some(&mut self.batches), &mut self.listened);
        if is_stale {
            self.batches.commit();
        }
        frame
    }

    /// How far the fighter has come since the last physics frame, however often it is drawn in this one.
    fn moved_to(&mut self, position: DVec3) -> DVec3 {
        let frame = Engine::singleton().get_physics_frames();
        let before = match self.stood {
            Some((known, [before, _])) if known == frame => before,
            Some((known, [_, last])) if known + 1 == frame => last,
            _ => position,
        };
        self.stood = Some((frame, [before, position]));
        position - before
    }

    fn show_nothing(&mut self, frame: Frame, actor: &Actor) -> Vec<Change> {
        (self.batched, self.last_style) = (None, None);
        self.batches.commit();
        self.show_frame(frame, actor)
    }

    /// The scenes that this adds run game code, which may free the fighter.
    fn show_frame(&mut self, frame: Frame, actor: &Actor) -> Vec<Change> {
        let (body, view) = (&actor.body, actor.view());
        let (mut before, mut changes) = (std::mem::take(&mut self.instances), Vec::new());
        let mut to_draw = Vec::new();
        for mark in &frame.marks {
            let key = (mark.id, mark.kind);
            let mut is_drawn = mark.style.is_drawn;
            if frame.has_listeners
                || mark.style.scene.is_some()
                || mark.kind == MarkKind::Decoy
                || mark.has_body
            {
                let instance = before.remove(&key).or_else(|| {
                    let instance = self.instantiate(mark, &frame, actor)?;
                    changes.push((instance.object.clone(), true));
                    Some(instance)
                });
                let Some(mut instance) = instance else { continue };
                instance.update(mark, &frame, view);
                is_drawn &= !instance.decoy.as_ref().is_some_and(DecoyBody::has_art);
                self.instances.insert(key, instance);
            }
            to_draw.extend(is_drawn.then_some(mark));
        }
        changes.extend(self.listened.finish(frame.withdraws));
        changes.extend(before.into_values().map(|it| (it.remove(body, frame.withdraws), false)));
        if body.is_instance_valid() {
            self.draw(&to_draw, &frame, body, view);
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
        let [has_low_batches, has_high_batches] =
            [Level::Floor, Level::Air].map(|it| self.batches.uses(it));
        let has_floor_scene =
            frame.marks.iter().any(|it| it.is_on_the_floor() && it.style.scene.is_some());
        let has_any = !marks.is_empty() || has_low_batches || has_high_batches || has_floor_scene;
        let had_any = std::mem::replace(&mut self.has_drawing, has_any);
        if !had_any && !has_any {
            return;
        }
        match body {
            Either::Dim2(body) => {
                let canvas =
                    self.canvas.get_or_insert_with(|| Canvas::below(body.get_canvas_item()));
                let uses_floor = has_floor_scene
                    || has_low_batches
                    || marks.iter().any(|it| it.is_on_the_floor());
                let target = || frame.target_node?.get()?.as_2d().cloned();
                canvas.floor.clear(&body.clone().upcast(), uses_floor, target);
                canvas.clear(body);
                if !had_any {
                    canvas.reset_interpolation(body);
                    canvas.filter_like(&body.clone().upcast());
                }
                let items @ [floor, air] = canvas.items();
                let surface = &mut CanvasItems::new(items, view);
                self.batches.draw_on(Level::Floor, floor);
                marks.iter().for_each(|mark| drawing::draw(surface, mark, view));
                self.batches.draw_on(Level::Air, air);
            }
            Either::Dim3(body) => {
                self.mesh
                    .get_or_insert_with(MarkMesh::new)
                    .redraw(body, view, |mesh| marks.iter().for_each(|mark| mesh.draw(mark)));
                self.batches.show_in(mesh::scenario_of(body));
            }
        }
    }

    /// Creates a mark's objects. Returns `None` if the fighter has been freed.
    fn instantiate(
        &mut self,
        mark: &DrawnMark,
        frame: &Frame,
        actor: &Actor,
    ) -> Option<MarkInstance> {
        let (body, setup) = (&actor.body, &*actor.setup());
        let mut instance =
            MarkInstance { object: BosskitMark::new_gd(), scene: None, decoy: None, hazard: None };
        if mark.has_body && body.is_instance_valid() {
            let nodes = instance.hazard.insert(HazardNodes::new(actor, &self.fighter, mark.id));
            nodes.show(mark, setup.view);
            self.add_to_holder(nodes.body.get()?.node(), body)?;
        }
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
