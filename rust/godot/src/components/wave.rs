//! The `BosskitWave` node.

use bosskit_core::encounter::Wave;
use godot::prelude::*;

const NO_ENCOUNTER: &str = "Move it: it is not a child of a BosskitEncounter, so it does nothing.";

/// Fighters that enter a [BosskitEncounter] later. Add it as a child of the encounter, with the fighters below it.
///
/// Until the wave enters, the nodes below it are hidden and disabled. Waves enter in the order of the scene
/// tree: each once all the fighters before it have fallen, or once its [member only_if] holds.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct BosskitWave {
    /// A condition that brings the wave in while earlier fighters still stand, such as `health < 0.5` or
    /// `allies <= 1`.
    #[export]
    #[var(set)]
    only_if: GString,

    /// The time from when the wave is due until it enters.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    delay: f64,

    /// More fighters of this wave, which are elsewhere in the scene, such as below a node that sorts by y.
    #[export]
    pub fighter_paths: Array<NodePath>,

    pub wave: Wave,
    pub problems: Vec<String>,
    base: Base<Node>,
}

#[godot_api]
impl INode for BosskitWave {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_loose = !self.base().get_parent().is_some_and(|it| it.is_class("BosskitEncounter"));
        self.problems
            .iter()
            .map(String::as_str)
            .chain(is_loose.then_some(NO_ENCOUNTER))
            .map(GString::from)
            .collect()
    }
}

#[godot_api]
impl BosskitWave {
    #[func]
    fn set_only_if(&mut self, value: GString) {
        self.only_if = value;
        self.compile();
    }

    #[func]
    fn set_delay(&mut self, value: f64) {
        self.delay = value;
        self.compile();
    }

    fn compile(&mut self) {
        let (wave, faults) = Wave::compile(&self.only_if.to_string(), self.delay);
        (self.wave, self.problems) = (wave, faults.iter().map(ToString::to_string).collect());
        self.base_mut().update_configuration_warnings();
    }
}
