//! The numbers by which a rig plays faster or slower: `speed_scale`, and each TimeScale node's scale.

use godot::prelude::*;

use crate::engine::convert::sname;
use crate::engine::node_ref::NodeRef;

/// A rig that is slower than this has been paused. An attack that took its length from such a speed
/// would go on for minutes after the pause.
const SLOWEST: f64 = 0.05;

/// Properties of one node whose product is a clip's speed.
#[derive(Clone, PartialEq)]
pub struct Speed {
    node: NodeRef<Node>,
    factors: Vec<StringName>,
}

impl Speed {
    pub fn new(node: &Gd<Node>, factors: Vec<StringName>) -> Self {
        Self { node: NodeRef::new(node), factors }
    }

    /// That of an AnimationPlayer or an animated sprite.
    pub fn of(node: &Gd<Node>) -> Self {
        Self::new(node, vec![sname!("speed_scale").clone()])
    }

    pub fn is_fixed(&self) -> bool {
        self.factors.is_empty()
    }

    pub fn get(&self) -> f64 {
        self.factors.iter().map(|factor| self.read(factor)).product()
    }

    /// The speed by which the rules time a clip.
    pub fn for_timing(&self) -> f64 {
        Some(self.get().abs()).filter(|it| it.is_finite() && *it >= SLOWEST).unwrap_or(1.0)
    }

    /// Runs `play` with the speed, which is positive. A rig that is paused or reversed has its usual
    /// speed meanwhile, as a stretched clip keeps step with its beat whatever happens.
    pub fn forwards(&self, play: impl FnOnce(f64)) {
        let (mut speed, mut overridden) = (1.0, Vec::new());
        for factor in &self.factors {
            let value = self.read(factor);
            if value.is_finite() && value >= SLOWEST {
                speed *= value;
            } else {
                self.write(factor, 1.0);
                overridden.push((factor, value));
            }
        }
        play(speed);
        for (factor, value) in overridden.into_iter().filter(|(it, _)| self.read(it) == 1.0) {
            self.write(factor, value);
        }
    }

    fn read(&self, factor: &StringName) -> f64 {
        self.node.get().and_then(|node| node.get(factor).try_to_relaxed().ok()).unwrap_or(1.0)
    }

    fn write(&self, factor: &StringName, value: f64) {
        if let Some(mut node) = self.node.get() {
            node.set(factor, &value.to_variant());
        }
    }
}
