//! A compiled phase. An overlay is folded onto the phase before it, so a fight sees only one sort.

use std::collections::BTreeMap;
use std::sync::Arc;

use smol_str::SmolStr;

use super::attack::Attack;
use super::condition::Condition;
use super::directions::Directions;
use super::gait::Gait;
use super::rule::{Meter, Rule};
use super::timeline::{Clip, Segment, Timeline};
use crate::math::Extent;
use crate::spec::{AttackIndex, HitboxFacts, PhaseSpec, Selector};

/// What starts a phase, apart from a request.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Health at or below this share of the maximum.
    pub health_ratio: Option<f64>,
    /// This many seconds in the phase before it.
    pub after_time: Option<f64>,
    /// This turning true in the phase before it.
    pub condition: Condition,
}

/// A phase that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Phase {
    /// Its position in the designer's list.
    pub slot: usize,
    /// The slot that its attacks come from: its own, unless it is an overlay. Going from one
    /// moveset to another takes a phase shift.
    pub moveset: usize,
    /// What the designer authored, with each bad number replaced and any overlay applied. A field
    /// that needs no compiling is read from here.
    pub spec: PhaseSpec,
    /// What starts the phase.
    pub entry: Entry,
    /// The size of its form's body.
    pub body: Extent,
    /// How the fighter moves between attacks.
    pub gait: Gait,
    /// How it moves while it has no aggro.
    pub idle_gait: Option<Gait>,
    /// The directions of its form's clips.
    pub directions: Arc<Directions>,
    /// The attacks to pick from.
    pub attacks: Vec<AttackIndex>,
    /// The timelines that run throughout: those of the phases beneath an overlay, and then its own.
    pub effects: Vec<Arc<Attack>>,
    /// The fighter's meters. Every phase has the same ones, in the same order.
    pub meters: Arc<[Meter]>,
    /// The rules in force, in the order in which they fire: the fighter's, those of the phases beneath
    /// an overlay, its own, and those of its fatigue and its knockdown.
    pub rules: Arc<[Rule]>,
    /// The hitboxes of its form, for the effects that scripts run.
    pub(crate) hitboxes: BTreeMap<SmolStr, HitboxFacts>,
    /// The start, the middle and the end of a punish window.
    pub(crate) punish: [Segment; 3],
    /// The clips of a relocation: leaving, under way and arriving.
    pub relocation_clips: [Option<Clip>; 3],
    /// The clip for standing.
    pub idle_clip: Option<Clip>,
    /// The clip for walking.
    pub walk_clip: Option<Clip>,
    /// The clips for the rise of a jump and for its fall.
    pub jump_clips: [Option<Clip>; 2],
    /// The clip of the shift into the phase.
    pub shift_clip: Option<Clip>,
    /// The clip that plays once on entering an overlay.
    pub growl_clip: Option<Clip>,
    /// The clip that is stretched over a stagger.
    pub stagger_clip: Option<Clip>,
    /// The clip that plays on death.
    pub death_clip: Option<Clip>,
}

impl Phase {
    /// Whether `attack` can run in this phase as an ordinary swing.
    pub fn swings(&self, attack: AttackIndex) -> bool {
        self.attacks.contains(&attack) || self.spec.opening_attack == Some(attack)
    }

    /// The attacks that its rules ask for.
    pub fn rule_attacks(&self) -> impl Iterator<Item = AttackIndex> {
        self.rules.iter().filter_map(|rule| rule.attack)
    }

    /// The clips of a whole punish window. A rule may bring a `punish_time` of its own, and a `clip` to
    /// loop for all of that.
    pub fn punish_window(&self, punish_time: Option<f64>, clip: Option<&Clip>) -> Timeline {
        if let Some((length, clip)) = punish_time.zip(clip) {
            return Timeline(vec![Segment { clip: Some(clip.clone()), length, repeats: true }]);
        }
        let [start, mut middle, end] = self.punish.clone();
        if let Some(length) = punish_time {
            middle = Segment { length, repeats: true, ..middle };
        }
        Timeline([start, middle, end].into_iter().filter(|it| it.length > 0.0).collect())
    }

    /// Whether the phase picks its attacks by gems.
    pub fn uses_gems(&self) -> bool {
        self.spec.rhythm.selector == Selector::Gems && !self.attacks.is_empty()
    }

    /// The radians a second at which the fighter turns, unless it turns at once.
    pub fn turn_speed(&self) -> Option<f64> {
        Some(self.spec.rhythm.turn_speed.to_radians()).filter(|speed| *speed > 0.0)
    }
}
