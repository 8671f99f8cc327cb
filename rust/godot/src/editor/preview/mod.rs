//! Shows an instant of a rehearsal in the viewport. Only a copy of the fighter is ever posed, so
//! the scene has nothing to save or to undo.

mod likeness;

use std::rc::Rc;

use bosskit_lab::{Rehearsal, Still, TICK};
use glam::DVec3;
use godot::classes::{CanvasLayer, RenderingServer, VisualInstance3D};
use godot::prelude::*;

use super::subject::Subject;
use super::widgets::{add, editor, named};
use crate::engine::dimension::{Body, Either, Spatial};
use crate::engine::node_ref::{NodeRef, descendants, only};
use crate::nodes::driver_of;
use crate::runtime::Driver;

pub struct Preview {
    original: NodeRef<Body>,
    /// Beside the edited scene. In 2D it is a layer, which keeps the copy in front of the level.
    holder: Gd<Node>,
    copy: Body,
    /// Where the fighter stands, from which a rehearsal measures.
    home: DVec3,
    driver: Rc<Driver>,
    rehearsal: Rc<Rehearsal>,
    /// The stills that it has been through.
    played: usize,
}

impl Preview {
    /// The preview of `tick`. A rig's pose depends on the clips before it, so `earlier` is played
    /// on, and going back starts afresh.
    pub fn at(
        tick: usize,
        earlier: Option<Self>,
        subject: &Subject,
        rehearsal: &Rc<Rehearsal>,
    ) -> Option<Self> {
        let earlier = earlier.filter(|it| it.tick() <= tick);
        let mut preview = earlier.or_else(|| Self::of(subject, rehearsal))?;
        for still in &rehearsal.stills[preview.played..=tick] {
            preview.copy.set_position(subject.view(), preview.home + still.position);
            preview.driver.pose_as(&still.fight, (preview.played > 0).then_some(TICK));
            preview.played += 1;
        }
        preview.driver.draw_still_marks(preview.still().position);
        Some(preview)
    }

    pub fn tick(&self) -> usize {
        self.played - 1
    }

    pub fn still(&self) -> &Still {
        &self.rehearsal.stills[self.tick()]
    }

    /// Whether the player has been hit by now.
    pub fn has_hit(&self) -> bool {
        self.rehearsal.stills[..self.played].iter().any(|still| still.has_hit)
    }

    /// The outlines of the hit volume, if that is open.
    pub fn open_volume(&self) -> Vec<Vec<Vector2>> {
        self.driver.open_volume()
    }

    fn of(subject: &Subject, rehearsal: &Rc<Rehearsal>) -> Option<Self> {
        let fighter = &subject.fighter;
        let (viewport, copy) = (editor().get_editor_viewport_2d()?, likeness::of(fighter)?);
        let holder =
            if fighter.is_3d() { Node::new_alloc() } else { CanvasLayer::new_alloc().upcast() };
        let holder = add(&viewport, named("BosskitPreview", holder));
        Spatial::set_local_place(&mut copy.up(), fighter.place());
        let driver = driver_of(add(&holder, copy.node()))?;
        set_drawn(fighter, false);
        let (original, home) = (fighter.to_ref(), fighter.position(subject.view()));
        Some(Self { original, holder, copy, home, driver, rehearsal: rehearsal.clone(), played: 0 })
    }
}

impl Drop for Preview {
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
