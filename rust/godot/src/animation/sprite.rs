//! Plays clips on an AnimatedSprite2D or AnimatedSprite3D. A stretched clip has its frames set and
//! its signals emitted manually. Any other clip plays by itself.

use bosskit_core::spec::ClipFacts;
use bosskit_core::view::ClipState;
use godot::classes::{AnimatedSprite2D, AnimatedSprite3D, SpriteFrames};
use godot::prelude::*;

use super::animator::{GameClip, Playback, Transition};
use crate::engine::convert::{name, sname, text};
use crate::engine::dimension::{Either, either};
use crate::engine::node_ref::{KeptNode, NodeRef};
use crate::engine::{Speed, Watch};

pub type AnimatedSprite = Either<AnimatedSprite2D, AnimatedSprite3D>;

impl AnimatedSprite {
    pub fn is_playing(&self) -> bool {
        either!(self, it => it.is_playing())
    }

    /// Shows one frame of `clip`, at that `share` of its length.
    pub fn show_frame(mut self, clip: &StringName, share: f64) {
        let Some(frames) = self.frames().filter(|it| it.has_animation(clip)) else { return };
        if self.is_playing() {
            self.pause();
        }
        if self.is_instance_valid() {
            either!(&mut self, it => it.set_animation(clip));
        }
        if self.is_instance_valid() {
            either!(&mut self, it => it.set_frame(frame_at(&frames, clip, share)));
        }
    }

    fn frames(&self) -> Option<Gd<SpriteFrames>> {
        either!(self, it => it.get_sprite_frames())
    }

    fn clip(&self) -> StringName {
        either!(self, it => it.get_animation())
    }

    fn pause(&mut self) {
        either!(self, it => it.pause());
    }
}

pub fn clips(sprite: &AnimatedSprite, watch: &mut Watch) -> Vec<ClipFacts> {
    watch.signal(&sprite.node(), "sprite_frames_changed");
    let Some(frames) = sprite.frames() else { return Vec::new() };
    watch.signal(&frames, "changed");
    let speed = watch.speed(Speed::of(&sprite.node()));
    let facts = |clip: StringName| {
        let length = Some(length(&frames, &clip) / speed).filter(|length| length.is_finite());
        ClipFacts { path: text(&clip), length, looping: frames.get_animation_loop(&clip) }
    };
    frames.get_animation_names().as_slice().iter().map(StringName::from).map(facts).collect()
}

/// The relative length of each frame.
fn durations(frames: &SpriteFrames, clip: &StringName) -> impl Iterator<Item = f64> {
    (0..frames.get_frame_count(clip))
        .map(move |frame| f64::from(frames.get_frame_duration(clip, frame)))
}

fn length(frames: &SpriteFrames, clip: &StringName) -> f64 {
    durations(frames, clip).sum::<f64>() / frames.get_animation_speed(clip)
}

fn frame_at(frames: &SpriteFrames, clip: &StringName, share: f64) -> i32 {
    let mut ahead = share * durations(frames, clip).sum::<f64>();
    let passed = durations(frames, clip).take_while(|duration| {
        ahead -= duration;
        ahead >= 0.0
    });
    (passed.count() as i32).min(frames.get_frame_count(clip) - 1).max(0)
}

pub struct SpritePlayback {
    sprite: KeptNode<AnimatedSprite>,
    entered: Option<StringName>,
    /// Whether the entered clip ends even though it loops.
    plays_once: bool,
    /// The speed that was passed to `play`, while a hit-stop has paused the sprite.
    frozen: Option<f32>,
}

impl SpritePlayback {
    pub fn new(sprite: NodeRef<AnimatedSprite>) -> Self {
        Self { sprite: KeptNode::new(sprite), entered: None, plays_once: false, frozen: None }
    }

    /// The sprite, unless a handler of its signals has freed it or given it another clip.
    fn sprite_on_clip(&self) -> Option<AnimatedSprite> {
        self.sprite.get().filter(|sprite| self.entered.as_ref() == Some(&sprite.clip()))
    }
}

impl Playback for SpritePlayback {
    fn is_in_tree(&self) -> bool {
        self.sprite.borrow().is_some_and(|it| it.is_inside_tree())
    }
    fn enter(&mut self, clip_state: &ClipState, _: Transition, from: f64) {
        let clip = name(&clip_state.clip);
        (self.entered, self.frozen) = (Some(clip.clone()), None);
        self.plays_once = false;
        let Some(sprite) = self.sprite.get() else { return };
        sprite.show_frame(&clip, from);
        if let Some(mut sprite) = self.sprite_on_clip().filter(|_| clip_state.progress.is_none()) {
            either!(&mut sprite, it => it.play_ex().name(&clip).done());
        }
    }

    fn resume(&mut self, clip_state: &ClipState, at: f64) {
        self.enter(clip_state, Transition::Cut, at);
    }

    /// Shows every frame on the way, because games use `frame_changed` for footsteps and sparks.
    fn scrub(&mut self, from: f64, to: f64, _: f64) {
        let Some(sprite) = self.sprite_on_clip() else { return };
        let clip = sprite.clip();
        let Some(frames) = sprite.frames().filter(|it| it.has_animation(&clip)) else { return };
        let (shown, last) = (either!(&sprite, it => it.get_frame()), frame_at(&frames, &clip, to));
        for frame in (shown + 1).min(last)..=last {
            let Some(mut sprite) = self.sprite_on_clip() else { return };
            either!(&mut sprite, it => it.set_frame(frame));
        }
        if let Some(mut sprite) = (from < 1.0 && to >= 1.0).then(|| self.sprite_on_clip()).flatten()
        {
            let loops = !self.plays_once && frames.get_animation_loop(&clip);
            let signal =
                if loops { sname!("animation_looped") } else { sname!("animation_finished") };
            sprite.emit_signal(signal, &[]);
        }
    }

    fn loop_rate(&self, clip_state: &ClipState) -> Option<f64> {
        let (sprite, clip) = (self.sprite.get()?, name(&clip_state.clip));
        let frames = sprite.frames().filter(|it| it.has_animation(&clip))?;
        let rate = || Speed::of(&sprite.node()).get() / length(&frames, &clip);
        frames.get_animation_loop(&clip).then(rate)
    }

    fn play_once(&mut self) {
        self.plays_once = true;
    }

    fn run(&mut self, _: f64) {}

    fn pause(&mut self) {
        if let Some(mut sprite) = self.sprite.get() {
            sprite.pause();
            self.frozen = None;
        }
    }

    fn game_clip(&self) -> Option<GameClip> {
        let sprite = self.sprite.borrow()?;
        let clip = Some(sprite.clip()).filter(|it| self.entered.as_ref() != Some(it))?;
        let frames = sprite.frames()?;
        Some(match sprite.is_playing() || self.frozen.is_some() {
            true if frames.get_animation_loop(&clip) => GameClip::Looping,
            true => GameClip::Playing,
            false => GameClip::Finished,
        })
    }

    fn set_frozen(&mut self, frozen: bool) {
        let Some(mut sprite) = self.sprite.get() else { return };
        if frozen && sprite.is_playing() {
            // `get_playing_speed` includes `speed_scale`, which may be 0, so set that to 1 first.
            self.frozen = Some(either!(&mut sprite, it => {
                let scale = it.get_speed_scale();
                it.set_speed_scale(1.0);
                let speed = it.get_playing_speed();
                it.set_speed_scale(scale);
                speed
            }));
            sprite.pause();
        } else if let Some(speed) = self.frozen.take_if(|_| !frozen)
            && !sprite.is_playing()
        {
            either!(&mut sprite, it => it.play_ex().custom_speed(speed).done());
        }
    }

    fn release(&mut self) {
        self.set_frozen(false);
    }
}
