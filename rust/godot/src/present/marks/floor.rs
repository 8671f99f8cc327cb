//! The canvas item that 2D floor marks are drawn on. It lies on the [`Ground`], wherever in the scene
//! that is, and is drawn on in global coordinates.

use godot::classes::RenderingServer;
use godot::prelude::*;

use super::ground::{Ground, Order, canvas_lineage};
use crate::engine::in_editor;

/// Pixels below its origin at which a y-sorted node has nothing more to sort.
const FAR_SOUTH: real = 32768.0;
/// Pixels below its origin at which an item is sorted just after a y-sorted node's own drawing.
const JUST_SOUTH: real = 0.01;

pub struct Floor {
    /// It has the place in the drawing order, and holds the item that is drawn on.
    anchor: Rid,
    pub item: Rid,
    /// While it shows anything: where it lies, and the anchor's offset from its parent.
    ground: Option<(Ground, Vector2)>,
}

impl Floor {
    pub fn new() -> Self {
        let mut server = RenderingServer::singleton();
        let [anchor, item] = [(); 2].map(|()| server.canvas_item_create());
        server.canvas_item_set_parent(item, anchor);
        Self { anchor, item, ground: None }
    }

    /// Starts afresh. It looks for the ground when it comes into use, and again if that goes.
    pub fn clear(
        &mut self,
        body: &Gd<Node2D>,
        is_in_use: bool,
        target: impl FnOnce() -> Option<Gd<Node2D>>,
    ) {
        let mut server = RenderingServer::singleton();
        if self.ground.is_some() {
            server.canvas_item_clear(self.item);
        }
        self.ground.take_if(|(ground, _)| !is_in_use || !ground.stands());
        if !is_in_use {
            return;
        }
        server.canvas_item_set_visible(self.anchor, body.is_visible_in_tree());
        if self.ground.is_some() {
            self.undo(body);
        } else {
            self.lay_on(
                match body.is_inside_tree() && !in_editor() {
                    true => Ground::under(body, target()),
                    false => Ground { order: Order::Behind, z: 0 },
                },
                body,
            );
            self.steady(body);
        }
    }

    /// Keeps the engine from interpolating from wherever its parent was at the last drawing.
    pub fn steady(&self, body: &Node2D) {
        self.undo(body);
        for item in [self.anchor, self.item] {
            RenderingServer::singleton().canvas_item_reset_physics_interpolation(item);
        }
    }

    fn lay_on(&mut self, ground: Ground, body: &Gd<Node2D>) {
        let (host, is_behind) = (ground.host(), ground.order == Order::Behind);
        let parent = match &host {
            Some(host) => host.get_canvas_item(),
            None if is_behind => body.get_canvas_item(),
            None => body.get_canvas(),
        };
        let (index, south) = match ground.order {
            Order::After(_) => (i32::MAX, FAR_SOUTH),
            _ => (i32::MIN, JUST_SOUTH),
        };
        let is_sorted = host.as_ref().is_some_and(|host| host.is_y_sort_enabled());
        let offset = Vector2::DOWN * if is_sorted { south } else { 0.0 };
        // A ground's own tint is no reason to dim a warning.
        let tints = host.into_iter().flat_map(|host| canvas_lineage(host.upcast()));
        let own = tints.take_while(|it| !it.is_ancestor_of(body));
        let Color { r, g, b, a } = own.fold(Color::WHITE, |tint, it| tint * it.get_modulate());
        let [r, g, b, a] = [r, g, b, a].map(|it| if it > 0.0 { it.recip() } else { 1.0 });

        let mut server = RenderingServer::singleton();
        server.canvas_item_set_parent(self.anchor, parent);
        server.canvas_item_set_draw_index(self.anchor, index);
        server.canvas_item_set_draw_behind_parent(self.anchor, is_behind);
        server.canvas_item_set_z_as_relative_to_parent(self.anchor, is_behind);
        let z =
            ground.z.clamp(RenderingServer::CANVAS_ITEM_Z_MIN, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_set_z_index(self.anchor, if is_behind { 0 } else { z });
        server.canvas_item_set_modulate(self.anchor, Color { r, g, b, a });
        server.canvas_item_set_transform(self.anchor, Transform2D::IDENTITY.translated(offset));
        self.ground = Some((ground, offset));
    }

    fn undo(&self, body: &Node2D) {
        let Some((ground, offset)) = self.ground else { return };
        let parent = match ground.host() {
            Some(host) => host.get_global_transform(),
            None if ground.order == Order::Behind => body.get_global_transform(),
            None => Transform2D::IDENTITY,
        };
        let undone = inverse(parent).translated(-offset);
        RenderingServer::singleton().canvas_item_set_transform(self.item, undone);
    }
}

pub fn inverse(place: Transform2D) -> Transform2D {
    if place.determinant() == 0.0 { place } else { place.affine_inverse() }
}

impl Drop for Floor {
    fn drop(&mut self) {
        [self.item, self.anchor]
            .into_iter()
            .for_each(|it| RenderingServer::singleton().free_rid(it));
    }
}
