//! Compiles one attack: its beats, its clips and its hit volume.

use smol_str::{SmolStr, format_smolstr};

use super::validation::{Fault, Subject};
use super::{MAX_ATTACKS, chain};
use crate::definition::{Attack, Beats, Clip, HitVolume, Kind};
use crate::math::Span;
use crate::spec::{AttackIndex, AttackSpec, HitShape, KindName, Scene, Timing};

/// Heights that every target reaches into.
const ANY_HEIGHT: Span = Span::new(f64::MIN, f64::MAX);

/// An attack that only ever runs under a phase shift shows no clips, so it needs none.
pub(super) fn compile(
    index: AttackIndex,
    spec: &AttackSpec,
    scene: &Scene,
    shows_clips: bool,
    subject: &mut Subject,
) -> Attack {
    let spec = checked(spec.clone(), subject);
    let is_chained = spec.timing == Timing::Chain;
    let chain = is_chained.then(|| chain::compile(&spec, scene, subject)).flatten();
    let clips = [
        ("animation_windup", &spec.animation_windup),
        ("animation_active", &spec.animation_active),
        ("animation_recover", &spec.animation_recover),
    ]
    .map(|(field, name)| match spec.built_in {
        true => Clip::optional(scene, name),
        false => (shows_clips && !is_chained).then(|| Clip::find(scene, field, name, subject))?,
    });
    let numbers = [spec.windup_time, spec.active_time, spec.recover_time];
    let times = match (&chain, spec.timing) {
        (Some(chain), _) => chain.times,
        (None, Timing::Clips) => times_from_clips(numbers, &clips),
        (None, _) => numbers,
    };
    let radius = match spec.kind.name {
        _ if spec.hit_radius > 0.0 => spec.hit_radius,
        // Its reach is mostly the run-up.
        KindName::Charge => spec.reach.min(AttackSpec::DEFAULT.reach),
        _ => spec.reach,
    };
    let kind = Kind::compile(&spec, radius, scene, subject);
    // With no body to take a height from, the arc is as tall as it is long.
    let body = scene.body.map_or(Span::default().grown(radius / 2.0), |body| body.heights);
    let heights = body.grown(spec.vertical_reach);
    let arc = HitVolume::Arc { radius, half_angle: spec.hit_half_angle.to_radians(), heights };
    let volume = match spec.hit_shape {
        _ if !kind.is_melee() => None,
        HitShape::Hitbox => Some(hitbox(&spec.hitbox_path, scene, subject).unwrap_or(arc)),
        HitShape::Arc => Some(arc),
        HitShape::Nothing => None,
    };
    let coverage = volume.as_ref().and_then(HitVolume::coverage);
    let hitbox = match &volume {
        Some(HitVolume::Hitbox { path, .. }) => scene.hitboxes.get(path),
        _ if !kind.is_melee() => scene.hitboxes.get(""),
        _ => None,
    };
    for (slot, _) in spec.follow_ups.iter().enumerate().filter(|(_, it)| it.is_none()) {
        subject.add(Fault::EmptySlot { field: "follow_ups", slot });
    }
    let loop_ends = chain.as_ref().map_or(&[][..], |chain| &chain.loop_ends);
    let follow_ups = spec.follow_ups.iter().flatten().copied();
    Attack {
        index,
        id: spec.id.clone(),
        releases: releases(&kind, times, loop_ends),
        chain: chain.map(|chain| chain.timeline),
        cancel_clip: Clip::find(scene, "animation_cancel", &spec.animation_cancel, subject),
        follow_ups: follow_ups.filter(|it| it.attack.0 < MAX_ATTACKS).collect(),
        times,
        clips,
        range: Span::new(spec.min_range, spec.reach),
        heights: match kind {
            Kind::Burst { radius } => {
                let center = scene.body.map_or(0.0, |body| body.blast_height(radius));
                Span::new(center, center).grown(radius)
            }
            _ if !kind.is_melee() => ANY_HEIGHT,
            _ => coverage.map_or(heights, |coverage| heights.union(coverage.heights)),
        },
        mask: scene.mask_for(hitbox),
        volume,
        kind,
        // A label holds the fighter's name, which would keep equal fighters from sharing a definition.
        spec: AttackSpec { label: SmolStr::default(), ..spec },
    }
}

/// A chain's looping part fires one shot for each pass; a fan waits for the release.
fn releases(kind: &Kind, [windup, active, _]: Beats<f64>, loop_ends: &[f64]) -> Vec<f64> {
    match kind {
        Kind::Projectile(shots) if shots.split == 1 && !loop_ends.is_empty() => loop_ends.to_vec(),
        Kind::Projectile(shots) => {
            let gap = active / f64::from(shots.volley.max(2) - 1);
            (0..shots.volley).map(|index| windup + gap * f64::from(index)).collect()
        }
        // These are not over until they have got to the end of their way.
        Kind::Leap { .. } | Kind::FlyPass { .. } | Kind::Beam { .. } => vec![windup + active],
        Kind::Melee | Kind::Charge { .. } | Kind::Grab { .. } | Kind::Evade { .. } => Vec::new(),
        _ => vec![windup],
    }
}

fn checked(mut spec: AttackSpec, subject: &mut Subject) -> AttackSpec {
    subject.check(&mut spec);
    subject.check(&mut spec.kind);
    let [reach, damage] = spec.field_names();
    let default = if spec.built_in { AttackSpec::built_in() } else { AttackSpec::DEFAULT };
    spec.reach = subject.positive(reach, spec.reach, default.reach);
    spec.damage = subject.non_negative(damage, spec.damage, default.damage);
    spec.hit_half_angle = spec.hit_half_angle.min(180.0);
    if spec.min_range >= spec.reach {
        subject.add(Fault::EmptyRange { min_range: spec.min_range, reach: spec.reach });
        spec.min_range = 0.0;
    }
    spec
}

fn hitbox(path: &SmolStr, scene: &Scene, subject: &mut Subject) -> Option<HitVolume> {
    let Some(facts) = scene.hitboxes.get(path) else {
        if !path.is_empty() {
            let (field, expected) = (
                "hitbox_path",
                format_smolstr!("an Area{} below the fighter", scene.plane.suffix()),
            );
            subject.add(Fault::BrokenLink { field, path: path.clone(), expected });
        }
        return None;
    };
    let Some(coverage) = facts.coverage else {
        subject.add(Fault::ShapelessHitbox { hitbox: facts.name.clone() });
        return None;
    };
    Some(HitVolume::Hitbox { path: path.clone(), coverage, animated: facts.animated })
}

/// Beats that share a clip divide its length in the proportion of their numbers.
fn times_from_clips(numbers: Beats<f64>, clips: &Beats<Option<Clip>>) -> Beats<f64> {
    std::array::from_fn(|beat| {
        let Some(length) = clips[beat].as_ref().and_then(|clip| clip.length) else {
            return numbers[beat];
        };
        let (first, last) = Attack::beats_sharing(clips, beat);
        let sharing = &numbers[first..=last];
        let total: f64 = sharing.iter().sum();
        if total > 0.0 { length * numbers[beat] / total } else { length / sharing.len() as f64 }
    })
}
