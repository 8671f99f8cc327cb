//! Shows an instant of a rehearsal in the viewport. Only a copy of the fighter is ever posed, so
//! the scene has nothing to save or to undo.

mod likeness;

use std::rc::Rc;

use bosskit_lab::{Rehearsal, Still, TICK};
use godot::classes::{CanvasLayer, CharacterBody2D, RenderingServer};
use godot::prelude::*;

use super::widgets::{add, editor, named};
use crate::driver::Driver;
use crate::node_ref::NodeRef;
use crate::nodes::driver_of;
use crate::physics::View;

pub struct Preview {
    original: NodeRef<CharacterBody2D>,
    /// Beside the edited scene. Its origin is where the fighter stands, as that of a rehearsal is.
    layer: Gd<CanvasLayer>,
    copy: Gd<CharacterBody2D>,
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
        fighter: &Gd<CharacterBody2D>,
        rehearsal: &Rc<Rehearsal>,
    ) -> Option<Self> {
        let earlier = earlier.filter(|it| it.tick() <= tick);
        let mut preview = earlier.or_else(|| Self::of(fighter, rehearsal))?;
        let view = View::of(fighter);
        for still in &rehearsal.stills[preview.played..=tick] {
            preview.copy.set_position(view.to_screen(still.position));
            preview.driver.pose_as(&still.fight, (preview.played > 0).then_some(TICK));
            preview.played += 1;
        }
        preview.driver.draw_still_marks();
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

    /// The outlines of the hit volume, from where the fighter stands, if that is open.
    pub fn open_volume(&self) -> Vec<Vec<Vector2>> {
        self.driver.open_volume()
    }

    fn of(fighter: &Gd<CharacterBody2D>, rehearsal: &Rc<Rehearsal>) -> Option<Self> {
        let (viewport, mut copy) = (editor().get_editor_viewport_2d()?, likeness::of(fighter)?);
        let mut layer = add(&viewport, named("BosskitPreview", CanvasLayer::new_alloc()));
        layer.set_offset(fighter.get_global_position());
        copy.set_transform(Transform2D { origin: Vector2::ZERO, ..fighter.get_global_transform() });
        layer.add_child(&copy);
        // The node itself must not know, or it would be saved as hidden.
        RenderingServer::singleton().canvas_item_set_visible(fighter.get_canvas_item(), false);
        let (original, driver) = (NodeRef::new(fighter), driver_of(copy.clone().upcast())?);
        Some(Self { original, layer, copy, driver, rehearsal: rehearsal.clone(), played: 0 })
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        if let Some(original) = self.original.get() {
            let (item, is_visible) = (original.get_canvas_item(), original.is_visible_in_tree());
            RenderingServer::singleton().canvas_item_set_visible(item, is_visible);
        }
        if self.layer.is_instance_valid() {
            self.layer.clone().free();
        }
    }
}
