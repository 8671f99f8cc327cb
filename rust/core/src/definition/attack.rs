//! A compiled attack: its beats, the range in which it is picked, and what it hits with.

use glam::{DVec2, DVec3};
use smol_str::SmolStr;

use super::kind::Kind;
use super::phase::Phase;
use super::timeline::{Clip, Timeline};
use crate::math::{Coverage, Plane, Shape, Span, lift};
use crate::spec::{AttackIndex, AttackSpec, FollowUp};

/// One value for each beat of an attack: windup, active, recover.
pub type Beats<T> = [T; 3];

/// The region around the attacker that a melee attack hits.
#[derive(Clone, Debug, PartialEq)]
pub enum HitVolume {
    /// The shapes of a hitbox in the scene.
    Hitbox {
        /// Its key in [`Scene::hitboxes`](crate::spec::Scene::hitboxes).
        path: SmolStr,
        /// The box around it at rest.
        coverage: Coverage,
        /// Whether a clip moves or resizes it.
        animated: bool,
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
    /// The box around the volume, unless a clip moves it.
    pub fn coverage(&self) -> Option<Coverage> {
        match *self {
            Self::Hitbox { coverage, animated, .. } => (!animated).then_some(coverage),
            Self::Arc { radius, heights, .. } => {
                Some(Coverage { forward: Span::new(0.0, radius), half_width: radius, heights })
            }
        }
    }

    /// The volume of an attacker at `origin`. A hitbox counts as the box around it at rest, and
    /// from the side an arc is a box too.
    pub fn shape(&self, plane: Plane, origin: DVec3, facing: DVec2) -> Shape {
        let coverage = match *self {
            Self::Hitbox { coverage, .. } => coverage,
            Self::Arc { radius, half_angle, heights } if plane.has_depth() => {
                let direction = lift(facing, 0.0);
                return Shape::Sector { center: origin, direction, radius, half_angle, heights };
            }
            Self::Arc { radius, half_angle, heights } => {
                let behind = (radius * DVec2::from_angle(half_angle).x).min(0.0);
                Coverage { forward: Span::new(behind, radius), half_width: 0.0, heights }
            }
        };
        Shape::Box { origin, facing, coverage }
    }
}

/// An attack that is ready to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// Its position in the definition that it was compiled for.
    pub index: AttackIndex,
    /// Its name in requests. Attacks with the same id share a cooldown and a repeat count.
    pub id: SmolStr,
    /// What the designer authored, with each bad number replaced. A field that needs no compiling
    /// is read from here.
    pub spec: AttackSpec,
    /// What the attack does.
    pub kind: Kind,
    /// The clips that play in place of `clips`, if the attack is timed by a chain.
    pub chain: Option<Timeline>,
    /// The seconds into the attack, before a phase scales them, at which it fires or goes off.
    pub releases: Vec<f64>,
    /// The clip for when a hit cancels the attack, or the fighter steps on its own trap.
    pub cancel_clip: Option<Clip>,
    /// The first of these that fits comes next.
    pub follow_ups: Vec<FollowUp>,
    /// Seconds, before a phase scales them.
    pub times: Beats<f64>,
    /// The clip of each beat that has one.
    pub clips: Beats<Option<Clip>>,
    /// The ground distances at which the attack is picked.
    pub range: Span,
    /// The attack is picked only for a target that reaches into these heights.
    pub heights: Span,
    /// Where a melee attack hits.
    pub volume: Option<HitVolume>,
    /// The layers that the attack hits, or `None` for the target's.
    pub mask: Option<u32>,
}

impl Attack {
    /// The times of the beats under the scales of `phase`.
    pub fn times_in(&self, Phase { spec, .. }: &Phase) -> Beats<f64> {
        let [windup, active, recover] = self.times;
        [windup * spec.windup_scale, active, recover * spec.recover_scale]
    }

    /// The part of the attack's range from which it touches a standing target of `target_radius`.
    pub fn strike_range(&self, target_radius: f64) -> Span {
        let touching = self.covered().map(|covered| covered.grown(target_radius));
        touching.and_then(|touching| touching.intersection(self.range)).unwrap_or(self.range)
    }

    /// The distances that the attack covers, if the fighter stands still for it.
    pub fn covered(&self) -> Option<Span> {
        match self.kind {
            _ if self.spec.steered => None,
            Kind::Melee | Kind::Grab { .. } => Some(self.volume.as_ref()?.coverage()?.forward),
            Kind::Burst { radius: far } | Kind::Beam { length: far, .. } => {
                Some(Span::new(0.0, far))
            }
            Kind::Projectile(shots) => Some(Span::new(0.0, shots.range)),
            _ => None,
        }
    }

    /// Whether a wall between the fighter and the target makes the attack pointless.
    pub fn needs_a_clear_way(&self) -> bool {
        self.volume.is_some() || matches!(self.kind, Kind::Burst { .. })
    }

    /// Whether the attack also hits a target that stands on the fighter's head. A shot or a beam
    /// is aimed at the target instead.
    pub fn can_hit_overhead(&self) -> bool {
        match self.kind {
            Kind::Projectile(_) | Kind::Beam { .. } => false,
            ref kind if kind.is_melee() => self.volume.is_some(),
            ref kind => kind.hurts(),
        }
    }

    /// The beats, first and last, that play one pass of the clip of `beat` between them.
    pub fn beats_sharing_clip(&self, beat: usize) -> (usize, usize) {
        Self::beats_sharing(&self.clips, beat)
    }

    pub(crate) fn beats_sharing(clips: &Beats<Option<Clip>>, beat: usize) -> (usize, usize) {
        let same = |other: &&Option<Clip>| **other == clips[beat];
        let before = clips[..beat].iter().rev().take_while(same).count();
        let after = clips[beat + 1..].iter().take_while(same).count();
        (beat - before, beat + after)
    }
}
