//! The bar chart control behind the timeline, health bar, attack ranges and scrubber.

mod layout;
mod model;
mod paint;

use godot::classes::control::{CursorShape, FocusMode};
use godot::classes::notify::ControlNotification as Notification;
use godot::classes::{Control, IControl, InputEvent, InputEventMouse, InputEventMouseButton};
use godot::global::MouseButton;
use godot::prelude::*;
pub use model::{Action, Bar, Handle, Model, Row, Unit};

use self::layout::Layout;
use super::edit::commit;
use super::painter::Painter;

/// Pixels that the pointer has to move before a click on a handle becomes a drag.
const DRAG_THRESHOLD: real = 2.0;

#[derive(GodotClass)]
#[class(tool, init, internal, base = Control)]
pub struct BosskitChart {
    model: Model,
    pointer: Option<Vector2>,
    gesture: Option<Gesture>,
    base: Base<Control>,
}

enum Gesture {
    Scrub,
    Drag(Drag),
}

/// During a drag the field follows the pointer. One undo step is added at the end.
struct Drag {
    handle: Handle,
    before: Variant,
    from: real,
    has_moved: bool,
    /// The axis keeps this length during the drag, or the handle would slide away from the pointer.
    length: f64,
}

#[godot_api]
impl IControl for BosskitChart {
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::ENTER_TREE => self.base_mut().set_focus_mode(FocusMode::CLICK),
            Notification::THEME_CHANGED => self.base_mut().update_minimum_size(),
            Notification::MOUSE_EXIT => self.point_at(None),
            Notification::EXIT_TREE | Notification::FOCUS_EXIT => self.finish(false),
            _ => {}
        }
    }

    fn draw(&mut self) {
        let Some(mut painter) = Painter::on(self.to_gd().upcast()) else { return };
        let highlighted = match &self.gesture {
            Some(Gesture::Drag(drag)) => Some(&drag.handle),
            _ => self.pointer.and_then(|point| self.handle_at(point)),
        };
        let highlighted = highlighted.map(|handle| &handle.field);
        paint::chart(&mut painter, &self.model, &self.layout(), highlighted);
    }

    fn get_minimum_size(&self) -> Vector2 {
        Vector2::new(0.0, self.layout().height())
    }

    fn get_tooltip(&self, point: Vector2) -> GString {
        let (layout, model) = (self.layout(), &self.model);
        let text = layout.handle_at(model, point).map(Handle::tooltip);
        let text = text.or_else(|| Some(layout.bar_at(model, point)?.tooltip.clone()));
        let text = text.or_else(|| Some(layout.row_at(model, point)?.label.clone()));
        text.filter(|_| self.gesture.is_none()).unwrap_or_default().as_str().into()
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let click = event.clone().try_cast::<InputEventMouseButton>().ok();
        let button = click.map(|click| click.get_button_index());
        let point = event.clone().try_cast::<InputEventMouse>().ok().map(|it| it.get_position());
        let cancels = event.is_action_pressed("ui_cancel") || button == Some(MouseButton::RIGHT);
        match (point, button) {
            _ if cancels && self.gesture.is_some() => self.finish(false),
            (Some(point), Some(MouseButton::LEFT)) if event.is_pressed() => self.press(point),
            (Some(_), Some(MouseButton::LEFT)) => self.finish(true),
            (Some(point), None) => self.point_at(Some(point)),
            _ => return,
        }
        self.base_mut().accept_event();
    }
}

impl BosskitChart {
    pub fn show_model(&mut self, model: Model) {
        self.model = model;
        self.base_mut().update_minimum_size();
        self.base_mut().queue_redraw();
    }

    pub fn set_cursor(&mut self, cursor: Option<f64>) {
        self.model.cursor = cursor;
        self.base_mut().queue_redraw();
    }

    fn layout(&self) -> Layout {
        let length = match &self.gesture {
            Some(Gesture::Drag(drag)) => drag.length,
            _ => self.model.length,
        };
        Layout::of(&self.model, length, self.base().get_size().x)
    }

    fn handle_at(&self, point: Vector2) -> Option<&Handle> {
        let handle = self.layout().handle_at(&self.model, point);
        handle.filter(|it| it.lock.is_none() && it.field.object.is_instance_valid())
    }

    fn press(&mut self, point: Vector2) {
        self.finish(false);
        let (layout, model) = (self.layout(), &self.model);
        if let Some(handle) = self.handle_at(point).cloned() {
            let (before, from, length) = (handle.field.get(), point.x, model.length);
            self.gesture =
                Some(Gesture::Drag(Drag { handle, before, from, has_moved: false, length }));
        } else if model.on_scrub.is_some() {
            self.gesture = Some(Gesture::Scrub);
            self.point_at(Some(point));
        } else {
            let of_bar = layout.bar_at(model, point).and_then(|bar| bar.on_click.clone());
            let action = of_bar.or_else(|| layout.row_at(model, point)?.on_click.clone());
            let _reentrant = self.base_mut();
            action.inspect(|action| action());
        }
    }

    fn point_at(&mut self, point: Option<Vector2>) {
        self.pointer = point;
        self.base_mut().queue_redraw();
        let (layout, Some(point)) = (self.layout(), point) else { return };
        match &mut self.gesture {
            Some(Gesture::Scrub) => {
                self.model.on_scrub.as_ref().inspect(|scrub| scrub(layout.place_at(point.x)));
            }
            Some(Gesture::Drag(Drag {
                handle: Handle { spec, field, .. },
                from,
                has_moved,
                ..
            })) => {
                *has_moved |= (point.x - *from).abs() >= DRAG_THRESHOLD;
                let place = spec.at + layout.place_at(point.x) - layout.place_at(*from);
                let value = spec.value_at(place).filter(|_| *has_moved);
                value.inspect(|value| field.set(&field.number(*value)));
            }
            None => {
                let is_on_handle = self.handle_at(point).is_some();
                let shape = if is_on_handle { CursorShape::HSIZE } else { CursorShape::ARROW };
                self.base_mut().set_default_cursor_shape(shape);
            }
        }
    }

    fn finish(&mut self, keeps: bool) {
        let Some(Gesture::Drag(Drag { handle, before, .. })) = self.gesture.take() else { return };
        self.base_mut().queue_redraw();
        let (field, _reentrant) = (handle.field, self.base_mut());
        let Some(after) = field.object.is_instance_valid().then(|| field.get()) else { return };
        if after != before {
            field.set(&before);
            if keeps {
                commit(&format!("Set {}", field.name), &[(field, after)]);
            }
        }
    }
}
