//! Follows the core's cues on any kind of clip source, and makes room for the game's own clips.

use bosskit_core::fight::{Cue, Pose};

use super::ClipSource;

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

    /// Hands the rig back as it was found.
    fn release(&mut self) {}
}

pub struct Animator {
    pub source: ClipSource,
    pub playback: Box<dyn Playback>,
    shown: Option<Cue>,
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

    /// Jumps to `pose`, whose clip has `played` for so many seconds.
    pub fn resume(&mut self, pose: &Pose, played: f64) {
        self.playback.rewind();
        if let Some(cue) = &pose.cue {
            self.playback.resume(cue, cue.share_after(played));
        }
        (self.shown, self.cuts, self.resets) = (pose.cue.clone(), pose.cuts, pose.resets);
        (self.age, self.played) = (played, played);
    }

    /// Brings the rig to `pose`, `delta` seconds after the last call.
    pub fn show(&mut self, pose: &Pose, delta: f64) {
        let was_reset = std::mem::replace(&mut self.resets, pose.resets) != pose.resets;
        if was_reset {
            self.playback.rewind();
        }
        let interloper = self.playback.interloper().filter(|_| !was_reset);
        let Some(cue) = &pose.cue else {
            if self.shown.take().is_some() && interloper.is_none() {
                self.playback.halt();
            }
            return self.playback.run(delta);
        };
        let reached = self.shown.as_ref().and_then(|shown| shown.progress);
        let was_cut = pose.cuts != self.cuts;
        let continues = !was_cut
            && self.shown.as_ref().is_some_and(|shown| {
                (&shown.clip, shown.take) == (&cue.clip, cue.take) && shown.progress <= cue.progress
            });
        let is_final = !cue.ambient && cue.progress.is_none();
        let mut from = reached.unwrap_or(0.0);
        let is_dying = is_final && self.age < DEATH_GRACE;
        self.age = if continues { self.age + delta } else { 0.0 };
        self.played = if continues { self.played + delta } else { delta };
        match (continues, interloper) {
            (true, _) if is_dying && self.playback.has_strayed() => {
                self.playback.abandon();
                self.playback.enter(cue, Entrance::Cut, 0.0);
            }
            (true, None) => {}
            (true, Some(Interloper::Over)) if !is_final => {
                from = cue.progress.unwrap_or(0.0);
                self.playback.enter(cue, Entrance::Cut, from);
            }
            (true, Some(_)) => return self.playback.run(delta),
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
                self.playback.enter(cue, entrance, from);
            }
        }
        match cue.progress {
            Some(to) => self.playback.scrub(from, to, delta),
            None => self.playback.run(delta),
        }
        (self.shown, self.cuts) = (Some(cue.clone()), pose.cuts);
    }
}
