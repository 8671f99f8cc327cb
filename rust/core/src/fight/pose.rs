//! What the fighter should look like now. A rig that shows each pose needs no memory of the fight,
//! so there is no exit on which it could forget to undo something.

use glam::DVec2;
use smol_str::SmolStr;

use super::approach::Gait;
use super::relocation::Leg;
use super::state::Activity;
use super::swing::Swing;
use super::{Fight, State};
use crate::definition::{Beats, Clip, Timeline};
use crate::math::time::progress;
use crate::spec::{ClipFacts, Tint};

/// One showing of a clip.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
    /// The clip's full name in the rig.
    pub clip: SmolStr,
    /// Differs from one attack or shift to the next, so that a repeated clip restarts.
    pub take: u64,
    /// Where in the clip to be, from 0 to 1. `None` plays it at its own speed.
    pub progress: Option<f64>,
    /// Whether it only fills time, and so waits for a clip that the game plays.
    pub ambient: bool,
    /// Seconds for one pass, and whether it loops.
    pass: (Option<f64>, bool),
}

impl Cue {
    /// The same moment of another rig's `clip`.
    pub fn on(&self, clip: &ClipFacts) -> Self {
        Self { clip: clip.path.clone(), pass: (clip.length, clip.looping), ..*self }
    }

    /// Where in the clip to be, from 0 to 1, when it has been on show for `seconds`.
    pub fn share_after(&self, seconds: f64) -> f64 {
        self.progress.unwrap_or_else(|| match self.pass {
            (Some(length), true) if length > 0.0 => seconds % length / length,
            (length, _) => length.map_or(0.0, |length| progress(seconds, length)),
        })
    }
}

/// The fighter's whole look.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// The clip, if the rig has one for this moment.
    pub cue: Option<Cue>,
    /// Goes up each time an activity is cut short. While it does not, a clip runs to its end.
    pub cuts: u64,
    /// Goes up with each fresh start, which leaves nothing of the last life on the rig.
    pub resets: u64,
    /// Multiplies the authored colour.
    pub tint: Tint,
    /// Multiplies the authored scale.
    pub squash: DVec2,
    /// Pixels by which the art is drawn above the body.
    pub lift: f64,
    /// From 0 in plain sight to 1 out of it. The tint has faded by as much.
    pub concealment: f64,
}

impl Fight {
    /// How far the current windup has come, from 0 to 1. It is 0 outside a windup.
    pub fn windup_progress(&self) -> f64 {
        let swing = self.state.activity.swing().filter(|swing| swing.state() == State::Windup);
        swing.map_or(0.0, |swing| swing.progress_through(0, 0))
    }

    /// The seconds of each beat of the attack under way.
    pub fn beat_times(&self) -> Option<Beats<f64>> {
        self.state.activity.swing().map(Swing::times)
    }

    /// The seconds since the attack under way began, or 0.
    pub fn attack_time(&self) -> f64 {
        self.state.activity.swing().map_or(0.0, |it| it.progress_through(0, 2) * it.end_of(2))
    }

    /// What to show now. The telegraph builds through the windup and peaks at the strike.
    pub fn pose(&self) -> Pose {
        let (phase, telegraph) = (self.phase(), self.windup_progress());
        let concealment = match &self.state.activity {
            Activity::Relocate(journey) => journey.concealment(),
            _ => 0.0,
        };
        let fade = Tint::ONE.with_w(1.0 - concealment as f32);
        Pose {
            cue: self.cue(),
            cuts: self.state.cuts,
            resets: self.state.resets,
            tint: phase.tint * Tint::ONE.lerp(phase.telegraph_color, telegraph as f32) * fade,
            concealment,
            lift: self.drawn_altitude(),
            squash: DVec2::ONE.lerp(phase.telegraph_scale, telegraph),
        }
    }

    /// The value of an animation condition, if the fight owns one of that name: a state's is true
    /// while in that state, and a phase's from that phase on.
    pub fn condition(&self, name: &str) -> Option<bool> {
        let for_phase = || {
            let phase = self.def.phases().iter().find(|phase| phase.name == name)?;
            Some(phase.slot <= self.phase().slot)
        };
        State::named(name).map(|state| state == self.state()).or_else(for_phase)
    }

    fn cue(&self) -> Option<Cue> {
        let phase = self.shown_phase();
        let idle = || phase.idle_clip.as_ref().map(ambient);
        match &self.state.activity {
            Activity::Roam { .. } if self.state.phases.growl.is_some() => {
                phase.growl_clip.as_ref().map(ambient)
            }
            Activity::Roam { gait: Gait::Still, .. } => idle(),
            Activity::Roam { gait: Gait::Disengage { .. }, .. }
                if self.speed() == 0.0 || self.state.approach.is_at_ledge =>
            {
                idle()
            }
            Activity::Roam { .. } => phase.walk_clip.as_ref().map(ambient),
            Activity::Attack(swing) => self.swing_cue(swing).or_else(idle),
            Activity::Pause(pause) => {
                self.timeline_cue(&pause.timeline, pause.elapsed).or_else(idle)
            }
            Activity::Relocate(journey) => {
                let [leaving, under_way, arriving] = &phase.relocation.clips;
                let edge = match journey.leg {
                    Leg::Leave => leaving.as_ref(),
                    Leg::Arrive => arriving.as_ref(),
                    _ => None,
                };
                let edge = edge.map(|clip| {
                    self.timed(clip, Some(progress(journey.elapsed, journey.duration)))
                });
                let attack = || self.swing_cue(journey.swing.as_ref()?);
                edge.or_else(attack).or_else(|| under_way.as_ref().map(ambient)).or_else(idle)
            }
            Activity::Shift(shift) => {
                let clip = self.def.phase(shift.to).shift_clip.as_ref();
                let progress = progress(shift.elapsed, shift.duration);
                clip.map(|clip| self.timed(clip, Some(progress))).or_else(idle)
            }
            Activity::Dead => phase.death_clip.as_ref().map(|clip| self.timed(clip, None)),
        }
    }

    /// A beat with no clip holds the last frame of the one before it.
    fn swing_cue(&self, swing: &Swing) -> Option<Cue> {
        if let Some(chain) = &swing.attack.chain {
            return self.timeline_cue(chain, swing.authored_time());
        }
        let clips = swing.attack.clips[..=swing.beat()].iter().enumerate();
        let (beat, clip) = clips.rev().find_map(|(beat, clip)| Some((beat, clip.as_ref()?)))?;
        let (first, last) = swing.attack.beats_sharing_clip(beat);
        Some(self.timed(clip, Some(swing.progress_through(first, last))))
    }

    fn timeline_cue(&self, timeline: &Timeline, time: f64) -> Option<Cue> {
        timeline.at(time).map(|(clip, progress)| self.timed(clip, Some(progress)))
    }

    fn timed(&self, clip: &Clip, progress: Option<f64>) -> Cue {
        Cue { take: self.state.takes, progress, ambient: false, ..ambient(clip) }
    }
}

fn ambient(clip: &Clip) -> Cue {
    Cue {
        clip: clip.path.clone(),
        take: 0,
        progress: None,
        ambient: true,
        pass: (clip.length, clip.looping),
    }
}
