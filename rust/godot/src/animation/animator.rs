//! Plays the core's clips on any kind of rig, and yields to clips that the game plays.

use bosskit_core::view::{ClipState, Locomotion, Pose};

use super::handover::HandTo;
use super::{ClipSource, Unseen};

/// Seconds after death in which the death clip overrides the game's clips. A script that plays a
/// hurt clip for every hit also plays one for the killing hit.
const DEATH_GRACE: f64 = 0.1;

/// The most seconds by which a clip that nobody can see falls behind.
const MAX_LAG: f64 = 0.5;

/// How a clip takes over from the previous one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transition {
    /// At once.
    Cut,
    /// Through the rig's transitions, but jumping to the clip if they would take any time.
    TravelOrCut,
    /// Through the rig's transitions, however long they take.
    Travel,
}

/// The state of a clip that the game has played in place of the fighter's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameClip {
    Playing,
    Looping,
    Finished,
}

/// The playback controls of one kind of rig. Any call may run game code, through signals or method
/// tracks. Positions in a clip are shares of its length, from 0 to 1.
pub trait Playback {
    /// Whether the rig's node still exists, and is in the scene tree.
    fn is_in_tree(&self) -> bool;
    /// Starts a clip at position `from`. That clip is the "entered" one below.
    fn enter(&mut self, clip_state: &ClipState, transition: Transition, from: f64);

    /// Puts a clip at position `at`, as if it had been playing all along.
    fn resume(&mut self, clip_state: &ClipState, at: f64) {
        self.enter(clip_state, Transition::Cut, 0.0);
        self.scrub(0.0, at, 0.0);
    }

    /// Plays the entered clip between two positions, over `delta` seconds of the fight.
    fn scrub(&mut self, from: f64, to: f64, delta: f64);

    /// The loops per second of a clip at its own speed, or `None` if it stays at its end by itself.
    fn loop_rate(&self, clip_state: &ClipState) -> Option<f64>;

    /// Makes the entered clip finish when it is scrubbed to its end, even though it loops.
    fn play_once(&mut self);

    /// Lets whatever is playing run for `delta` seconds.
    fn run(&mut self, delta: f64);

    /// Holds the entered clip where it is.
    fn pause(&mut self);

    /// The clip that the game has played in place of the entered one, if any.
    fn game_clip(&self) -> Option<GameClip> {
        None
    }

    /// Whether the rig shows anything but the entered clip, for whatever reason.
    fn shows_another_clip(&self) -> bool {
        self.game_clip().is_some()
    }

    /// Whether the rig shows the entered clip, and that changes nothing but art that is off screen. The
    /// fight scrubs a clip that `is_timed`. With `is_due`, the rig does not go by its last answer.
    fn may_lag(&mut self, _unseen: Unseen, _is_timed: bool, _is_due: bool) -> bool {
        false
    }

    /// Cleans up after the current clip, which is about to be cut short.
    fn cancel_clip(&mut self) {}

    /// Undoes what any clip has done.
    fn rewind(&mut self) {}

    /// Freezes or thaws a rig that keeps its own time.
    fn set_frozen(&mut self, _frozen: bool) {}

    /// Sets each advance condition for which `value` returns `Some`.
    fn set_conditions(&mut self, _value: &dyn Fn(&str) -> Option<bool>) {}

    /// Tells the rig's blend spaces how the fighter moves.
    fn set_locomotion(&mut self, _locomotion: &dyn Fn() -> Locomotion) {}

    /// Supplies the callback that applies the fighter's look before the rig signals the game.
    fn set_look_callback(&mut self, _hand_to: &dyn Fn() -> HandTo) {}

    /// Restores the rig's authored settings.
    fn release(&mut self) {}
}

pub struct Animator {
    pub source: ClipSource,
    pub playback: Box<dyn Playback>,
    shown: Option<ClipState>,
    /// Whether `shown` is a looping death clip, which is scrubbed so that it plays only once.
    plays_once: bool,
    /// Seconds since `shown` began.
    age: f64,
    /// Seconds for which the clip has played.
    played: f64,
    /// Seconds of those that the rig has yet to be advanced by. A timed clip catches up by its progress.
    lag: f64,
    cancel_count: u64,
    resets: u64,
    frozen: bool,
}

impl Animator {
    pub fn new(source: ClipSource, pose: &Pose) -> Self {
        let Pose { cancel_count, resets, .. } = *pose;
        Self {
            playback: source.playback(),
            source,
            shown: None,
            plays_once: false,
            age: 0.0,
            played: 0.0,
            lag: 0.0,
            cancel_count,
            resets,
            frozen: false,
        }
    }

    /// Freezes or thaws the rig for a hit-stop. Freezing is repeated, as the clip may have changed.
    pub fn set_frozen(&mut self, frozen: bool) {
        if std::mem::replace(&mut self.frozen, frozen) || frozen {
            self.playback.set_frozen(frozen);
        }
    }

    pub fn played(&self) -> f64 {
        self.played
    }

    /// Whether a clip would stop short of its end if the fighter slept.
    pub fn is_playing_out(&self) -> bool {
        self.plays_once
            && self.shown.as_ref().is_some_and(|clip_state| clip_state.progress < Some(1.0))
    }

    /// Jumps to `pose`, whose clip has been playing for `played` seconds.
    pub fn resume(&mut self, pose: &Pose, played: f64) {
        self.playback.rewind();
        (self.shown, self.cancel_count, self.resets) = (None, pose.cancel_count, pose.resets);
        (self.age, self.played, self.lag) = (played, played, 0.0);
        let Some(clip_state) = &pose.clip else { return };
        let once = self.single_pass(clip_state, played);
        let clip_state = once.as_ref().unwrap_or(clip_state);
        self.playback.resume(clip_state, clip_state.share_after(played));
        (self.shown, self.plays_once) = (Some(clip_state.clone()), once.is_some());
        if self.plays_once {
            self.playback.play_once();
        }
    }

    /// For a looping death clip, the state that plays it once, advanced by `delta` seconds.
    fn single_pass(&self, clip_state: &ClipState, delta: f64) -> Option<ClipState> {
        if !is_death_clip(clip_state) {
            return None;
        }
        let shown = self.shown.as_ref().filter(|shown| is_same_playthrough(shown, clip_state));
        let reached =
            shown.map_or(Some(0.0), |shown| shown.progress.filter(|_| self.plays_once))?;
        let step =
            if reached < 1.0 { self.playback.loop_rate(clip_state)?.abs() * delta } else { 0.0 };
        let mut once = clip_state.clone();
        once.progress = Some((reached + step.max(0.0)).min(1.0));
        Some(once)
    }

    fn enter(&mut self, clip_state: &ClipState, transition: Transition, from: f64) {
        self.playback.enter(clip_state, transition, from);
        if self.plays_once {
            self.playback.play_once();
        }
    }

    /// Whether `pose` only goes on with the last one, and does not end its clip.
    pub fn shows(&self, pose: &Pose) -> bool {
        let goes_on = |(shown, wanted): (&ClipState, &ClipState)| {
            shown.clip == wanted.clip
                && is_same_playthrough(shown, wanted)
                && shown.progress <= wanted.progress
                && (wanted.progress < Some(1.0) || wanted.progress == shown.progress)
        };
        self.shown.as_ref().zip(pose.clip.as_ref()).is_some_and(goes_on)
            && (pose.cancel_count, pose.resets) == (self.cancel_count, self.resets)
    }

    /// If nobody can tell, this leaves `delta` seconds of the clip to a later call, and returns true.
    pub fn postpone(&mut self, delta: f64, unseen: Unseen) -> bool {
        let is_timed =
            self.shown.as_ref().is_some_and(|it| it.progress.is_some()) && !self.plays_once;
        let may_lag = self.lag + delta <= MAX_LAG
            && (is_timed || self.is_ambient())
            && self.playback.may_lag(unseen, is_timed, self.lag == 0.0);
        if may_lag {
            self.age += delta;
            self.played += delta;
            self.lag += delta;
        }
        may_lag
    }

    /// Whether its idle or walk clip is on show, so that all that it has to do is to [run](Self::run).
    pub fn only_fills_time(&self) -> bool {
        self.is_ambient() && self.playback.is_in_tree() && self.playback.game_clip().is_none()
    }

    pub fn run(&mut self, delta: f64) {
        self.age += delta;
        self.played += delta;
        self.playback.run(delta + std::mem::take(&mut self.lag));
    }

    pub fn is_lagging(&self) -> bool {
        self.lag > 0.0
    }

    fn starts_to_lag(&mut self, unseen: Option<Unseen>, is_timed: bool) -> bool {
        unseen.is_some_and(|it| self.playback.may_lag(it, is_timed, true))
    }

    fn is_ambient(&self) -> bool {
        self.shown.as_ref().is_some_and(|it| it.ambient)
    }

    /// Brings the rig to `pose`, `delta` seconds after the last call.
    pub fn show(&mut self, pose: &Pose, delta: f64, unseen: Option<Unseen>) {
        // The next clip may not key all that this one does, so this one catches up first.
        let lag = std::mem::take(&mut self.lag);
        if lag > 0.0 && self.is_ambient() && !self.playback.shows_another_clip() {
            self.playback.run(lag);
        }
        let was_reset = std::mem::replace(&mut self.resets, pose.resets) != pose.resets;
        if was_reset {
            self.playback.rewind();
            self.shown = None;
        }
        let game_clip = self.playback.game_clip().filter(|_| !was_reset);
        let reached = self.shown.as_ref().and_then(|shown| shown.progress);
        let end = self.shown.as_ref().map_or(1.0, |shown| shown.end);
        let was_cut = pose.cancel_count != self.cancel_count;
        let Some(clip_state) = &pose.clip else {
            if (self.shown.take().is_some() || was_reset) && game_clip.is_none() {
                if let Some(from) = reached.filter(|_| !was_cut) {
                    self.playback.scrub(from, end, 0.0);
                }
                // An `animation_finished` handler may have started one of the game's clips.
                if self.playback.game_clip().is_none() {
                    self.playback.pause();
                }
            }
            return self.playback.run(delta);
        };
        let (is_death_clip, once) =
            (is_death_clip(clip_state), self.single_pass(clip_state, delta));
        self.plays_once = once.is_some();
        let clip_state = once.as_ref().unwrap_or(clip_state);
        let continues = !was_cut
            && self.shown.as_ref().is_some_and(|shown| {
                is_same_playthrough(shown, clip_state) && shown.progress <= clip_state.progress
            });
        let mut from = reached.unwrap_or(0.0);
        let is_dying = is_death_clip && self.age < DEATH_GRACE;
        self.age = if continues { self.age + delta } else { 0.0 };
        self.played = if continues { self.played + delta } else { delta };
        match (continues, game_clip) {
            (true, _) if is_dying && self.playback.shows_another_clip() => {
                self.playback.cancel_clip();
                from = 0.0;
                self.enter(clip_state, Transition::Cut, from);
            }
            // The fighter has turned, and another direction of the clip goes on from the same moment.
            (true, None) if self.shown.as_ref().is_some_and(|it| it.clip != clip_state.clip) => {
                let at = reached.unwrap_or_else(|| clip_state.share_after(self.played - delta));
                self.playback.resume(clip_state, at);
            }
            (true, None) => {}
            (true, Some(GameClip::Finished)) if !is_death_clip => {
                from = clip_state.progress.unwrap_or(0.0);
                self.enter(clip_state, Transition::Cut, from);
            }
            (true, Some(_)) => {
                // The game's clip has replaced the death clip permanently.
                if self.plays_once {
                    self.shown = Some(clip_state.clone());
                }
                return self.playback.run(delta);
            }
            (false, Some(GameClip::Playing)) if clip_state.ambient => {
                return self.playback.run(delta);
            }
            (false, _) => {
                let transition = match clip_state.ambient {
                    _ if was_cut => Transition::Cut,
                    true => Transition::Travel,
                    false => Transition::TravelOrCut,
                };
                if transition == Transition::Cut || game_clip.is_some() {
                    self.playback.cancel_clip();
                } else if reached.is_some() {
                    // The beat ended between two ticks, so play the clip's last keys first.
                    self.playback.scrub(from, end, 0.0);
                }
                from = 0.0;
                self.enter(clip_state, transition, from);
            }
        }
        match clip_state.progress {
            Some(to)
                if !continues
                    && to < 1.0
                    && !self.plays_once
                    && self.starts_to_lag(unseen, true) =>
            {
                let mut behind = clip_state.clone();
                (behind.progress, self.lag) = (Some(from), delta);
                (self.shown, self.cancel_count) = (Some(behind), pose.cancel_count);
                return;
            }
            Some(to) => self.playback.scrub(from, to, delta),
            None if clip_state.ambient && self.starts_to_lag(unseen, false) => self.lag = delta,
            None => self.playback.run(delta),
        }
        (self.shown, self.cancel_count) = (Some(clip_state.clone()), pose.cancel_count);
    }
}

/// Whether this is the death clip, which nothing follows.
fn is_death_clip(clip_state: &ClipState) -> bool {
    !clip_state.ambient && clip_state.progress.is_none()
}

fn is_same_playthrough(one: &ClipState, other: &ClipState) -> bool {
    (&one.group, one.play_count) == (&other.group, other.play_count)
}
