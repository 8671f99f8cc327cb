//! The scrubber, which chooses the moment of the attack that the preview shows.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use bosskit_core::fight::State;
use bosskit_core::math::Span;
use bosskit_lab::{AttackPreview, TICK};
use godot::classes::control::SizeFlags;
use godot::classes::{Button, EditorSpinSlider, HBoxContainer, InputEvent, Label, VBoxContainer};
use godot::prelude::*;

use super::charts::GUTTER;
use super::player_settings::project_options;
use crate::editor::chart::{Bar, BosskitChart, Model, Row};
use crate::editor::edited_fighter::EditedFighter;
use crate::editor::preview::ViewportPreview;
use crate::editor::selection::{PhaseAttack, Selection, selected_nodes};
use crate::editor::timeline::{beat_bar, tick_rate};
use crate::editor::widgets::{Tone, add, expanded, named, number, on, on_now, scaled, toggle};
use crate::engine::View;
use crate::lab::fighter_model::{self, Origin};

/// The farthest that the preview's player can stand, in pixels.
const MAX_DISTANCE: f64 = 2000.0;

pub struct Scrubber {
    selection: Rc<Selection>,
    show: Gd<Button>,
    play: Gd<Button>,
    readout: Gd<Label>,
    distance: Gd<EditorSpinSlider>,
    chart: Gd<BosskitChart>,
    /// The distance that the designer has set, and for which attack.
    chosen: Cell<Option<(PhaseAttack, f64)>>,
    time: Cell<f64>,
    /// The fighter and the selected node at the time of the last simulation.
    focus: Cell<[Option<InstanceId>; 2]>,
    recording: RefCell<Option<Rc<AttackPreview>>>,
    preview: RefCell<Option<ViewportPreview>>,
}

impl Scrubber {
    /// `readout` shows the current time and state.
    pub fn new(
        selection: &Rc<Selection>,
        parent: &Gd<VBoxContainer>,
        readout: Gd<Label>,
    ) -> Rc<Self> {
        let row = add(parent, HBoxContainer::new_alloc());
        let mut controls = add(&row, HBoxContainer::new_alloc());
        controls.set_custom_minimum_size(Vector2::new(scaled(GUTTER - 4.0), 0.0));
        controls.set_v_size_flags(SizeFlags::SHRINK_END);
        let tooltip = "Show a posed copy in place of the fighter. The scene does not change.";
        let show = add(&controls, named("Preview", toggle("", "GuiVisibilityVisible", tooltip)));
        let play =
            add(&controls, named("Play", toggle("", "Play", "Play the attack over and over.")));
        let mut distance =
            add(&controls, expanded(named("Distance", EditorSpinSlider::new_alloc())));
        distance.set_label("at");
        distance.set_tooltip_text("How far away the player of the preview stands.");
        let chart = add(&row, expanded(named("Scrubber", BosskitChart::new_alloc())));
        let this = Rc::new(Self {
            selection: selection.clone(),
            show,
            play,
            readout,
            distance,
            chart,
            chosen: Cell::default(),
            time: Cell::default(),
            focus: Cell::default(),
            recording: RefCell::default(),
            preview: RefCell::default(),
        });
        on(&this.play, "pressed", &this, |this, _| this.show.clone().set_pressed(true));
        on(&this.distance, "value_changed", &this, |this, _| {
            let Some(edited) = this.selection.edited() else { return };
            let distance = this.distance.get_value() * edited.view().unit();
            this.chosen
                .set(this.selection.selected_attack(&edited).map(|picked| (picked, distance)));
            this.selection.mark_changed();
        });
        // Not deferred, or the arrow keys would also move the focus.
        let weak = Rc::downgrade(&this);
        on_now(&this.chart, "gui_input", move |arguments| {
            weak.upgrade().inspect(|this| this.take_key(&arguments[0].to()));
        });
        this
    }

    pub fn preview(&self) -> Ref<'_, Option<ViewportPreview>> {
        self.preview.borrow()
    }

    pub fn update(self: &Rc<Self>, delta: f64, is_visible: bool, is_stale: bool) {
        let edited = self.selection.edited().filter(|_| is_visible);
        if is_stale {
            self.preview.take();
            self.simulate(edited.as_deref());
        }
        let recording = self.recording.borrow().clone();
        let Some((edited, recording)) = edited.zip(recording).filter(|_| self.show.is_pressed())
        else {
            return self.stop();
        };
        let length = duration(&recording);
        let played = if self.play.is_pressed() { delta } else { 0.0 };
        self.time.set((self.time.get().clamp(0.0, length) + played) % (length + TICK));
        let tick = ((self.time.get() / TICK).round() as usize).min(recording.frames.len() - 1);
        let mut preview = self.preview.borrow_mut();
        if preview.as_ref().is_some_and(|preview| preview.tick() == tick) {
            return;
        }
        *preview = ViewportPreview::at(tick, preview.take(), &edited, &recording);
        let (time, state) = (tick as f64 * TICK, recording.frames[tick].fight.state());
        let attack = self.attack_id(&edited).unwrap_or_default();
        let (seconds, ticks) = (number(time, 3), number(time * tick_rate(), 0));
        let readout = format!("{attack} at {seconds} s, tick {ticks}: {}", state.name());
        self.readout.clone().set_text(&readout);
        self.chart.clone().bind_mut().set_cursor(Some(time));
    }

    fn attack_id<'a>(&self, edited: &'a EditedFighter) -> Option<&'a str> {
        let (_, index, _) = self.selection.selected_attack(edited)?;
        Some(&edited.def().attack(index).id)
    }

    fn stop(&self) {
        if self.show.is_pressed() || self.preview.take().is_some() {
            self.preview.take();
            self.show.clone().set_pressed(false);
            self.play.clone().set_pressed(false);
            self.chart.clone().bind_mut().set_cursor(None);
            self.selection.mark_changed();
        }
    }

    fn seek(&self, time: f64) {
        self.time.set(time);
        self.play.clone().set_pressed(false);
        self.show.clone().set_pressed(true);
    }

    fn take_key(&self, event: &Gd<InputEvent>) {
        for (action, step) in [("ui_left", -1.0), ("ui_right", 1.0)] {
            if event.is_action_pressed_ex(action).allow_echo(true).done() {
                self.seek(self.time.get() + step * TICK.max(tick_rate().recip()));
                self.chart.clone().accept_event();
            }
        }
    }

    fn show_distance(&self, pixels: f64, view: View) {
        let mut slider = self.distance.clone();
        slider.set_block_signals(true);
        slider.set_suffix(if view.is_3d() { "m" } else { "px" });
        slider.set_step(if view.is_3d() { 0.1 } else { 1.0 });
        slider.set_max(MAX_DISTANCE / view.unit());
        slider.set_value(pixels / view.unit());
        slider.set_block_signals(false);
    }

    fn simulate(self: &Rc<Self>, edited: Option<&EditedFighter>) {
        // Stop when another node is selected, because the preview would hide it from the designer.
        let fighter = edited.map(|it| it.fighter.id());
        let selection = selected_nodes().first().map(Gd::instance_id);
        let [last_fighter, last_selection] = self.focus.replace([fighter, selection]);
        if fighter != last_fighter || (selection.is_some() && selection != last_selection) {
            self.stop();
        }
        let recording = edited.and_then(|edited| {
            let picked = self.selection.selected_attack(edited)?;
            let distance = self.chosen.get().filter(|(it, _)| *it == picked).map(|(_, it)| it);
            let profile = project_options(&edited.fighter).unwrap_or_default().profile;
            let model = fighter_model::of(&edited.fighter, &Origin::of(&edited.fighter)?)?.model;
            AttackPreview::of(model, profile, picked, distance)
        });
        let name = edited.and_then(|edited| self.attack_id(edited));
        self.readout.clone().set_text(&match (name, &recording) {
            _ if edited.is_none_or(EditedFighter::has_no_phase) => String::new(),
            (None, _) => "Add an attack to preview it.".to_owned(),
            (Some(name), None) => format!("{name} never begins like this."),
            (Some(name), Some(_)) => format!("Drag along the bottom bar to see {name}."),
        });
        if let (Some(recording), Some(edited)) = (&recording, edited) {
            self.show_distance(recording.distance, edited.view());
        }
        let this = Rc::downgrade(self);
        self.chart.clone().bind_mut().show_model(Model {
            length: recording.as_ref().map_or(1.0, duration),
            rows: vec![Row {
                bars: recording.as_ref().map(state_bars).unwrap_or_default(),
                ..Row::default()
            }],
            on_scrub: Some(Rc::new(move |time| _ = this.upgrade().inspect(|this| this.seek(time)))),
            ..Model::default()
        });
        self.recording.replace(recording.map(Rc::new));
    }
}

fn duration(recording: &AttackPreview) -> f64 {
    (recording.frames.len() - 1) as f64 * TICK
}

/// A bar for each state that the fighter goes through, as long as that state lasts.
fn state_bars(recording: &AttackPreview) -> Vec<Bar> {
    let mut start = 0.0;
    let stretch = |run: &[bosskit_lab::PreviewFrame]| {
        let (state, time) = (run[0].fight.state(), run.len() as f64 * TICK);
        let (from, name) = (start, state.name());
        start += time;
        match [State::Windup, State::Active, State::Recover].iter().position(|it| *it == state) {
            Some(beat) => beat_bar(beat, from, time),
            None => Bar::new(Span::new(from, start), Tone::Plain, vec![name.into()], name.into()),
        }
    };
    recording.frames.chunk_by(|a, b| a.fight.state() == b.fight.state()).map(stretch).collect()
}
