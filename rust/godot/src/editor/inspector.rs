//! Extra inspector controls: an attack's timeline and, for a 3D boss, each distance in metres.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{Control, EditorInspectorPlugin, IEditorInspectorPlugin};
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyUsageFlags};

use super::chart::BosskitChart;
use super::edited_fighter::EditedFighter;
use super::selection::Selection;
use super::timeline;
use super::widgets::{Tone, label, named};
use crate::engine::Watch;
use crate::engine::node_ref::NodeRef;
use crate::resources::effects::Effect;
use crate::resources::{AttackDef, BossPhase, BosskitFollowUp};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct BosskitInspectorPlugin {
    pub added_controls: Rc<AddedControls>,
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for BosskitInspectorPlugin {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        let classes = [AttackDef::class_id(), BossPhase::class_id(), BosskitFollowUp::class_id()];
        object.is_some_and(|object| {
            let is_an_effect = object.clone().try_dynify::<dyn Effect>().is_ok()
                || object.is_class("BosskitHazard");
            is_an_effect || classes.iter().any(|class| object.is_class(&class.to_gstring()))
        })
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let Some(attack) = object.and_then(|it| it.try_cast::<AttackDef>().ok()) else { return };
        let mut chart = named("Timeline", BosskitChart::new_alloc());
        self.base_mut().add_custom_control(&chart);
        self.added_controls.add(&chart.clone().upcast(), attack.clone().upcast(), move |edited| {
            chart.bind_mut().show_model(timeline::model(&attack, edited));
        });
    }

    fn parse_property(
        &mut self,
        object: Option<Gd<Object>>,
        kind: VariantType,
        field: GString,
        _: PropertyHint,
        hint: GString,
        _: PropertyUsageFlags,
        _: bool,
    ) -> bool {
        let hint = hint.to_string();
        let Some((resource, (_, per))) =
            object.zip(hint.split_once("suffix:px")).filter(|_| kind == VariantType::FLOAT)
        else {
            return false;
        };
        let (mut metres, per) = (named(&format!("{field} in metres"), label("")), per.to_owned());
        metres.hide();
        metres.set_horizontal_alignment(HorizontalAlignment::RIGHT);
        metres.add_theme_color_override("font_color", Tone::Plain.color().with_alpha(0.55));
        self.base_mut().add_property_editor_ex(&field, &metres).add_to_end(true).done();
        self.added_controls.add(&metres.clone().upcast(), resource.clone(), move |edited| {
            let edited = edited.filter(|it| it.view().is_3d());
            let pixels = resource.get(&StringName::from(&field)).try_to_relaxed().unwrap_or(0.0);
            metres.set_visible(edited.is_some());
            edited.inspect(|it| metres.set_text(&format!("{}{per}", it.distance(pixels))));
        });
        false
    }
}

/// The controls that the plugin has added to any inspector.
#[derive(Default)]
pub struct AddedControls(RefCell<Vec<AddedControl>>);

type Refresh = Box<dyn FnMut(Option<&EditedFighter>)>;

struct AddedControl {
    control: NodeRef<Control>,
    resource: Gd<Object>,
    refresh: Refresh,
    /// The selection's revision at the last refresh, and a watch for later edits to the resource.
    shown: Option<(u64, Watch)>,
}

impl AddedControls {
    pub fn update(&self, selection: &Selection) {
        self.0.borrow_mut().retain_mut(|AddedControl { control, resource, refresh, shown }| {
            if control.get().is_none() {
                return false;
            }
            shown.take_if(|(revision, watch)| {
                *revision != selection.revision() || watch.was_edited()
            });
            shown.get_or_insert_with(|| {
                refresh(selection.edited().as_deref());
                let mut watch = Watch::default();
                watch.signal(resource, "changed");
                (selection.revision(), watch)
            });
            true
        });
    }

    fn add(
        &self,
        control: &Gd<Control>,
        resource: Gd<Object>,
        refresh: impl FnMut(Option<&EditedFighter>) + 'static,
    ) {
        let (control, refresh) = (NodeRef::new(control), Box::new(refresh));
        self.0.borrow_mut().push(AddedControl { control, resource, refresh, shown: None });
    }
}
