//! Follows the core's cues on any kind of clip source, and makes room for the game's own clips.

use bosskit_core::fight::{Cue, Pose};

use super::ClipSource;
use super::handover::HandTo;

/// Seconds after death in which the game's own clips give way to the death clip. A script that
/// plays a hurt clip for every hit does so for the last one too.
const DEATH_GRACE: f64 = 0.1;

/// How a clip takes over from the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entrance {
    /// At once.
    Cut,
    /// Through the rig's transitions, as far as they take no time.
    OnTime,
    /// Through the rig's transitions, in their own time.
    AtLeisure,
}

/// A clip that the game played in place of ours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interloper {
    Playing,
    Looping,
    Over,
}

/// What each kind of rig has to do. Any of it may run game code, through signals or method tracks.
pub trait Playback {
    /// Starts `cue`'s clip, `from` that far through it.
    fn enter(&mut self, cue: &Cue, entrance: Entrance, from: f64);

    /// Puts `cue`'s clip `at` that share of its length, as if it had been playing all along.
    fn resume(&mut self, cue: &Cue, at: f64) {
        self.enter(cue, Entrance::Cut, 0.0);
        self.scrub(0.0, at, 0.0);
    }

    /// Moves the entered clip `from` one share of its length `to` another, in `delta` seconds.
    fn scrub(&mut self, from: f64, to: f64, delta: f64);

    /// The passes that `cue`'s clip makes in a second at its own speed, if it loops.
    fn loop_rate(&self, cue: &Cue) -> Option<f64>;

    /// Has the entered clip, which loops, finish when it is scrubbed to its end.
    fn play_once(&mut self);

    /// Lets whatever is playing run for `delta` seconds.
    fn run(&mut self, delta: f64);

    /// Holds the entered clip where it is.
    fn halt(&mut self);

    /// Whether the game has replaced the entered clip.
    fn interloper(&self) -> Option<Interloper> {
        None
    }

    /// Whether the rig shows anything but the entered clip, for whatever reason.
    fn has_strayed(&self) -> bool {
        self.interloper().is_some()
    }

    /// Undoes what the clip on show, which is about to be cut short, would leave half done.
    fn abandon(&mut self) {}

    /// Undoes what any clip has done.
    fn rewind(&mut self) {}

    /// Freezes or thaws a rig that keeps its own time.
    fn set_frozen(&mut self, _frozen: bool) {}

    /// Sets the conditions for which `value` has an answer.
    fn set_conditions(&mut self, _value: &dyn Fn(&str) -> Option<bool>) {}

    /// Takes a way to lay the look over what its clips key, if it tells the game things meanwhile.
    fn hand_over_with(&mut self, _hand_to: &dyn Fn() -> HandTo) {}

    /// Hands the rig back as it was found.
    fn release(&mut self) {}
}

pub struct Animator {
    pub source: ClipSource,
    pub playback: Box<dyn Playback>,
    shown: Option<Cue>,
    /// Whether that is a death clip that loops, and so is stretched to its own length to play once.
    plays_once: bool,
    /// Seconds since the cue on show began.
    age: f64,
    /// Seconds for which its clip has run.
    played: f64,
    cuts: u64,
    resets: u64,
    frozen: bool,
}

impl Animator {
    pub fn new(source: ClipSource, pose: &Pose) -> Self {
        let Pose { cuts, resets, .. } = *pose;
        Self {
            playback: source.playback(),
            source,
            shown: None,
            plays_once: false,
            age: 0.0,
            played: 0.0,
            cuts,
            resets,
            frozen: false,
        }
    }

    /// Freezes or thaws the rig for a hit-stop. A frozen one is told again, as its clip may be new.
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
        self.plays_once && self.shown.as_ref().is_some_and(|cue| cue.progress < Some(1.0))
    }

    /// Jumps to `pose`, whose clip has `played` for so many seconds.
    pub fn resume(&mut self, pose: &Pose, played: f64) {
        self.playback.rewind();
        (self.shown, self.cuts, self.resets) = (None, pose.cuts, pose.resets);
        (self.age, self.played) = (played, played);
        let Some(cue) = &pose.cue else { return };
        let once = self.single_pass(cue, played);
        let cue = once.as_ref().unwrap_or(cue);
        self.playback.resume(cue, cue.share_after(played));
        (self.shown, self.plays_once) = (Some(cue.clone()), once.is_some());
        if self.plays_once {
            self.playback.play_once();
        }
    }

    /// If `cue` is for a death clip that loops: the cue for one pass of it, `delta` seconds on.
    fn single_pass(&self, cue: &Cue, delta: f64) -> Option<Cue> {
        if !is_final(cue) {
            return None;
        }
        let shown = self.shown.as_ref().filter(|shown| is_same_showing(shown, cue));
        let reached =
            shown.map_or(Some(0.0), |shown| shown.progress.filter(|_| self.plays_once))?;
        let step = if reached < 1.0 { self.playback.loop_rate(cue)?.abs() * delta } else { 0.0 };
        let mut once = cue.clone();
        once.progress = Some((reached + step.max(0.0)).min(1.0));
        Some(once)
    }

    fn enter(&mut self, cue: &Cue, entrance: Entrance, from: f64) {
        self.playback.enter(cue, entrance, from);
        if self.plays_once {
            self.playback.play_once();
        }
    }

    /// Brings the rig to `pose`, `delta` seconds after the last call.
    pub fn show(&mut self, pose: &Pose, delta: f64) {
        let was_reset = std::mem::replace(&mut self.resets, pose.resets) != pose.resets;
        if was_reset {
            self.playback.rewind();
            self.shown = None;
        }
        let interloper = self.playback.interloper().filter(|_| !was_reset);
        let reached = self.shown.as_ref().and_then(|shown| shown.progress);
        let was_cut = pose.cuts != self.cuts;
        let Some(cue) = &pose.cue else {
            if (self.shown.take().is_some() || was_reset) && interloper.is_none() {
                if let Some(from) = reached.filter(|_| !was_cut) {
                    self.playback.scrub(from, 1.0, 0.0);
                }
                // A handler of the clip's end may have played one of the game's.
                if self.playback.interloper().is_none() {
                    self.playback.halt();
                }
            }
            return self.playback.run(delta);
        };
        let (is_final, once) = (is_final(cue), self.single_pass(cue, delta));
        self.plays_once = once.is_some();
        let cue = once.as_ref().unwrap_or(cue);
        let continues = !was_cut
            && self
                .shown
                .as_ref()
                .is_some_and(|shown| is_same_showing(shown, cue) && shown.progress <= cue.progress);
        let mut from = reached.unwrap_or(0.0);
        let is_dying = is_final && self.age < DEATH_GRACE;
        self.age = if continues { self.age + delta } else { 0.0 };
        self.played = if continues { self.played + delta } else { delta };
        match (continues, interloper) {
            (true, _) if is_dying && self.playback.has_strayed() => {
                self.playback.abandon();
                from = 0.0;
                self.enter(cue, Entrance::Cut, from);
            }
            (true, None) => {}
            (true, Some(Interloper::Over)) if !is_final => {
                from = cue.progress.unwrap_or(0.0);
                self.enter(cue, Entrance::Cut, from);
            }
            (true, Some(_)) => {
                // The game has put a clip of its own in place of the death clip, for good.
                if self.plays_once {
                    self.shown = Some(cue.clone());
                }
                return self.playback.run(delta);
            }
            (false, Some(Interloper::Playing)) if cue.ambient => return self.playback.run(delta),
            (false, _) => {
                let entrance = match cue.ambient {
                    _ if was_cut => Entrance::Cut,
                    true => Entrance::AtLeisure,
                    false => Entrance::OnTime,
                };
                if entrance == Entrance::Cut || interloper.is_some() {
                    self.playback.abandon();
                } else if reached.is_some() {
                    // The beat ended between two ticks; its clip still owes its last keys.
                    self.playback.scrub(from, 1.0, 0.0);
                }
                from = 0.0;
                self.enter(cue, entrance, from);
            }
        }
        match cue.progress {
            Some(to) => self.playback.scrub(from, to, delta),
            None => self.playback.run(delta),
        }
        (self.shown, self.cuts) = (Some(cue.clone()), pose.cuts);
    }
}

/// Whether nothing comes after it: it is the death clip.
fn is_final(cue: &Cue) -> bool {
    !cue.ambient && cue.progress.is_none()
}

fn is_same_showing(one: &Cue, other: &Cue) -> bool {
    (&one.clip, one.take) == (&other.clip, other.take)
}
