//! Targeting: whom a fighter goes for, and when it switches.

use crate::fight::context::Context;
use crate::spec::Targeting;
use crate::world::ReceiverId;

/// The body sizes by which a rival must be nearer than the current target to take over, so that two
/// players at the same distance do not make the fighter dither.
const SWITCH_MARGIN: f64 = 0.5;

/// A member of the fighter's target group.
#[derive(Clone, Copy, Debug)]
pub struct PossibleTarget {
    /// Who it is.
    pub id: ReceiverId,
    /// The pixels between it and the fighter.
    pub distance: f64,
    /// Whether the fighter could notice it. One that is too far or is hidden comes last.
    pub is_noticeable: bool,
}

/// Whoever the fighter would go for. Scripts are told of it only while the fighter has aggro.
#[derive(Clone, Debug, Default)]
pub struct Target {
    id: Option<ReceiverId>,
    /// A script set the target, so it is hunted at any distance and stays until it is lost.
    is_assigned: bool,
    /// The target that the last event told of.
    announced: Option<ReceiverId>,
}

impl Target {
    pub fn id(&self) -> Option<ReceiverId> {
        self.id
    }

    pub fn is_assigned(&self) -> bool {
        self.is_assigned
    }

    /// The target, if the fighter is after it.
    pub fn hunted(&self, has_aggro: bool) -> Option<ReceiverId> {
        self.id.filter(|_| self.is_assigned || has_aggro)
    }

    pub fn set(&mut self, id: Option<ReceiverId>, is_assigned: bool) {
        (self.id, self.is_assigned) = (id, is_assigned && id.is_some());
    }

    /// Whether listeners have yet to hear of `hunted`.
    pub fn is_news(&self, hunted: Option<ReceiverId>) -> bool {
        self.announced != hunted
    }

    /// Notes that listeners know of `hunted`, and returns whether that is news to them.
    pub fn announce(&mut self, hunted: Option<ReceiverId>) -> bool {
        std::mem::replace(&mut self.announced, hunted) != hunted
    }

    /// Makes the next tick announce a target as the first tick did. An assigned target is kept.
    pub fn reset(&mut self) {
        (self.id, self.announced) = (self.id.filter(|_| self.is_assigned), None);
    }

    /// The `named` target, or else the nearest of the `group`, with a preference for the one that is
    /// `hunted`. A tie goes to the first.
    pub fn choose<G: IntoIterator<Item = PossibleTarget>>(
        cx: &Context,
        hunted: Option<ReceiverId>,
        named: Option<ReceiverId>,
        group: impl FnOnce() -> G,
    ) -> Option<ReceiverId> {
        let loyalty = match cx.traits.targeting {
            Targeting::Nearest => SWITCH_MARGIN * cx.size(),
            Targeting::Sticky => f64::INFINITY,
        };
        let score =
            |it: &PossibleTarget| it.distance - if hunted == Some(it.id) { loyalty } else { 0.0 };
        let order = |a: &PossibleTarget, b: &PossibleTarget| {
            b.is_noticeable.cmp(&a.is_noticeable).then(score(a).total_cmp(&score(b)))
        };
        named.or_else(|| Some(group().into_iter().min_by(order)?.id))
    }
}
