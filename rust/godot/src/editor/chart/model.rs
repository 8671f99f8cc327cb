//! What a chart shows: rows of bars along one axis.

use std::rc::Rc;

use bosskit_core::drag_handle::DragHandle;
use bosskit_core::math::Span;
use godot::prelude::*;

use crate::editor::edit::{Field, other_scene_of};
use crate::editor::widgets::Tone;

pub type Action = Rc<dyn Fn()>;

#[derive(Default)]
pub struct Model {
    pub unit: Unit,
    /// The axis runs from 0 to here.
    pub length: f64,
    /// Pixels left of the axis for the rows' labels. With 0, each label goes above its row.
    pub gutter: real,
    pub rows: Vec<Row>,
    pub cursor: Option<f64>,
    /// Called with the axis value under the pointer during a drag that did not start on a handle.
    pub on_scrub: Option<Rc<dyn Fn(f64)>>,
}

#[derive(Clone, Copy, Default)]
pub enum Unit {
    #[default]
    Seconds,
    Pixels,
    /// Shown as metres of this many pixels.
    Metres(f64),
    /// Shown as a percentage.
    Share,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    /// The name of an editor icon before the label. Without one, a label in the gutter is indented.
    pub icon: Option<&'static str>,
    pub is_selected: bool,
    pub is_thin: bool,
    pub bars: Vec<Bar>,
    pub handles: Vec<Handle>,
    /// Columns of text below the row, for bars that are too short to hold a caption.
    pub legend: Vec<(Tone, Vec<String>)>,
    pub on_click: Option<Action>,
}

pub struct Bar {
    pub span: Span,
    pub tone: Tone,
    /// The first caption that fits is drawn on the bar.
    pub captions: Vec<String>,
    pub tooltip: String,
    pub on_click: Option<Action>,
}

impl Bar {
    pub fn new(span: Span, tone: Tone, captions: Vec<String>, tooltip: String) -> Self {
        Self { span, tone, captions, tooltip, on_click: None }
    }
}

#[derive(Clone)]
pub struct Handle {
    pub spec: DragHandle,
    pub field: Field,
    /// The scene that must be opened before this handle can be dragged.
    pub lock: Option<String>,
}

impl Handle {
    pub fn new(spec: DragHandle, object: &Gd<Object>) -> Self {
        Self { spec, field: Field::new(object, spec.field), lock: other_scene_of(object) }
    }

    pub fn tooltip(&self) -> String {
        match &self.lock {
            None => format!("Drag to set {}", self.spec.field),
            Some(scene) => format!("Open {scene} to set {}", self.spec.field),
        }
    }
}
