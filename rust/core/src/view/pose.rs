//! What the fighter should look like now. A rig that shows each pose needs no memory of the fight.

use glam::DVec2;
use smol_str::SmolStr;

use crate::definition::{Beats, Clip, Direction, Phase, Timeline};
use crate::fight::action::{Activity, Leg, Swing};
use crate::fight::body::Course;
use crate::fight::{Fight, State};
use crate::math::time::progress;
use crate::spec::{ClipFacts, Tint};

/// The radians a second at which a 3D body turns to its facing. An instant turn would look like a cut.
const BODY_TURN_SPEED: f64 = 14.0;

/// Which of a fighter's parts are on their collision layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    /// All of them.
    #[default]
    Solid,
    /// Only its hurtboxes. A body that passes through walls would push others through them.
    Unsolid,
    /// None.
    Gone,
}

/// A clip to show, and where in it to be.
#[derive(Clone, Debug, PartialEq)]
pub struct ClipState {
    /// The clip's full name in the rig.
    pub clip: SmolStr,
    /// The name of the clip that this is a direction of, or else the same.
    pub group: SmolStr,
    /// It differs from one attack or shift to the next, so that a repeated clip restarts.
    pub play_count: u64,
    /// Where in the clip to be, from 0 to 1. `None` plays it at its own speed.
    pub progress: Option<f64>,
    /// Where in the clip its attack ends, from 0 to 1. The rest of it is never played.
    pub end: f64,
    /// Whether the clip only fills time, as an idle or a walk does, and so waits for one that the game plays.
    pub ambient: bool,
    /// Seconds for one pass, and whether it loops.
    pass: (Option<f64>, bool),
    has_a_direction: bool,
}

impl ClipState {
    /// The same moment of another rig's `clip`.
    pub fn on(&self, clip: &ClipFacts) -> Self {
        let (group, pass) = (self.group.clone(), (clip.length, clip.looping));
        Self { clip: clip.path.clone(), group, pass, ..*self }
    }

    /// Where in the clip to be, from 0 to 1, when it has been on show for `seconds`.
    pub fn share_after(&self, seconds: f64) -> f64 {
        self.progress.unwrap_or_else(|| match self.pass {
            (Some(length), true) if length > 0.0 => seconds % length / length,
            (length, _) => length.map_or(0.0, |length| progress(seconds, length)),
        })
    }
}

/// How the fighter looks.
#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    /// The clip, if the rig has one for this moment.
    pub clip: Option<ClipState>,
    /// How the clip shows the fighter's facing, if it has directions.
    pub direction: Option<Direction>,
    /// How many activities have been cancelled. While this stays the same, a clip runs to its end.
    pub cancel_count: u64,
    /// How often the fight has been reset. A reset leaves nothing of the last life on the rig.
    pub resets: u64,
    /// Multiplies the authored colour.
    pub tint: Tint,
    /// The same without the telegraph.
    pub tint_at_rest: Tint,
    /// Multiplies the authored scale.
    pub squash: DVec2,
    /// Pixels by which the art is drawn above the body.
    pub lift: f64,
    /// How far the fighter has vanished, from 0 to 1. The tint has faded by as much.
    pub concealment: f64,
}

impl Fight {
    /// The phase whose form is on show. A shift shows the new one.
    pub fn shown_phase(&self) -> &Phase {
        match &self.state.activity {
            Activity::Shift(shift) => self.config.def.phase(shift.to),
            _ => self.phase(),
        }
    }

    /// Whether a 2D drawing of the fighter faces left.
    pub fn faces_left(&self) -> bool {
        self.state.body.facing.is_left
    }

    /// The most radians that a 3D body turns towards its facing in `delta` seconds. While it strikes
    /// there is no limit, so that its hitboxes are where the telegraph said.
    pub fn most_body_turn(&self, delta: f64) -> f64 {
        if self.is_striking() { f64::MAX } else { BODY_TURN_SPEED * delta }
    }

    /// The pixels from the floor up to the fighter's origin.
    pub fn height_over_floor(&self) -> f64 {
        self.state.body.altitude.height.max(0.0) - self.body().heights.min
    }

    /// What others can collide with now.
    pub fn presence(&self, corpse_collides: bool) -> Presence {
        match self.state.body.safe_position {
            _ if self.is_concealed() || (self.state() == State::Dead && !corpse_collides) => {
                Presence::Gone
            }
            Some(_) => Presence::Unsolid,
            None => Presence::Solid,
        }
    }

    /// How far the current windup has come, from 0 to 1. It is 0 outside a windup.
    pub fn windup_progress(&self) -> f64 {
        let swing = self.state.activity.swing().filter(|swing| swing.state() == State::Windup);
        swing.map_or(0.0, |swing| swing.playhead.progress_through(0, 0))
    }

    /// How much of its intro the fighter has played, from 0 to 1. With no intro that is 1.
    pub fn intro_progress(&self) -> f64 {
        match &self.state.activity {
            Activity::Pause(pause) if pause.state() == State::Intro => {
                progress(pause.elapsed, pause.timeline.length())
            }
            _ => (self.state.rhythm.introduced || self.config.def.intro.is_none()).into(),
        }
    }

    /// The seconds of each beat of the attack under way, without its waits. A hold adds to its beat.
    pub fn beat_times(&self) -> Option<Beats<f64>> {
        self.state.activity.swing().map(Swing::beat_times)
    }

    /// The seconds since the attack under way began, or 0.
    pub fn attack_time(&self) -> f64 {
        self.state
            .activity
            .swing()
            .map_or(0.0, |it| it.playhead.progress_through(0, 2) * it.playhead.end_of(2) + it.held)
    }

    /// What to show now. The telegraph builds through the windup and peaks at the strike.
    pub fn pose(&self) -> Pose {
        self.pose_facing(self.facing())
    }

    /// The same, with directional clips for a fighter that is seen facing along `facing` on the screen.
    pub fn pose_facing(&self, facing: DVec2) -> Pose {
        let mut clip = self.clip();
        let directions = &self.shown_phase().directions;
        let turning = clip.as_ref().filter(|it| !it.has_a_direction);
        let direction = turning.and_then(|it| directions.pick(&it.clip, facing)).cloned();
        if let Some((clip, direction)) = clip.as_mut().zip(direction.as_ref()) {
            clip.clip.clone_from(&direction.clip);
        }
        let (phase, telegraph) = (self.phase(), self.windup_progress());
        let concealment = self.state.activity.relocation().map_or(0.0, |it| it.concealment());
        let concealment = if self.is_hidden() { 1.0 } else { concealment };
        let fade = Tint::ONE.with_w(1.0 - concealment as f32);
        Pose {
            clip,
            direction,
            cancel_count: self.state.counts.cancelled,
            resets: self.state.counts.resets,
            tint: phase.spec.tint
                * Tint::ONE.lerp(phase.spec.telegraph_color, telegraph as f32)
                * fade,
            tint_at_rest: phase.spec.tint * fade,
            concealment,
            lift: self.state.body.altitude.drawn(self.config.def.plane),
            squash: DVec2::ONE.lerp(phase.spec.telegraph_scale, telegraph),
        }
    }

    /// The value of an animation condition, if the fight owns one of that name: a state's is true
    /// while in that state, and a phase's from that phase on. A fighter on its rounds walks as in `chase`.
    pub fn condition(&self, name: &str) -> Option<bool> {
        let for_phase = || {
            let phase =
                self.config.def.phases().iter().find(|phase| phase.spec.display_name == name)?;
            Some(phase.slot <= self.phase().slot)
        };
        let is_walking = matches!(self.state.activity.course(), Some(Course::Steer { .. }));
        let shown = if is_walking { State::Chase } else { self.state() };
        State::named(name).map(|state| state == shown).or_else(for_phase)
    }

    fn clip(&self) -> Option<ClipState> {
        let phase = self.shown_phase();
        let idle = || phase.idle_clip.as_ref().map(ambient);
        match &self.state.activity {
            Activity::Free { .. } if self.state.phases.growl.is_some() => {
                phase.growl_clip.as_ref().map(ambient)
            }
            Activity::Free { course: Course::Still, .. } => idle(),
            Activity::Free { .. } if self.state.body.walking.is_waiting_in_line() => idle(),
            Activity::Free { course: Course::Disengage { .. }, .. }
                if self.context().speed() == 0.0 || self.state.body.walking.is_at_ledge =>
            {
                idle()
            }
            Activity::Free { .. } => {
                let [rise, fall] = phase.jump_clips.each_ref().map(Option::as_ref);
                let in_the_air = self
                    .state
                    .body
                    .jump
                    .and_then(|it| if it.climb > 0.0 { rise } else { fall.or(rise) });
                let own = || self.context().gait?.clip.as_ref();
                in_the_air.or_else(own).or(phase.walk_clip.as_ref()).map(ambient)
            }
            Activity::Attack(swing) => self.swing_clip(swing).or_else(idle),
            Activity::Pause(pause) => {
                self.timeline_clip(&pause.timeline, pause.elapsed).or_else(idle)
            }
            Activity::Relocate(relocation) => {
                let [leaving, under_way, arriving] = &phase.relocation_clips;
                let edge = match relocation.leg {
                    Leg::Leave => leaving.as_ref(),
                    Leg::Arrive => arriving.as_ref(),
                    _ => None,
                };
                let edge = edge.map(|clip| {
                    self.timed(clip, Some(progress(relocation.elapsed, relocation.duration)))
                });
                let attack = || self.swing_clip(relocation.swing.as_ref()?);
                edge.or_else(attack).or_else(|| under_way.as_ref().map(ambient)).or_else(idle)
            }
            Activity::Shift(shift) => {
                let clip = self.config.def.phase(shift.to).shift_clip.as_ref();
                let progress = progress(shift.elapsed, shift.duration);
                clip.map(|clip| self.timed(clip, Some(progress))).or_else(idle)
            }
            Activity::Dead => phase.death_clip.as_ref().map(|clip| self.timed(clip, None)),
        }
    }

    /// A beat with no clip holds the last frame of the one before it.
    fn swing_clip(&self, swing: &Swing) -> Option<ClipState> {
        let (attack, playhead) = (&swing.attack, swing.shown_playhead());
        let now = playhead.authored_time(&attack.times);
        if let Some(chain) = &attack.chain {
            let end = progress(attack.times.iter().sum(), chain.length());
            return self
                .timeline_clip(chain, now)
                .map(|it| ClipState { end: if chain.0.len() == 1 { end } else { 1.0 }, ..it });
        }
        let clips = attack.clips[..=playhead.beat as usize].iter().enumerate();
        let (beat, clip) = clips.rev().find_map(|(beat, clip)| Some((beat, clip.as_ref()?)))?;
        // A clip that spans beats keeps to the timeline, however a phase scales each of them.
        let (first, last) = attack.beats_sharing_clip(beat);
        let (start, length) =
            (attack.times[..first].iter().sum::<f64>(), attack.times[first..=last].iter().sum());
        let is_shared = first < last && length > 0.0;
        Some(self.timed(
            clip,
            Some(if is_shared {
                progress(now - start, length)
            } else {
                playhead.progress_through(first, last)
            }),
        ))
    }

    fn timeline_clip(&self, timeline: &Timeline, time: f64) -> Option<ClipState> {
        timeline.at(time).map(|(clip, progress)| self.timed(clip, Some(progress)))
    }

    fn timed(&self, clip: &Clip, progress: Option<f64>) -> ClipState {
        let play_count = self.state.counts.started;
        ClipState { play_count, progress, ambient: false, ..ambient(clip) }
    }
}

fn ambient(clip: &Clip) -> ClipState {
    let pass = (clip.length, clip.looping);
    ClipState {
        clip: clip.path.clone(),
        group: clip.path.clone(),
        play_count: 0,
        progress: None,
        end: 1.0,
        ambient: true,
        pass,
        has_a_direction: clip.has_a_direction,
    }
}
