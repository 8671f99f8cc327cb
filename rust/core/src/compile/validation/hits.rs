//! Checks that each attack can touch the target.

use super::{Fault, Report, Subject};
use crate::definition::{Attack, Definition, Effect, Fact, HitVolume, StrikeKind};
use crate::math::Plane;
use crate::spec::{FighterSpec, HitboxFacts, Scene, TargetFacts};

/// Pixels of target that are assumed to stick out towards the fighter. The editor often does not
/// know the target, and its warnings should be those of the running game.
const ASSUMED_TARGET_RADIUS: f64 = 32.0;

pub(super) fn check(
    spec: &FighterSpec,
    scene: &Scene,
    def: &Definition,
    target: Option<&TargetFacts>,
    report: &mut Report,
) {
    for (index, attack) in def.attacks() {
        let authored = &spec.attacks[index.0];
        let scene = &*scene.in_form(&authored.form_path);
        // A shift attack is never picked, so its range means nothing.
        if let Some(first) = attack.effects.iter().find(|it| can_hit(it))
            && def.phases().iter().any(|phase| phase.swings(index))
        {
            let [field, _] = authored.field_names();
            check_reach(attack, first, field, scene, target, &mut report.on(&authored.label));
        }
        check_delivery(attack, &authored.label, spec, scene, target, report);
    }
    for (phase, authored) in def.phases().iter().zip(spec.phases.iter().flatten()) {
        let scene = &*scene.in_form(&phase.spec.form_path);
        if let Some(own) = phase.effects.last().filter(|_| !authored.effects.is_empty()) {
            check_delivery(own, &authored.label, spec, scene, target, report);
        }
        for rule in phase.rules.iter().filter(|it| it.id.phase.is_none_or(|it| it == phase.slot)) {
            let label = if rule.id.phase.is_some() { &authored.label } else { &spec.label };
            check_delivery(&rule.timeline, label, spec, scene, target, report);
        }
    }
}

fn can_hit(effect: &Effect) -> bool {
    effect.hazard().is_some() || effect.strike().is_some_and(|it| it.kind != StrikeKind::Nothing)
}

fn hitbox_of<'a>(effect: &Effect, scene: &'a Scene) -> Option<&'a HitboxFacts> {
    let HitVolume::Hitbox { path, .. } = effect.strike()?.volume()? else { return None };
    scene.hitboxes.get(path)
}

/// `first` is the attack's first effect that can hit.
fn check_reach(
    attack: &Attack,
    first: &Effect,
    field: &'static str,
    scene: &Scene,
    target: Option<&TargetFacts>,
    subject: &mut Subject,
) {
    let reach = attack.range.max;
    if let (Some(body), Some(target)) = (scene.body, target) {
        let touching = body.radius + target.extent.radius;
        if target.solid && reach <= touching {
            let target = target.name.clone();
            subject.add(Fault::ReachInsideBodies { field, reach, target, touching });
        }
    }
    let Some(covered) = attack.summary.covered.map(|covered| covered.max) else { return };
    let target_radius = target.map_or(0.0, |target| target.extent.radius);
    let volume = match (hitbox_of(first, scene), first.slot) {
        (Some(hitbox), _) if covered <= 0.0 => {
            let is_3d = scene.plane == Plane::ThreeD;
            let switch = if is_3d { "drawn_facing_back" } else { "drawn_facing_left" };
            return subject.add(Fault::HitboxBehind { hitbox: hitbox.name.clone(), switch });
        }
        (Some(hitbox), _) => hitbox.name.clone(),
        (None, Some(slot)) => smol_str::format_smolstr!("the hit of `effects[{slot}]`"),
        (None, None) if first.hazard().is_some() => "`shot_life`".into(),
        (None, None) => "`hit_radius`".into(),
    };
    // An attack that comes after a number of moves is meant to go off at any distance.
    let counts_moves = attack.only_if.reads().has(Fact::Moves);
    if reach > covered + target_radius.max(ASSUMED_TARGET_RADIUS) && !counts_moves {
        subject.add(Fault::ReachBeyondVolume { field, reach, volume, covered });
    }
}

/// Passive delivery is for hitboxes only. What has no volume takes the default hitbox's layers.
fn check_delivery(
    attack: &Attack,
    label: &str,
    spec: &FighterSpec,
    scene: &Scene,
    target: Option<&TargetFacts>,
    report: &mut Report,
) {
    for effect in attack.effects.iter().filter(|it| can_hit(it)) {
        let has_volume = effect.strike().is_some_and(|it| it.volume().is_some());
        let hitbox = if has_volume { hitbox_of(effect, scene) } else { scene.hitboxes.get("") };
        match (scene.passive && has_volume, hitbox) {
            (false, _) => {
                let mask = effect.on_hit().and_then(|it| it.mask);
                target.inspect(|it| check_mask(mask, hitbox, spec, scene, it, report));
            }
            (true, None) => report.on(label).add(Fault::PassiveWithoutHitbox),
            (true, Some(hitbox)) if hitbox.layer | hitbox.mask == 0 => {
                report.on(&hitbox.name).add(Fault::UnseenPassiveHitbox);
            }
            (true, Some(_)) => {}
        }
    }
}

fn check_mask(
    mask: Option<u32>,
    hitbox: Option<&HitboxFacts>,
    spec: &FighterSpec,
    scene: &Scene,
    facts: &TargetFacts,
    report: &mut Report,
) {
    let target = facts.name.clone();
    if facts.layers == 0 {
        report.on(&spec.label).add(Fault::UntouchableTarget { target });
    } else if mask.is_some_and(|mask| mask & facts.layers == 0) {
        let (owner, field) = match hitbox {
            Some(hitbox) if scene.hit_mask == 0 => (&hitbox.name, "collision_mask"),
            _ => (&spec.label, "hit_mask"),
        };
        report.on(owner).add(Fault::MaskMissesTarget { field, target });
    }
}
