//! The surface that 2D marks are drawn on. It uses no nodes, only two canvas items: one on the
//! ground and one in front of the fighter.

use godot::classes::RenderingServer;
use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::prelude::*;

use super::drawing::{LINE_WIDTH, Level, Surface};
use super::floor::{Floor, inverse};
use super::ground::canvas_ancestors;
use crate::engine::{OwnedRid, View};

pub struct Canvas {
    pub floor: Floor,
    air: OwnedRid,
}

impl Canvas {
    pub fn below(parent: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let air = server.canvas_item_create();
        server.canvas_item_set_parent(air, parent);
        server.canvas_item_set_z_index(air, 1);
        Self { floor: Floor::new(), air: OwnedRid(air) }
    }

    /// Clears the item in front of the fighter, ready for drawing in global coordinates.
    pub fn clear(&mut self, body: &Node2D) {
        RenderingServer::singleton().canvas_item_clear(self.air.0);
        self.cancel_parent_transform(body);
    }

    /// Resets physics interpolation, which would otherwise start from the body's old position.
    pub fn reset_interpolation(&mut self, body: &Node2D) {
        self.cancel_parent_transform(body);
        RenderingServer::singleton().canvas_item_reset_physics_interpolation(self.air.0);
        self.floor.reset_interpolation(body);
    }

    /// Filters textures as `body` does, so that the art of hazards is as crisp as its own.
    pub fn filter_like(&self, body: &Gd<Node2D>) {
        let own = canvas_ancestors(body.clone().upcast())
            .map(|it| it.get_texture_filter())
            .find(|it| *it != TextureFilter::PARENT_NODE);
        let filter = own
            .and_then(|it| CanvasItemTextureFilter::try_from_ord(it.ord()))
            .unwrap_or(CanvasItemTextureFilter::DEFAULT);
        for item in self.items() {
            RenderingServer::singleton().canvas_item_set_default_texture_filter(item, filter);
        }
    }

    fn cancel_parent_transform(&mut self, body: &Node2D) {
        let inverse_parent = inverse(body.get_global_transform());
        RenderingServer::singleton().canvas_item_set_transform(self.air.0, inverse_parent);
    }

    /// The canvas item for each [`Level`].
    pub fn items(&self) -> [Rid; 2] {
        [self.floor.item.0, self.air.0]
    }
}

pub struct CanvasItems {
    items: [Rid; 2],
    line_width: f32,
}

impl CanvasItems {
    /// Lines are a whole number of pixels wide at any scale, so that they are crisp in pixel art.
    pub fn new(items: [Rid; 2], view: View) -> Self {
        Self { items, line_width: view.on_screen(LINE_WIDTH.into()).round().max(1.0) }
    }
}

impl Surface for CanvasItems {
    fn fill_triangles(&mut self, level: Level, corners: &[Vector2], indices: &[i32], color: Color) {
        let item = self.items[level as usize];
        RenderingServer::singleton().canvas_item_add_triangle_array(
            item,
            &indices.into(),
            &corners.into(),
            &[color].into(),
        );
    }

    fn stroke(&mut self, level: Level, corners: &[Vector2], color: Color) {
        let points = corners.iter().chain(corners.first()).copied().collect();
        let mut server = RenderingServer::singleton();
        server
            .canvas_item_add_polyline_ex(self.items[level as usize], &points, &[color].into())
            .width(self.line_width)
            .done();
    }

    fn foreshortening(&self) -> real {
        0.45
    }
}
