//! The objects of a mark that has a listener, a scene, a decoy or a body to hit.

use glam::DVec3;
use godot::prelude::*;

use super::decoy::DecoyBody;
use super::hazard_body::HazardNodes;
use super::{DrawnMark, Frame, outline};
use crate::engine::View;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Either, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::dim3;
use crate::resources::BosskitMark;

pub struct MarkInstance {
    pub object: Gd<BosskitMark>,
    pub scene: Option<NodeRef<Node>>,
    pub decoy: Option<DecoyBody>,
    pub hazard: Option<HazardNodes>,
}

impl MarkInstance {
    pub fn update(&mut self, mark: &DrawnMark, frame: &Frame, view: View) {
        let [from, to] = mark.ends(view);
        if frame.has_listeners || self.scene.is_some() {
            *self.object.bind_mut() = BosskitMark {
                kind: mark.kind as i64,
                attack: mark.attack.clone(),
                position: view.to_script(from),
                reach: view.to_script(to - from),
                radius: mark.radius(view) / view.unit(),
                thickness: mark.thickness / view.unit(),
                outline: outline::for_script(mark.outline(view), mark.floor, view),
                altitude: mark.altitude / view.unit(),
                progress: mark.progress,
                color: mark.color,
                withdrawn: false,
                live: None,
            };
        }
        if let Some(decoy) = &mut self.decoy {
            decoy.show(mark, frame.target.map(|target| target - from), frame);
        }
        if let Some(hazard) = &mut self.hazard {
            hazard.show(mark, view);
        }
        if let Some(mut scene) = self.scene.and_then(NodeRef::get) {
            place(&scene, mark, view);
            if scene.has_method(sname!("_show_mark")) {
                scene.call(sname!("_show_mark"), vslice![self.object]);
            }
        }
    }

    /// Frees its nodes, which are those of the fighter with `body`, and returns its mark.
    pub fn remove(mut self, body: &Body, is_withdrawn: bool) -> Gd<BosskitMark> {
        self.object.bind_mut().withdrawn = is_withdrawn;
        self.scene.and_then(NodeRef::get).inspect(|scene| scene.clone().queue_free());
        self.decoy.into_iter().for_each(|decoy| decoy.remove(body));
        self.hazard.into_iter().for_each(HazardNodes::remove);
        self.object
    }
}

/// Moves `scene` to the mark, and points its +X (in 3D, its +Z) along the mark.
pub fn place(scene: &Gd<Node>, mark: &DrawnMark, view: View) {
    let [from, to] = mark.ends(view);
    match Spatial::of(scene.clone()) {
        Some(Either::Dim2(mut scene)) => {
            scene.set_position(view.to_screen(from) + Vector2::UP * view.on_screen(mark.altitude));
            scene.set_rotation(view.to_screen(mark.shape.end() - mark.shape.origin()).angle());
        }
        Some(Either::Dim3(mut scene)) => {
            scene.set_position(view.to_world(from + DVec3::Y * mark.altitude));
            scene.set_rotation(dim3::rotation_along(to - from));
        }
        None => {}
    }
}
