//! The `BosskitHealthBar` control.

use godot::classes::notify::ControlNotification as Notification;
use godot::classes::progress_bar::FillMode;
use godot::classes::{IProgressBar, ProgressBar};
use godot::prelude::*;

use super::encounter::BosskitEncounter;
use crate::engine::in_editor;
use crate::engine::node_ref::NodeRef;
use crate::runtime::driver_of;

/// The share of the bar that the trail shrinks by in a second.
const TRAIL_SPEED: f64 = 0.3;

/// A progress bar that shows a boss's health, with a line where each phase starts.
///
/// It can also show one of the boss's meters, or the health of a whole [BosskitEncounter].
///
/// Set [member boss_path], and style the bar like any ProgressBar. Lost health lingers as a trail.
#[derive(GodotClass)]
#[class(tool, base = ProgressBar)]
pub struct BosskitHealthBar {
    /// The boss, enemy or encounter to follow. The path is looked up on each frame, so the node may be
    /// added later.
    #[export(node_path = ("Boss", "Boss3D", "BosskitEnemy", "BosskitEnemy3D", "BosskitEncounter"))]
    boss_path: NodePath,

    /// The id of a [BosskitMeter] of the boss to show in place of its health.
    #[export]
    meter: StringName,

    /// The colour of the lines where phases start.
    #[export]
    mark_color: Color,

    /// The width of the lines where phases start.
    #[export(range = (0.0, 16.0, 0.5, or_greater, suffix = "px"))]
    mark_width: f64,

    /// The colour of health that was just lost.
    #[export]
    trail_color: Color,

    /// The colour drawn over the health while the boss is invulnerable.
    #[export]
    invulnerable_color: Color,

    /// Whether the bar fills up from empty during the boss's intro.
    #[export]
    fills_in_intro: bool,

    /// The boss, enemy or encounter being followed, or null. Setting it overrides [member boss_path].
    #[var(get, set)]
    boss: PhantomVar<Option<Gd<Node>>>,

    assigned: Option<NodeRef<Node>>,
    /// The last mistake that was logged.
    problem: Option<String>,
    overlay: Overlay,
    base: Base<ProgressBar>,
}

/// What the bar has to show of the node that it follows.
#[derive(Clone, Default)]
struct Reading {
    /// The value, and the most that it can be.
    values: [f64; 2],
    marks: PackedFloat64Array,
    invulnerable: bool,
    is_filling: bool,
}

/// What is drawn over the bar. Positions are shares of its length.
#[derive(Clone, Default, PartialEq)]
struct Overlay {
    marks: PackedFloat64Array,
    trail: f64,
    invulnerable: bool,
}

#[godot_api]
impl IProgressBar for BosskitHealthBar {
    fn init(base: Base<ProgressBar>) -> Self {
        let mut bar = base.to_init_gd();
        bar.set_show_percentage(false);
        bar.set_step(0.0);
        bar.set_value(100.0);
        Self {
            boss_path: NodePath::default(),
            meter: StringName::default(),
            problem: None,
            mark_color: Color::WHITE,
            mark_width: 2.0,
            trail_color: Color::from_rgba(1.0, 1.0, 1.0, 0.6),
            invulnerable_color: Color::from_rgba(1.0, 1.0, 1.0, 0.45),
            fills_in_intro: false,
            boss: PhantomVar::default(),
            assigned: None,
            overlay: Overlay::default(),
            base,
        }
    }

    // Notifications, because a script's `_process` or `_draw` would replace those here.
    fn on_notification(&mut self, what: Notification) {
        match what {
            Notification::READY => self.base_mut().set_process_internal(true),
            Notification::INTERNAL_PROCESS => self.follow(),
            Notification::DRAW => self.draw_overlay(),
            _ => {}
        }
    }
}

#[godot_api]
impl BosskitHealthBar {
    /// Returns the positions of the lines where phases start, as fractions of the bar's length.
    #[func]
    fn get_marks(&self) -> PackedFloat64Array {
        self.overlay.marks.clone()
    }

    #[func]
    fn get_boss(&self) -> Option<Gd<Node>> {
        let at_path = || {
            self.base().is_inside_tree().then(|| self.base().try_get_node_as(&self.boss_path))?
        };
        self.assigned.and_then(NodeRef::get).or_else(at_path)
    }

    #[func]
    fn set_boss(&mut self, value: Option<Gd<Node>>) {
        self.assigned = value.as_ref().map(NodeRef::new);
    }

    fn follow(&mut self) {
        let (mut overlay, mut is_filling) = (self.overlay.clone(), false);
        let reading = self.get_boss().and_then(|it| self.read(it));
        let problem = reading.clone().and_then(Result::err);
        if let Some(problem) = problem.as_ref().filter(|_| problem != self.problem && !in_editor())
        {
            godot_warn!("{}: `meter` shows nothing, because {problem}.", self.base().get_name());
        }
        self.problem = problem;
        if let Some(Ok(reading)) = reading {
            let [health, max_health] = reading.values;
            (overlay.marks, overlay.invulnerable, is_filling) =
                (reading.marks, reading.invulnerable, reading.is_filling);
            // In the editor these would be saved with the scene.
            let shown = (self.base().get_value(), self.base().get_max());
            if !in_editor() && shown != (health, max_health) {
                // Deferred, because a handler of `value_changed` may free the bar.
                self.base_mut().call_deferred("set_max", vslice![max_health]);
                self.base_mut().call_deferred("set_value", vslice![health]);
            }
        }
        let shrunk = overlay.trail - TRAIL_SPEED * self.base().get_process_delta_time();
        overlay.trail = if is_filling { 0.0 } else { shrunk.max(self.base().get_as_ratio()) };
        if std::mem::replace(&mut self.overlay, overlay.clone()) != overlay {
            self.base_mut().queue_redraw();
        }
    }

    /// What to show of `node`, if it is a fighter or an encounter.
    fn read(&self, node: Gd<Node>) -> Option<Result<Reading, String>> {
        let plain = |values| Reading { values, ..Reading::default() };
        if let Ok(encounter) = node.clone().try_cast::<BosskitEncounter>() {
            let health = (!in_editor()).then(|| BosskitEncounter::driver_of(&encounter).health());
            let health = health.filter(|[_, most]| *most > 0.0)?;
            return Some(
                self.meter
                    .is_empty()
                    .then(|| plain(health))
                    .ok_or("an encounter has no meters".into()),
            );
        }
        let driver = driver_of(node)?;
        driver.refresh();
        let fight = driver.fight();
        if !self.meter.is_empty() {
            let meter = fight.get_meter(&self.meter.to_string()).map_err(|why| why.to_string());
            return Some(meter.map(|it| plain([it.value, it.max_value])));
        }
        let share = if self.fills_in_intro { fight.intro_progress() } else { 1.0 };
        Some(Ok(Reading {
            values: [fight.health() * share, fight.definition().traits.max_health],
            marks: fight.definition().thresholds().collect(),
            invulnerable: fight.is_invulnerable(),
            is_filling: share < 1.0,
        }))
    }

    fn draw_overlay(&mut self) {
        let (Overlay { marks, trail, invulnerable }, health) =
            (self.overlay.clone(), self.base().get_as_ratio());
        let mut parts = vec![(self.stretch(health, trail.max(health)), self.trail_color)];
        if invulnerable {
            parts.push((self.stretch(0.0, health), self.invulnerable_color));
        }
        for mark in marks.as_slice() {
            let line = self.stretch(*mark, *mark);
            let half = self.mark_width as real / 2.0;
            let (across, along) = if line.size.x == 0.0 { (half, 0.0) } else { (0.0, half) };
            parts.push((line.grow_individual(across, along, across, along), self.mark_color));
        }
        for (rect, color) in parts {
            self.base_mut().draw_rect(rect, color);
        }
    }

    /// The part of the bar between two shares of its length, whichever way it fills.
    fn stretch(&self, from: f64, to: f64) -> Rect2 {
        let (size, mode) = (self.base().get_size(), self.base().get_fill_mode());
        let vertical = matches!(mode, FillMode::TOP_TO_BOTTOM | FillMode::BOTTOM_TO_TOP);
        let reversed = matches!(mode, FillMode::END_TO_BEGIN | FillMode::BOTTOM_TO_TOP)
            != (!vertical && self.base().is_layout_rtl());
        let (start, length) = (if reversed { 1.0 - to } else { from } as real, (to - from) as real);
        if vertical {
            Rect2::from_components(0.0, start * size.y, size.x, length * size.y)
        } else {
            Rect2::from_components(start * size.x, 0.0, length * size.x, size.y)
        }
    }
}
