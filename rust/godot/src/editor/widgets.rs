//! Builds controls in the editor's theme and scale, and connects their signals to Rust closures.

use std::rc::Rc;

use godot::classes::control::SizeFlags;
use godot::classes::object::ConnectFlags;
use godot::classes::text_server::OverrunBehavior;
use godot::classes::{Button, Control, EditorInterface, Label, Texture2D};
use godot::prelude::*;

/// Seconds. A timer of 0 would time out in the same frame.
const SHORT_WAIT: f64 = 0.02;

pub fn editor() -> Gd<EditorInterface> {
    EditorInterface::singleton()
}

pub fn scaled(pixels: real) -> real {
    pixels * editor().get_editor_scale()
}

pub fn icon(name: &str) -> Option<Gd<Texture2D>> {
    editor().get_editor_theme()?.get_icon(name, "EditorIcons")
}

/// The meaning of a colour. The editor's theme supplies the colour itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Accent,
    Good,
    Caution,
    Danger,
}

impl Tone {
    pub fn color(self) -> Color {
        let name = match self {
            Self::Plain => "font_color",
            Self::Accent => "accent_color",
            Self::Good => "success_color",
            Self::Caution => "warning_color",
            Self::Danger => "error_color",
        };
        editor().get_editor_theme().map_or(Color::WHITE, |theme| theme.get_color(name, "Editor"))
    }
}

/// Calls `act` with `owner` and the signal's arguments, for as long as `owner` lives. The call is
/// deferred, so it never finds anything borrowed.
pub fn on<T: 'static>(
    source: &Gd<impl Inherits<Object>>,
    signal: &str,
    owner: &Rc<T>,
    act: impl Fn(&Rc<T>, &[&Variant]) + 'static,
) {
    let owner = Rc::downgrade(owner);
    let call = move |arguments: &[&Variant]| _ = owner.upgrade().map(|it| act(&it, arguments));
    let source = source.clone().upcast();
    connect(&source, signal, source.linked_callable("on", call), ConnectFlags::DEFERRED);
}

/// Calls `act` while the signal is being emitted.
pub fn on_now(
    source: &Gd<impl Inherits<Object>>,
    signal: &str,
    act: impl FnMut(&[&Variant]) + 'static,
) {
    let source = source.clone().upcast();
    connect(&source, signal, source.linked_callable("at_once", act), ConnectFlags::from_ord(0));
}

/// Calls `act` after a short wait, so that the editor can process pending changes first.
pub fn call_soon(act: impl FnOnce() + 'static) {
    let timer =
        editor().get_base_control().and_then(|base| base.get_tree().create_timer(SHORT_WAIT));
    let mut act = Some(act);
    timer.inspect(|timer| on_now(timer, "timeout", move |_| _ = act.take().map(|act| act())));
}

/// Calls `connect` by name, because gdext's own `connect` warns whenever the editor closes, even
/// about controls that have already been freed.
fn connect(source: &Gd<Object>, signal: &str, callable: Callable, flags: ConnectFlags) {
    source.clone().call("connect", vslice![signal, callable, flags]);
}

pub fn add<T: Inherits<Node>>(parent: &Gd<impl Inherits<Node>>, child: Gd<T>) -> Gd<T> {
    parent.clone().upcast().add_child(&child.clone().upcast::<Node>());
    child
}

pub fn expanded<T: Inherits<Control>>(control: Gd<T>) -> Gd<T> {
    let mut base = control.clone().upcast();
    base.set_h_size_flags(SizeFlags::EXPAND_FILL);
    base.set_v_size_flags(SizeFlags::EXPAND_FILL);
    control
}

pub fn named<T: Inherits<Node>>(name: &str, node: Gd<T>) -> Gd<T> {
    node.clone().upcast().set_name(name);
    node
}

/// Styles `button` for a toolbar, with an icon that follows the theme.
pub fn tool<T: Inherits<Button>>(
    button: Gd<T>,
    text: &str,
    icon_name: &'static str,
    tooltip: &str,
) -> Gd<T> {
    let mut base = button.clone().upcast();
    base.set_text(text);
    base.set_tooltip_text(tooltip);
    base.set_theme_type_variation("FlatButton");
    let mut themed = base.clone();
    on_now(&base, "theme_changed", move |_| themed.set_button_icon(icon(icon_name).as_ref()));
    button
}

pub fn button(text: &str, icon_name: &'static str, tooltip: &str) -> Gd<Button> {
    tool(Button::new_alloc(), text, icon_name, tooltip)
}

pub fn toggle(text: &str, icon_name: &'static str, tooltip: &str) -> Gd<Button> {
    let mut button = button(text, icon_name, tooltip);
    button.set_toggle_mode(true);
    button
}

pub fn label(text: &str) -> Gd<Label> {
    let mut label = Label::new_alloc();
    label.set_text(text);
    label
}

/// A label that fills a toolbar's spare room, and has no minimum width.
pub fn caption() -> Gd<Label> {
    let mut label = label("");
    label.set_h_size_flags(SizeFlags::EXPAND_FILL);
    label.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
    label
}

/// Formats `value` with at most `decimals` decimals and no trailing zeros.
pub fn number(value: f64, decimals: i32) -> String {
    let unit = 10_f64.powi(decimals);
    ((value * unit).round() / unit).to_string()
}
