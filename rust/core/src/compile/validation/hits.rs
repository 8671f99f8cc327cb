//! Checks that each attack can touch the target.

use super::{Fault, Report, Subject};
use crate::definition::{Attack, Definition, HitVolume, Kind};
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
        let label = &spec.attacks[index.0].label;
        let scene = &*scene.in_form(&spec.attacks[index.0].form_path);
        let hitbox = match &attack.volume {
            Some(HitVolume::Hitbox { path, .. }) => scene.hitboxes.get(path),
            Some(HitVolume::Arc { .. }) => None,
            None if attack.kind.hurts() && !attack.kind.is_melee() => None,
            None => continue,
        };
        // A shift attack is never picked, so its range means nothing.
        if def.phases().iter().any(|phase| phase.swings(index)) {
            let [field, _] = spec.attacks[index.0].field_names();
            check_reach(attack, field, hitbox, scene, target, &mut report.on(label));
        }
        // Passive delivery is for melee attacks only. The others take the default hitbox's layers.
        match (scene.passive && attack.volume.is_some(), hitbox) {
            (false, _) => {
                let hitbox = if attack.volume.is_some() { hitbox } else { scene.hitboxes.get("") };
                target.inspect(|it| check_mask(attack, hitbox, spec, scene, it, report));
            }
            (true, None) => report.on(label).add(Fault::PassiveWithoutHitbox),
            (true, Some(hitbox)) if hitbox.layer | hitbox.mask == 0 => {
                report.on(&hitbox.name).add(Fault::UnseenPassiveHitbox);
            }
            (true, Some(_)) => {}
        }
    }
}

fn check_reach(
    attack: &Attack,
    field: &'static str,
    hitbox: Option<&HitboxFacts>,
    scene: &Scene,
    target: Option<&TargetFacts>,
    subject: &mut Subject,
) {
    let reach = attack.range.max;
    if let (Some(body), Some(target)) = (scene.body, target) {
        let touching = body.radius + target.extent.radius;
        if target.solid && reach < touching {
            let target = target.name.clone();
            subject.add(Fault::ReachInsideBodies { field, reach, target, touching });
        }
    }
    let Some(covered) = attack.covered().map(|covered| covered.max) else { return };
    let target_radius = target.map_or(0.0, |target| target.extent.radius);
    match hitbox {
        Some(hitbox) if covered <= 0.0 => {
            let is_3d = scene.plane == Plane::ThreeD;
            let switch = if is_3d { "drawn_facing_back" } else { "drawn_facing_left" };
            subject.add(Fault::HitboxBehind { hitbox: hitbox.name.clone(), switch });
        }
        _ if reach > covered + target_radius.max(ASSUMED_TARGET_RADIUS) => {
            let size =
                if let Kind::Projectile(_) = attack.kind { "`shot_life`" } else { "`hit_radius`" };
            let volume = hitbox.map_or(size.into(), |hitbox| hitbox.name.clone());
            subject.add(Fault::ReachBeyondVolume { field, reach, volume, covered });
        }
        _ => {}
    }
}

fn check_mask(
    attack: &Attack,
    hitbox: Option<&HitboxFacts>,
    spec: &FighterSpec,
    scene: &Scene,
    facts: &TargetFacts,
    report: &mut Report,
) {
    let target = facts.name.clone();
    if facts.layers == 0 {
        report.on(&spec.label).add(Fault::UntouchableTarget { target });
    } else if attack.mask.is_some_and(|mask| mask & facts.layers == 0) {
        let (owner, field) = match hitbox {
            Some(hitbox) if scene.hit_mask == 0 => (&hitbox.name, "collision_mask"),
            _ => (&spec.label, "hit_mask"),
        };
        report.on(owner).add(Fault::MaskMissesTarget { field, target });
    }
}
