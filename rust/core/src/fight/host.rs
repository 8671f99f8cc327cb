//! What [`step`](super::step) needs from whatever runs a fight: Godot, the lab or a test.

use std::ops::Deref;

use glam::DVec3;

use super::Fight;
use super::body::Motion;
use super::observation::Observation;
use super::scripts::SteeringScript;
use crate::crowd::{Crowd, Member};
use crate::damage::{Hit, Outcome};
use crate::spec::AttackIndex;
use crate::world::{ReceiverId, Route, World};

/// Game code has removed the fighter, which ends its tick.
#[derive(Clone, Copy, Debug)]
pub struct Removed;

/// The owner of a fight and its body.
///
/// A host lends the fight for one call at a time, so any other method may run game code that calls
/// back into the fight. A host with no scripts, crowd or navigation needs only the first seven methods.
pub trait Host {
    /// The fight, to read.
    fn fight(&self) -> impl Deref<Target = Fight>;

    /// Lends the fight. Afterwards the host collects its events, and acts on [`Event::Placed`](super::Event::Placed) at once.
    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R;

    /// The same, with the world around the fighter.
    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World));

    /// Where the fighter's origin is.
    fn position(&self) -> DVec3;

    /// The fighter's situation.
    fn observe(&self) -> Observation;

    /// Moves the body for `delta` seconds.
    fn move_body(&mut self, motion: Motion, delta: f64);

    /// Hands `hit` to its receiver.
    fn deliver(&mut self, hit: &Hit) -> Outcome;

    /// Lends the crowd that the fighter is a member of, if there is one.
    fn with_crowd<R>(&mut self, _act: impl FnOnce(&Fight, &mut Crowd, Member) -> R) -> Option<R> {
        None
    }

    /// Whether the fighter may [coast](Fight::coasts) when it is one of a large crowd.
    fn may_coast(&self) -> bool {
        false
    }

    /// The crowd's pixels in one of the fighter's. Fighters of different scales share one crowd.
    fn crowd_scale(&self) -> f64 {
        1.0
    }

    /// Whether the fighter's current target is still part of the game.
    fn is_target_live(&self) -> bool {
        true
    }

    /// The target that a script chooses, if one does.
    fn scripted_target(&mut self) -> Option<ReceiverId> {
        None
    }

    /// The target to go for when no script chooses. [`Fight::choose_target`] picks among several.
    fn default_target(&mut self) -> Option<ReceiverId> {
        None
    }

    /// The way to the fighter's [destination](Fight::destination). `None` means straight there.
    fn find_route(&mut self) -> Option<Route> {
        None
    }

    /// One of the fighter's [candidates](Fight::candidates), in place of the pick by weight.
    fn scripted_attack(&mut self, _seen: &Observation) -> Option<AttackIndex> {
        None
    }

    /// The velocity that a script makes of `velocity`.
    fn steer(&mut self, _script: SteeringScript, velocity: DVec3, _delta: f64) -> DVec3 {
        velocity
    }

    /// Holds the fighter's clips for a hit-stop, or lets them play again.
    fn set_frozen(&mut self, _is_frozen: bool) {}

    /// Shows the fighter's pose and marks, `delta` seconds after the last time, and sends its events.
    fn show(&mut self, _delta: f64) {}

    /// The same for a fighter that coasts, and so looks as it did but for its clip.
    fn show_coasting(&mut self, delta: f64) {
        self.show(delta);
    }

    /// Whether anyone listens to the meters. If not, what time does to them is not announced on each tick.
    fn watches_meters(&self) -> bool {
        true
    }

    /// Tells the fight which of its [summons](Fight::summons_mut) have died or gone.
    fn check_summons(&mut self) {}

    /// Tells the game of the events that the host has collected.
    fn send_events(&mut self) {}

    /// Whether the fighter is still part of the game.
    fn is_live(&self) -> bool {
        true
    }

    /// Whether game code may have run since the last call to [`resume`](Self::resume).
    fn may_have_run_game_code(&self) -> bool {
        true
    }

    /// Looks for the edits that are slow to find. It is called between attacks, which is soon enough.
    fn look_for_edits(&mut self) {}

    /// Returns whether game code has run since the last call, and takes in whatever it has edited.
    fn resume(&mut self) -> Result<bool, Removed> {
        Ok(false)
    }
}
