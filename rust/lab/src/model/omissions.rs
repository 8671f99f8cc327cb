//! What the lab cannot run: of a whole fight, and of one attack.

use bosskit_core::definition::{Action, Attack, Owner, Strike, StrikeKind};
use bosskit_core::spec::{BehaviorScript, Timing};

use super::descendants::summons_of;
use super::{FightModel, Summoned};

impl FightModel {
    /// Describes each part of this fight that the lab does not model.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let (spec, scene, scripts) = (&self.boss.spec, &self.boss.scene, &self.boss.scripts);
        let phases = || spec.phases.iter().flatten();
        let omissions = [
            (
                self.level.is_empty(),
                "Walls and platforms, as its scene has none. It fights on open, level ground.",
            ),
            (
                self.has_moving_walls,
                "The movement of platforms, doors and rigid bodies. Each counts as where it stands.",
            ),
            (scripts.navigates, "Its navigation mesh. It finds its way as it would without one."),
            (scene.body.is_none(), "Its size, as it has no collision shape."),
            (
                !self.boss.hurtboxes.is_empty(),
                "The movement of hurtboxes. Each counts as the box around it at rest.",
            ),
            (
                phases().any(|it| it.behavior == BehaviorScript::Usable),
                "The `behavior` scripts of phases. It walks as it would without them.",
            ),
            (
                !spec.traits.auto_attack,
                "What requests its attacks, as `auto_attack` is off. Only single attacks are audited.",
            ),
            (scripts.is_watched, "Whatever its script and the listeners to its signals do."),
        ];
        let held =
            omissions.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned());
        held.chain(scripts.hooks.iter().map(|hook| format!("The script hook `{hook}`."))).collect()
    }

    /// Why the lab cannot tell where `attack` hits, if it cannot.
    pub(crate) fn why_unplaced(&self, attack: &Attack) -> Option<String> {
        let (scene, scripts) = (&self.boss.scene, &self.boss.scripts);
        let has_strike = |test: &dyn Fn(&Strike) -> bool| attack.strikes().any(test);
        let is_cued = attack.effects.iter().any(|it| matches!(it.action, Action::Cue(_)));
        let reason = if let Some(hook) = self.hook_of(attack) {
            return Some(format!("Its script has `{hook}`."));
        } else if attack.owner == Owner::Moveset && scripts.hooks.contains(&"_steer") {
            "The fighter's script moves it with `_steer`."
        } else if scripts.is_watched && has_strike(&|it| it.kind == StrikeKind::Nothing) {
            "It strikes with nothing, which leaves its hits to a script."
        } else if scripts.is_watched
            && is_cued
            && attack.effects.iter().all(|it| it.on_hit().is_none())
        {
            "It has a cue and no hit of its own, so a script may make its hits."
        } else if !scene.passive
            && has_strike(&|it| it.volume().is_some() && it.coverage().is_none())
        {
            "Its hitbox is moved by a blend, or by a clip that is not the attack's own."
        } else {
            return None;
        };
        Some(reason.to_owned())
    }

    /// Why no verdict on `attack` can be trusted, if something that the lab cannot run has a say in it.
    pub(crate) fn why_unchecked(&self, attack: &Attack) -> Option<String> {
        let scene = self.boss.scene.in_form(&attack.spec.form_path);
        let is_timed_by_clips =
            attack.owner == Owner::Moveset && attack.spec.timing != Timing::Numbers;
        let unknown_scene =
            summons_of(attack).into_iter().find_map(|it| match self.summons.get(&it.scene)? {
                Summoned::Unknown(name) => Some(name),
                _ => None,
            });
        Some(if let Some(reason) = self.why_unplaced(attack) {
            reason
        } else if scene.passive && attack.strikes().any(|it| it.volume().is_some()) {
            "The game's own hitbox system delivers its hits.".to_owned()
        } else if is_timed_by_clips && scene.rig.is_none() {
            "Its clips time it, and the fighter has no rig.".to_owned()
        } else {
            format!(
                "It summons {}, which is neither a fighter nor a mere decoration.",
                unknown_scene?
            )
        })
    }

    fn hook_of(&self, attack: &Attack) -> Option<&'static str> {
        let mut hooks = self.boss.scripts.attack_hooks.iter();
        let (_, hook) =
            hooks.find(|(index, _)| attack.owner == Owner::Moveset && *index == attack.index)?;
        Some(hook)
    }
}
