//! The lab's input: a boss's spec, scene and arena.

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::math::Bounds;
use bosskit_core::spec::{ActionSpec, BehaviorScript, FighterSpec, Scene};
use bosskit_core::world::Anchor;

/// A boss and its surroundings. The boss stands at the origin, on level ground.
#[derive(Clone, Debug)]
pub struct BossModel {
    /// What the designer authored.
    pub spec: FighterSpec,
    /// The boss's body, rig and hitboxes.
    pub scene: Scene,
    /// The places that the boss relocates to.
    pub anchors: Vec<Anchor>,
    /// The edges of the arena.
    pub bounds: Option<Bounds>,
    /// Anything else that the caller knows the lab cannot model, such as a script's hooks.
    pub unmodelled: Vec<String>,
}

impl BossModel {
    /// A boss with no arena and no anchors.
    pub fn new(spec: FighterSpec, scene: Scene) -> Self {
        Self { spec, scene, anchors: Vec::new(), bounds: None, unmodelled: Vec::new() }
    }

    /// Compiles the boss, ignoring any problems.
    pub fn compile(&self) -> Arc<Definition> {
        Arc::new(Definition::compile(&self.spec, &self.scene).0)
    }

    /// Describes each part of this boss that the lab does not model.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let (scene, mut phases) = (&self.scene, self.spec.phases.iter().flatten());
        let forms = || scene.forms.values();
        let hitboxes = || scene.hitboxes.values().chain(forms().flat_map(|form| &form.hitbox));
        let effects = || self.spec.attacks.iter().flat_map(|it| &it.effects).flatten();
        let caveats = [
            (
                true,
                "Walls, ledges and other bodies. The player walks through the boss, and only an arena's bounds stop either.",
            ),
            (
                scene.plane.has_height(),
                "Jumping and platforms. The player runs and dodges on one floor.",
            ),
            (scene.body.is_none(), "The boss's size, as it has no collision shape."),
            (
                scene.rig.is_none() && forms().all(|form| form.rig.is_none()),
                "The lengths of clips, as it has no rig. Each clip of a chain counts as 0.8 s.",
            ),
            (
                hitboxes().next().is_some(),
                "The exact shapes of hitboxes. One that no clip moves counts as the box around it.",
            ),
            (
                hitboxes().any(|hitbox| hitbox.animated && hitbox.samples.is_empty()),
                "A hitbox that is moved by a blend, or by no clip of an attack. It counts as where it rests.",
            ),
            (
                self.spec.phases.iter().flatten().any(|it| !it.effects.is_empty()),
                "The effects of phases, in the search for escapes. The playtests run them.",
            ),
            (
                effects().any(|it| {
                    matches!(it.action, ActionSpec::Wait(_)) || it.when.only_if.contains("random")
                }),
                "Every way that waits and chance can go. The search for escapes tries one, and counts its time from the start of the attack.",
            ),
            (scene.passive, "The game's own hit delivery. Each hitbox counts as hitting once."),
            (
                phases.any(|phase| phase.behavior == BehaviorScript::Usable),
                "The `behavior` scripts of phases. The boss walks as it would without them.",
            ),
            (
                self.spec.traits.aggro_radius > 0.0 || self.spec.traits.leash_radius > 0.0,
                "`aggro_radius` and `leash_radius`, in the audit. The playtests use both.",
            ),
            (
                !self.spec.traits.auto_attack,
                "What requests its attacks, as `auto_attack` is off. Only single attacks are audited.",
            ),
        ];
        let held = caveats.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned());
        held.chain(self.unmodelled.iter().cloned()).collect()
    }
}
