//! Clips on an AnimatedSprite2D. A stretched clip has its frame set on each tick; any other plays
//! by itself, so that `animation_finished` still tells the game when the death clip ends.

use bosskit_core::fight::Cue;
use bosskit_core::scene::ClipFacts;
use godot::classes::{AnimatedSprite2D, SpriteFrames};
use godot::prelude::*;

use super::animator::{Entrance, Interloper, Playback};
use crate::node_ref::NodeRef;
use crate::properties::{name, text};
use crate::survey::Watch;

pub fn clips(sprite: &Gd<AnimatedSprite2D>, watch: &mut Watch) -> Vec<ClipFacts> {
    watch.signal(sprite, "sprite_frames_changed");
    let Some(frames) = sprite.get_sprite_frames() else { return Vec::new() };
    watch.signal(&frames, "changed");
    let facts = |clip: StringName| {
        let length = durations(&frames, &clip).sum::<f64>() / frames.get_animation_speed(&clip);
        let length = Some(length).filter(|length| length.is_finite());
        ClipFacts { path: text(&clip), length, looping: frames.get_animation_loop(&clip) }
    };
    frames.get_animation_names().as_slice().iter().map(StringName::from).map(facts).collect()
}

/// The relative length of each frame.
fn durations(frames: &SpriteFrames, clip: &StringName) -> impl Iterator<Item = f64> {
    (0..frames.get_frame_count(clip))
        .map(move |frame| f64::from(frames.get_frame_duration(clip, frame)))
}

pub struct SpritePlayback {
    sprite: NodeRef<AnimatedSprite2D>,
    entered: Option<StringName>,
    /// Whether the sprite would be playing but for a hit-stop.
    frozen: bool,
}

impl SpritePlayback {
    pub fn new(sprite: NodeRef<AnimatedSprite2D>) -> Self {
        Self { sprite, entered: None, frozen: false }
    }
}

impl Playback for SpritePlayback {
    fn enter(&mut self, cue: &Cue, _: Entrance, _: f64) {
        let Some(mut sprite) = self.sprite.get() else { return };
        let clip = name(&cue.clip);
        sprite.stop();
        match cue.progress {
            Some(_) => sprite.set_animation(&clip),
            None => sprite.play_ex().name(&clip).done(),
        }
        (self.entered, self.frozen) = (Some(clip), false);
    }

    fn scrub(&mut self, _: f64, to: f64, _: f64) {
        let Some(mut sprite) = self.sprite.get() else { return };
        let (Some(frames), clip) = (sprite.get_sprite_frames(), sprite.get_animation()) else {
            return;
        };
        let mut ahead = to * durations(&frames, &clip).sum::<f64>();
        let passed = durations(&frames, &clip).take_while(|duration| {
            ahead -= duration;
            ahead >= 0.0
        });
        let frame = (passed.count() as i32).min(frames.get_frame_count(&clip) - 1);
        sprite.set_frame(frame.max(0));
    }

    fn run(&mut self, _: f64) {}

    fn halt(&mut self) {
        if let Some(mut sprite) = self.sprite.get() {
            sprite.pause();
            self.frozen = false;
        }
    }

    fn interloper(&self) -> Option<Interloper> {
        let sprite = self.sprite.get()?;
        let (frames, clip) = (sprite.get_sprite_frames()?, sprite.get_animation());
        (self.entered.as_ref() != Some(&clip)).then(|| match sprite.is_playing() || self.frozen {
            true if frames.get_animation_loop(&clip) => Interloper::Looping,
            true => Interloper::Playing,
            false => Interloper::Over,
        })
    }

    fn set_frozen(&mut self, frozen: bool) {
        let Some(mut sprite) = self.sprite.get() else { return };
        if frozen && sprite.is_playing() {
            sprite.pause();
            self.frozen = true;
        } else if !frozen && std::mem::take(&mut self.frozen) {
            sprite.play();
        }
    }

    fn release(&mut self) {
        self.set_frozen(false);
    }
}
