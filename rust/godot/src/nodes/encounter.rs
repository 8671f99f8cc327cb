//! The `BosskitEncounter` node.

use std::rc::Rc;

use bosskit_core::encounter::Stage;
use godot::classes::notify::NodeNotification;
use godot::global::Error;
use godot::prelude::*;
use once_cell::unsync::OnceCell;

use crate::engine::in_editor;
use crate::runtime::encounter::{EncounterDriver, Settings};

/// A whole room's fight, in 2D or 3D: a trigger, one or more bosses and enemies, and later waves.
///
/// Put the fighters below it, and later ones below [BosskitWave] children. Until it starts they notice nobody
/// and take no hits. Connect doors, music and the camera to its signals.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BosskitEncounter {
    /// An area that starts the encounter when the fighters' target enters it. If empty, see [member auto_start].
    #[export(node_path = ("Area2D", "Area3D"))]
    trigger_path: NodePath,

    /// Whether an encounter with no trigger starts at once, and again after a reset. If off, it waits for
    /// [method start].
    #[export]
    #[init(val = true)]
    auto_start: bool,

    /// Whether the fighters that have entered have one pool of health, the sum of their own, and fall together.
    #[export]
    shared_health: bool,

    /// More fighters, which are elsewhere in the scene, such as below a node that sorts by y.
    #[export]
    fighter_paths: Array<NodePath>,

    /// The seed for `random` in the conditions of its waves. At 0 each attempt gets a new seed.
    #[export]
    random_seed: i64,

    driver: OnceCell<Rc<EncounterDriver>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BosskitEncounter {
    // Notifications, because a script's `_ready` would replace the one here.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::CHILD_ORDER_CHANGED if in_editor() => {
                self.base_mut().update_configuration_warnings()
            }
            _ if in_editor() => {}
            NodeNotification::ENTER_TREE => self.notify_driver(|driver, _| driver.enter_tree()),
            NodeNotification::READY => self.notify_driver(|driver, _| driver.begin()),
            NodeNotification::PREDELETE if self.driver.get().is_some() => {
                self.notify_driver(EncounterDriver::before_deletion)
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.driver().problems().iter().map(GString::from).collect()
    }
}

#[godot_api]
impl BosskitEncounter {
    /// The encounter started. Shut the doors and start the music here.
    #[signal]
    fn started();
    /// The [BosskitWave] child at `index` entered. The first of them is 0.
    #[signal]
    fn wave_started(index: i64);
    /// Every fighter of every wave has fallen, and so has every fighter that they summoned. Emitted once.
    #[signal]
    fn cleared();
    /// [method reset] put the room back as it was. Open the doors here.
    #[signal]
    fn was_reset();
    /// [method load_state] replaced the whole encounter, without the signals that led to that state. Set the
    /// doors by [method is_running].
    #[signal]
    fn state_loaded();
    /// A reset or a load replaced a fighter that your game had freed. The new one has the connections that were
    /// made in the editor, but none that your code made from outside it.
    #[signal]
    fn fighter_respawned(fighter: Gd<Node>);

    /// Starts the encounter, unless it has started already.
    #[func(gd_self)]
    fn start(this: Gd<Self>) {
        Self::driver_of(&this).start();
    }

    /// Puts each fighter back where it began, with full health, and frees every summon. The encounter then waits
    /// for its trigger again. Safe to call from any callback.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        Self::driver_of(&this).reset();
    }

    /// Returns the whole room as versioned JSON: the waves, the fighters and their summons. Store the text unchanged.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> GString {
        Self::driver_of(&this).save_state().as_str().into()
    }

    /// Resumes the room that [method save_state] returned, and emits [signal state_loaded]. If the text is damaged
    /// or belongs to another encounter, logs an error, changes nothing and returns the error.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, text: GString) -> Error {
        Self::driver_of(&this).load_state(&text.to_string())
    }

    /// Returns whether the encounter has started, and is not cleared.
    #[func]
    fn is_running(&self) -> bool {
        self.driver().stage() == Stage::Running
    }

    /// Returns whether the encounter is cleared.
    #[func]
    fn is_cleared(&self) -> bool {
        self.driver().stage() == Stage::Cleared
    }

    /// Returns the index of the last wave that has entered, or -1 before the first.
    #[func]
    fn get_wave_index(&self) -> i64 {
        self.driver().waves_entered() as i64 - 1
    }

    /// Returns the fighters that have entered and are alive, without their summons.
    #[func]
    fn get_fighters(&self) -> Array<Gd<Node>> {
        self.driver().fighters().into_iter().collect()
    }

    /// Returns the health of all its fighters together, those of later waves included.
    #[func]
    fn get_health(&self) -> f64 {
        self.driver().health()[0]
    }

    /// Returns the most that [method get_health] can be.
    #[func]
    fn get_max_health(&self) -> f64 {
        self.driver().health()[1]
    }

    /// Returns the encounter's configuration warnings, as the editor shows them.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.get_configuration_warnings()
    }
}

impl BosskitEncounter {
    /// The driver, with nothing borrowed, so that game code may call back in.
    pub(super) fn driver_of(this: &Gd<Self>) -> Rc<EncounterDriver> {
        this.bind().driver().clone()
    }

    fn driver(&self) -> &Rc<EncounterDriver> {
        self.driver.get_or_init(|| {
            let this = self.to_gd();
            EncounterDriver::new(&this.clone().upcast(), move || this.bind().settings())
        })
    }

    fn settings(&self) -> Settings {
        Settings {
            shared_health: self.shared_health,
            auto_start: self.auto_start,
            random_seed: self.random_seed,
            trigger_path: self.trigger_path.clone(),
            fighter_paths: self.fighter_paths.clone(),
        }
    }

    fn notify_driver(&mut self, act: impl FnOnce(&EncounterDriver, &mut Node)) {
        let driver = self.driver().clone();
        act(&driver, &mut self.base_mut());
    }
}
