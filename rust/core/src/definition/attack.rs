//! A compiled attack: its beats, the band in which it is picked, and what it hits with.

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use super::{Clip, Kind, MAX_ATTACKS, Timeline, chain};
use crate::math::{Coverage, Span};
use crate::spec::{AttackIndex, AttackSpec, FollowUp, HitShape, KindName, Scene, Timing, Tint};
use crate::validation::{Fault, Report, Subject, require_non_negative};

/// Heights that every target reaches into.
const ANY_HEIGHT: Span = Span::new(f64::MIN, f64::MAX);

/// One value for each beat of an attack: windup, active, recover.
pub type Beats<T> = [T; 3];

/// The region in which an attack hits.
#[derive(Clone, Debug, PartialEq)]
pub enum HitVolume {
    /// The shapes of a hitbox in the scene.
    Hitbox {
        /// Its key in [`Scene::hitboxes`].
        path: SmolStr,
        /// The box around it, unless a clip moves it.
        coverage: Option<Coverage>,
    },
    /// A sector of the ground around the facing, between two heights.
    Arc {
        /// From the attacker's origin.
        radius: f64,
        /// Radians to each side of the facing.
        half_angle: f64,
        /// From the attacker's origin.
        heights: Span,
    },
}

impl HitVolume {
    /// The box around the volume, if it is known.
    pub fn coverage(&self) -> Option<Coverage> {
        match *self {
            Self::Hitbox { coverage, .. } => coverage,
            Self::Arc { radius, heights, .. } => {
                Some(Coverage { forward: Span::new(0.0, radius), half_width: radius, heights })
            }
        }
    }
}

/// An attack that is ready to run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "AttackName", from = "AttackName")]
pub struct Attack {
    /// Its place in the definition that it was compiled for.
    pub index: AttackIndex,
    /// Its name in requests. Attacks with one id share a cooldown and a repeat count.
    pub id: SmolStr,
    /// The path of the form whose rig it runs on.
    pub form: SmolStr,
    /// What it does.
    pub kind: Kind,
    /// The clips that it plays in place of `clips`, if it is timed by a chain.
    pub chain: Option<Timeline>,
    /// Seconds in, before a phase scales them, at which its kind does its deed.
    pub releases: Vec<f64>,
    /// The clip for when a hit breaks it off, or its own trap catches its owner.
    pub cancel_clip: Option<Clip>,
    /// The first of these that fits comes next.
    pub follow_ups: Vec<FollowUp>,
    /// Multiplies the damage that its owner takes in the recovery.
    pub recover_vulnerability: f64,
    /// Seconds that a parry staggers its owner for.
    pub parry_stagger: f64,
    /// The colour of its gem, if it has one of its own.
    pub gem_color: Option<Tint>,
    /// Seconds, before a phase scales them.
    pub times: Beats<f64>,
    /// The clip of each beat that has one.
    pub clips: Beats<Option<Clip>>,
    /// The ground distances at which it is picked.
    pub band: Span,
    /// It is picked only for a target that reaches into these heights.
    pub heights: Span,
    /// Its share of the picks.
    pub weight: f64,
    /// Seconds from its end until it can be picked again.
    pub cooldown: f64,
    /// Health that a hit takes.
    pub damage: f64,
    /// Pixels that a hit pushes.
    pub knockback: f64,
    /// Seconds that a hit freezes.
    pub freeze: f64,
    /// Where it hits, if it does.
    pub volume: Option<HitVolume>,
    /// The layers that it hits, or `None` for those of the target.
    pub mask: Option<u32>,
    /// Whether a script may carry the volume beyond where it stands.
    pub steered: bool,
}

/// All that a snapshot keeps of an attack. The rest comes from the definition that it is loaded under.
#[derive(Serialize, Deserialize)]
struct AttackName {
    id: SmolStr,
    index: AttackIndex,
}

impl From<Attack> for AttackName {
    fn from(Attack { id, index, .. }: Attack) -> Self {
        Self { id, index }
    }
}

/// A stand-in, until [`Definition::counterpart`](super::Definition::counterpart) replaces it.
impl From<AttackName> for Attack {
    fn from(AttackName { id, index }: AttackName) -> Self {
        let spec = AttackSpec { id, ..AttackSpec::DEFAULT };
        Self::compile(index, &spec, &Scene::default(), false, &mut Report::default().on(""))
    }
}

impl Attack {
    /// An attack that only ever runs under a phase shift shows no clips, so it needs none.
    pub(super) fn compile(
        index: AttackIndex,
        spec: &AttackSpec,
        scene: &Scene,
        shows_clips: bool,
        subject: &mut Subject,
    ) -> Self {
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
            false => {
                (shows_clips && !is_chained).then(|| Clip::find(scene, field, name, subject))?
            }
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
        Self {
            index,
            releases: releases(&kind, times, loop_ends),
            chain: chain.map(|chain| chain.timeline),
            cancel_clip: Clip::find(scene, "animation_cancel", &spec.animation_cancel, subject),
            follow_ups: spec
                .follow_ups
                .into_iter()
                .flatten()
                .filter(|it| it.attack.0 < MAX_ATTACKS)
                .collect(),
            recover_vulnerability: spec.recover_vulnerability,
            parry_stagger: spec.parry_stagger,
            gem_color: Some(spec.gem_color).filter(|color| color.w > 0.0),
            id: spec.id,
            form: spec.form_path,
            times,
            clips,
            band: Span::new(spec.min_range, spec.reach),
            heights: match kind {
                Kind::Burst { radius } => {
                    let center = scene.body.map_or(0.0, |body| body.blast_height(radius));
                    Span::new(center, center).grown(radius)
                }
                _ if !kind.is_melee() => ANY_HEIGHT,
                _ => coverage.map_or(heights, |coverage| heights.union(coverage.heights)),
            },
            weight: spec.weight,
            cooldown: spec.cooldown,
            damage: spec.damage,
            knockback: spec.knockback,
            freeze: spec.freeze,
            mask: scene.mask_for(hitbox),
            volume,
            steered: spec.steered,
            kind,
        }
    }

    /// Its times under the scales of a phase.
    pub fn scaled_times(&self, windup_scale: f64, recover_scale: f64) -> Beats<f64> {
        let [windup, active, recover] = self.times;
        [windup * windup_scale, active, recover * recover_scale]
    }

    /// The part of the band from which it touches a standing target of `target_radius`.
    pub fn strike_range(&self, target_radius: f64) -> Span {
        let touching = self.covered().map(|covered| covered.grown(target_radius));
        touching.and_then(|touching| touching.intersection(self.band)).unwrap_or(self.band)
    }

    /// The distances that it covers from where its owner stands, if that stays there.
    pub fn covered(&self) -> Option<Span> {
        match self.kind {
            _ if self.steered => None,
            Kind::Melee | Kind::Grab { .. } => Some(self.volume.as_ref()?.coverage()?.forward),
            Kind::Burst { radius: far } | Kind::Beam { length: far, .. } => {
                Some(Span::new(0.0, far))
            }
            Kind::Projectile(shots) => Some(Span::new(0.0, shots.range)),
            _ => None,
        }
    }

    /// Whether it is a waste to begin it with a wall between its owner and the target.
    pub fn needs_a_clear_way(&self) -> bool {
        self.volume.is_some() || matches!(self.kind, Kind::Burst { .. })
    }

    /// Whether it has to reach over its owner's head to hit a target that stands there. A shot or
    /// a beam is aimed at it instead.
    pub fn can_hit_overhead(&self) -> bool {
        match self.kind {
            Kind::Projectile(_) | Kind::Beam { .. } => false,
            ref kind if kind.is_melee() => self.volume.is_some(),
            ref kind => kind.hurts(),
        }
    }

    /// The beats, first and last, that play one pass of the clip of `beat` between them.
    pub fn beats_sharing_clip(&self, beat: usize) -> (usize, usize) {
        run_of_equals(&self.clips, beat)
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
    const DEFAULT: AttackSpec = AttackSpec::DEFAULT;
    require_non_negative!(subject, spec, DEFAULT => windup_time, active_time, recover_time,
        min_range, vertical_reach, weight, cooldown, knockback, freeze, hit_radius, recover_vulnerability, parry_stagger);
    let [reach, damage] = spec.field_names();
    let usual = if spec.built_in { AttackSpec::built_in() } else { DEFAULT };
    spec.reach = subject.positive(reach, spec.reach, usual.reach);
    spec.damage = subject.non_negative(damage, spec.damage, usual.damage);
    let half_angle =
        subject.positive("hit_half_angle", spec.hit_half_angle, DEFAULT.hit_half_angle);
    spec.hit_half_angle = half_angle.min(180.0);
    if spec.min_range >= spec.reach {
        subject.add(Fault::EmptyBand { min_range: spec.min_range, reach: spec.reach });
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
    if facts.coverage.is_none() {
        subject.add(Fault::ShapelessHitbox { hitbox: facts.name.clone() });
        return None;
    }
    let coverage = facts.coverage.filter(|_| !facts.animated);
    Some(HitVolume::Hitbox { path: path.clone(), coverage })
}

/// Beats that share a clip divide its length in the proportion of their numbers.
fn times_from_clips(numbers: Beats<f64>, clips: &Beats<Option<Clip>>) -> Beats<f64> {
    std::array::from_fn(|beat| {
        let Some(length) = clips[beat].as_ref().and_then(|clip| clip.length) else {
            return numbers[beat];
        };
        let (first, last) = run_of_equals(clips, beat);
        let sharing = &numbers[first..=last];
        let total: f64 = sharing.iter().sum();
        if total > 0.0 { length * numbers[beat] / total } else { length / sharing.len() as f64 }
    })
}

fn run_of_equals<T: PartialEq>(beats: &Beats<T>, beat: usize) -> (usize, usize) {
    let same = |other: &&T| **other == beats[beat];
    let before = beats[..beat].iter().rev().take_while(same).count();
    let after = beats[beat + 1..].iter().take_while(same).count();
    (beat - before, beat + after)
}
