//! Shows one frame of an attack in the viewport. Only a copy of the fighter is posed, so the scene
//! has nothing to save or undo.

mod copy;

use std::rc::Rc;

use bosskit_lab::{AttackPreview, PreviewFrame, TICK};
use glam::DVec3;
use godot::classes::{CanvasLayer, RenderingServer, VisualInstance3D};
use godot::prelude::*;

use super::edited_fighter::EditedFighter;
use super::widgets::{add, editor, named};
use crate::engine::dimension::{Body, Either};
use crate::engine::node_ref::{NodeRef, descendants, only};
use crate::runtime::{Driver, driver_of};

pub struct ViewportPreview {
    original: NodeRef<Body>,
    /// The copy's parent, outside the edited scene. In 2D it is a layer in front of the level.
    holder: Gd<Node>,
    copy: Body,
    /// The fighter's position, which the frames' positions are relative to.
    home: DVec3,
    /// The copy's driver.
    pub driver: Rc<Driver>,
    recording: Rc<AttackPreview>,
    /// How many frames have been played.
    played: usize,
}

impl ViewportPreview {
    /// The preview at `tick`. A rig's pose depends on the clips before it, so going forward
    /// continues from `earlier`, and going back starts again.
    pub fn at(
        tick: usize,
        earlier: Option<Self>,
        edited: &EditedFighter,
        recording: &Rc<AttackPreview>,
    ) -> Option<Self> {
        let earlier = earlier.filter(|it| it.tick() <= tick);
        let mut preview = earlier.or_else(|| Self::of(edited, recording))?;
        for frame in &recording.frames[preview.played..=tick] {
            preview.copy.set_position(edited.view(), preview.home + frame.position);
            preview.driver.pose_as(&frame.fight, (preview.played > 0).then_some(TICK));
            preview.played += 1;
        }
        preview.driver.preview_marks(&preview.frame().with_hazards, preview.frame().position);
        Some(preview)
    }

    pub fn tick(&self) -> usize {
        self.played - 1
    }

    pub fn frame(&self) -> &PreviewFrame {
        &self.recording.frames[self.tick()]
    }

    pub fn has_hit(&self) -> bool {
        self.recording.frames[..self.played].iter().any(|frame| frame.has_hit)
    }

    fn of(edited: &EditedFighter, recording: &Rc<AttackPreview>) -> Option<Self> {
        let fighter = &edited.fighter;
        let (viewport, mut copy) = (editor().get_editor_viewport_2d()?, copy::of(fighter)?);
        let holder =
            if fighter.is_3d() { Node::new_alloc() } else { CanvasLayer::new_alloc().upcast() };
        let holder = add(&viewport, named("BosskitPreview", holder));
        copy.set_local_place(fighter.place());
        let driver = driver_of(add(&holder, copy.node()))?;
        set_drawn(fighter, false);
        let (original, home) = (fighter.to_ref(), fighter.position(edited.view()));
        Some(Self { original, holder, copy, home, driver, recording: recording.clone(), played: 0 })
    }
}

impl Drop for ViewportPreview {
    fn drop(&mut self) {
        self.original.get().inspect(|original| set_drawn(original, true));
        if self.holder.is_instance_valid() {
            self.holder.clone().free();
        }
    }
}

/// The nodes themselves must not know, or they would be saved as hidden.
fn set_drawn(fighter: &Body, is_drawn: bool) {
    let mut server = RenderingServer::singleton();
    match fighter {
        Either::Dim2(it) => server
            .canvas_item_set_visible(it.get_canvas_item(), is_drawn && it.is_visible_in_tree()),
        Either::Dim3(it) => {
            for mesh in only::<VisualInstance3D>(descendants(it)) {
                server.instance_set_visible(
                    mesh.get_instance(),
                    is_drawn && mesh.is_visible_in_tree(),
                );
            }
        }
    }
}
