//! The `BosskitPart` node.

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{INode2D, Path2D};
use godot::prelude::*;

use crate::engine::in_editor;
use crate::engine::node_ref::only;

/// The width of a line's tip, as a share of that of its root.
const TIP: real = 0.15;

/// An extra piece of a fighter, such as a horn or a tentacle. It is purely visual.
///
/// Add the part below the fighter, and position it to match the art as drawn: the part turns when
/// the fighter does. The part's children are its art. With a [Path2D] child, the part draws a
/// tapered line along that path.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct BosskitPart {
    /// Whether an AnimationPlayer or AnimatedSprite2D below the part plays the fighter's clips in
    /// sync.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub animated: bool,

    /// The width of the line along a [Path2D] child, at the line's start.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 28.0)]
    line_width: real,

    /// The colour of the line along a [Path2D] child.
    #[export]
    #[init(val = Color::from_rgb(0.45, 0.35, 0.6))]
    line_color: Color,

    /// The line, its width and its colour, as they were last drawn.
    drawn: Option<(PackedVector2Array, real, Color)>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for BosskitPart {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::READY | Notification::CHILD_ORDER_CHANGED => {
                let may_have_a_line = in_editor() || self.path().is_some() || self.drawn.is_some();
                self.base_mut().set_process_internal(may_have_a_line);
            }
            Notification::INTERNAL_PROCESS if self.line() != self.drawn => {
                self.base_mut().queue_redraw()
            }
            Notification::DRAW => self.draw_line(),
            _ => {}
        }
    }
}

#[godot_api]
impl BosskitPart {
    #[func]
    fn set_animated(&mut self, animated: bool) {
        self.animated = animated;
        super::request_scan(&self.base());
    }
}

impl BosskitPart {
    fn path(&self) -> Option<Gd<Path2D>> {
        only(self.base().get_children().iter_shared()).next()
    }

    fn line(&self) -> Option<(PackedVector2Array, real, Color)> {
        let path = self.path()?;
        let (points, place) = (path.get_curve()?.get_baked_points(), path.get_transform());
        Some((
            points.as_slice().iter().map(|it| place * *it).collect(),
            self.line_width,
            self.line_color,
        ))
    }

    fn draw_line(&mut self) {
        self.drawn = self.line();
        let Some((points, width, color)) = self.drawn.clone() else { return };
        let mut canvas = self.base_mut();
        for (index, pair) in points.as_slice().windows(2).enumerate() {
            let width = width * (1.0 - (1.0 - TIP) * index as real / points.len() as real);
            canvas.draw_circle(pair[0], width / 2.0, color);
            canvas.draw_line_ex(pair[0], pair[1], color).width(width).done();
        }
    }
}
