//! A rig's playback speed, which is its `speed_scale` or the product of its TimeScale nodes.

use std::rc::Rc;

use godot::prelude::*;

use crate::engine::convert::sname;
use crate::engine::node_ref::KeptNode;

/// A rig that is slower than this counts as paused. An attack timed at such a speed would go on for
/// minutes after the pause.
const MIN_SPEED: f64 = 0.05;

/// Properties of one node whose product is a clip's speed.
#[derive(Clone)]
pub struct Speed {
    node: Rc<KeptNode<Node>>,
    factors: Vec<StringName>,
}

impl PartialEq for Speed {
    fn eq(&self, other: &Self) -> bool {
        self.node.borrow() == other.node.borrow() && self.factors == other.factors
    }
}

impl Speed {
    pub fn new(node: &Gd<Node>, factors: Vec<StringName>) -> Self {
        Self { node: Rc::new(KeptNode::of(node)), factors }
    }

    /// The speed of an AnimationPlayer or an animated sprite.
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
        Some(self.get().abs()).filter(|it| it.is_finite() && *it >= MIN_SPEED).unwrap_or(1.0)
    }

    /// Calls `play` with the speed, which is positive. A paused or reversed rig is set to normal
    /// speed during the call, because a stretched clip must keep in step with its beat.
    pub fn forwards(&self, play: impl FnOnce(f64)) {
        let (mut speed, mut overridden) = (1.0, Vec::new());
        for factor in &self.factors {
            let value = self.read(factor);
            if value.is_finite() && value >= MIN_SPEED {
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
        self.node.borrow().and_then(|node| node.get(factor).try_to_relaxed().ok()).unwrap_or(1.0)
    }

    fn write(&self, factor: &StringName, value: f64) {
        if let Some(mut node) = self.node.get() {
            node.set(factor, &value.to_variant());
        }
    }
}
