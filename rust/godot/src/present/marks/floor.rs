//! The canvas item for 2D floor marks. It is parented to the [`Ground`], wherever in the scene that
//! is, and is drawn on in global coordinates.

use godot::classes::RenderingServer;
use godot::prelude::*;

use super::ground::{Ground, Order, canvas_ancestors};
use crate::engine::{OwnedRid, in_editor};

/// A y offset, in pixels, that sorts an item after all the children of a y-sorted node.
const SORT_LAST_OFFSET: real = 32768.0;
/// A y offset, in pixels, that sorts an item just after a y-sorted node's own drawing.
const SORT_FIRST_OFFSET: real = 0.01;

pub struct Floor {
    pub item: OwnedRid,
    /// Sets the position in the drawing order, and is the parent of `item`.
    anchor: OwnedRid,
    /// While any mark is shown: the ground, and the anchor's offset from its parent.
    ground: Option<(Ground, Vector2)>,
}

impl Floor {
    pub fn new() -> Self {
        let mut server = RenderingServer::singleton();
        let [anchor, item] = [(); 2].map(|()| OwnedRid(server.canvas_item_create()));
        server.canvas_item_set_parent(item.0, anchor.0);
        Self { anchor, item, ground: None }
    }

    /// Clears the marks. Searches for the ground when first in use, and again if that disappears.
    pub fn clear(
        &mut self,
        body: &Gd<Node2D>,
        is_in_use: bool,
        target: impl FnOnce() -> Option<Gd<Node2D>>,
    ) {
        let mut server = RenderingServer::singleton();
        if self.ground.is_some() {
            server.canvas_item_clear(self.item.0);
        }
        self.ground.take_if(|(ground, _)| !is_in_use || !ground.is_valid());
        if !is_in_use {
            return;
        }
        server.canvas_item_set_visible(self.anchor.0, body.is_visible_in_tree());
        if self.ground.is_some() {
            self.cancel_parent_transform(body);
        } else {
            let ground = match body.is_inside_tree() && !in_editor() {
                true => Ground::under(body, target()),
                false => Ground { order: Order::Behind, z: 0 },
            };
            self.attach_to(ground, body);
            self.reset_interpolation(body);
        }
    }

    /// Resets physics interpolation, which would otherwise start from the parent's old position.
    pub fn reset_interpolation(&self, body: &Node2D) {
        self.cancel_parent_transform(body);
        for item in [self.anchor.0, self.item.0] {
            RenderingServer::singleton().canvas_item_reset_physics_interpolation(item);
        }
    }

    fn attach_to(&mut self, ground: Ground, body: &Gd<Node2D>) {
        let (host, is_behind) = (ground.host(), ground.order == Order::Behind);
        let parent = match &host {
            Some(host) => host.get_canvas_item(),
            None if is_behind => body.get_canvas_item(),
            None => body.get_canvas(),
        };
        let (index, sort_offset) = match ground.order {
            Order::After(_) => (i32::MAX, SORT_LAST_OFFSET),
            _ => (i32::MIN, SORT_FIRST_OFFSET),
        };
        let is_sorted = host.as_ref().is_some_and(|host| host.is_y_sort_enabled());
        let offset = Vector2::DOWN * if is_sorted { sort_offset } else { 0.0 };
        // Cancel the ground's own tint, which should not dim a telegraph.
        let tints = host.into_iter().flat_map(|host| canvas_ancestors(host.upcast()));
        let own = tints.take_while(|it| !it.is_ancestor_of(body));
        let Color { r, g, b, a } = own.fold(Color::WHITE, |tint, it| tint * it.get_modulate());
        let [r, g, b, a] = [r, g, b, a].map(|it| if it > 0.0 { it.recip() } else { 1.0 });

        let mut server = RenderingServer::singleton();
        server.canvas_item_set_parent(self.anchor.0, parent);
        server.canvas_item_set_draw_index(self.anchor.0, index);
        server.canvas_item_set_draw_behind_parent(self.anchor.0, is_behind);
        server.canvas_item_set_z_as_relative_to_parent(self.anchor.0, is_behind);
        let z =
            ground.z.clamp(RenderingServer::CANVAS_ITEM_Z_MIN, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_set_z_index(self.anchor.0, if is_behind { 0 } else { z });
        server.canvas_item_set_modulate(self.anchor.0, Color { r, g, b, a });
        server.canvas_item_set_transform(self.anchor.0, Transform2D::IDENTITY.translated(offset));
        self.ground = Some((ground, offset));
    }

    fn cancel_parent_transform(&self, body: &Node2D) {
        let Some((ground, offset)) = self.ground else { return };
        let parent = match ground.host() {
            Some(host) => host.get_global_transform(),
            None if ground.order == Order::Behind => body.get_global_transform(),
            None => Transform2D::IDENTITY,
        };
        let inverse_parent = inverse(parent).translated(-offset);
        RenderingServer::singleton().canvas_item_set_transform(self.item.0, inverse_parent);
    }
}

pub fn inverse(place: Transform2D) -> Transform2D {
    if place.determinant() == 0.0 { place } else { place.affine_inverse() }
}
