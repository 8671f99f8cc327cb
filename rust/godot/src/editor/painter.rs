//! Draws text and lines on a control, in the editor's font.

use godot::builtin::Side;
use godot::classes::{self, Control};
use godot::prelude::*;

use super::widgets::{editor, scaled};

pub struct Font {
    face: Gd<classes::Font>,
    size: i32,
}

impl Font {
    /// Slightly smaller than a label's font.
    pub fn of_editor() -> Option<Self> {
        let theme = editor().get_editor_theme()?;
        let size = theme.get_font_size("main_size", "EditorFonts") - scaled(1.0) as i32;
        Some(Self { face: theme.get_font("main", "EditorFonts")?, size })
    }

    pub fn height(&self) -> real {
        self.face.get_height_ex().font_size(self.size).done()
    }

    pub fn width(&self, text: &str) -> real {
        self.face.get_string_size_ex(text).font_size(self.size).done().x
    }
}

/// Use a painter only while `canvas` is being drawn.
pub struct Painter {
    pub canvas: Gd<Control>,
    pub font: Font,
}

impl Painter {
    pub fn on(canvas: Gd<Control>) -> Option<Self> {
        Some(Self { canvas, font: Font::of_editor()? })
    }

    /// Draws `text` left-aligned and vertically centred in `rect`, clipped to fit.
    pub fn write(&mut self, text: &str, rect: Rect2, color: Color) {
        let (face, size) = (&self.font.face, self.font.size);
        let top = rect.center().y - self.font.height() / 2.0;
        let at = Vector2::new(rect.position.x, top + face.get_ascent_ex().font_size(size).done());
        if rect.size.x > 0.0 {
            let string = self.canvas.draw_string_ex(face, at.round(), text);
            string.font_size(size).width(rect.size.x).modulate(color).done();
        }
    }

    /// Draws `text` centred above `point`, on a backing that keeps it readable.
    pub fn tag(&mut self, text: &str, point: Vector2, color: Color) {
        let size = Vector2::new(self.font.width(text) + scaled(8.0), self.font.height());
        let rect = Rect2::new(point - Vector2::new(size.x / 2.0, size.y + scaled(3.0)), size);
        let background = self.canvas.get_theme_color_ex("base_color").theme_type("Editor").done();
        self.canvas.draw_rect(rect, background.with_alpha(0.85));
        self.write(text, rect.grow_side(Side::LEFT, -scaled(4.0)), color);
    }

    pub fn vertical_line(&mut self, x: real, ends: [real; 2], color: Color, width: real) {
        let [from, to] = ends.map(|y| Vector2::new(x, y));
        self.canvas.draw_line_ex(from, to, color).width(scaled(width)).done();
    }
}
