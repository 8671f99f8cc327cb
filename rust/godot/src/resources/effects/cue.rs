//! The `BosskitCue` effect.

use godot::classes::AudioStream;

use super::effect_class;

effect_class! {
    /// An effect that emits [signal Boss.cued], and may play a sound and show a scene: for camera
    /// shake, voice and particles. List it in [member AttackDef.effects].
    pub struct BosskitCue as effect, does Cue(spec::CueSpec);
    has duration if effect.scene.is_some() || !effect.only_if.is_empty();
    uses sound, scene;

    exports {
        /// The name that [signal Boss.cued] passes.
        cue: StringName => action.cue;

        /// A sound that plays once, at the fighter.
        sound: Option<Gd<AudioStream>> => action.sound;

        /// A scene that is added below the fighter for [member duration]. With no duration, it is
        /// freed when its root emits `finished`, as one-shot particles do, or else after 5 s.
        scene: Option<Gd<PackedScene>> => action.scene;
    }
}

impl BosskitCue {
    fn action(&self) -> String {
        match (&self.sound, &self.scene) {
            _ if !self.cue.is_empty() => format!("Cue {}", self.cue),
            (Some(_), _) => "Play a sound".to_owned(),
            (None, Some(_)) => "Show a scene".to_owned(),
            (None, None) => "Cue".to_owned(),
        }
    }
}
