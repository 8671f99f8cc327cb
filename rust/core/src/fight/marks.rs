//! Lists what there is to see. Like the pose, it follows from the state alone.

use glam::DVec3;

use super::state::Activity;
use super::swing::Swing;
use super::{Fight, State};
use crate::definition::Kind;
use crate::mark::{Mark, MarkKind};
use crate::math::{Zone, lift};
use crate::spec::{RelocationKind, Tint};

/// The colours of gems whose attacks have none, by their place in the phase.
const GEM_COLORS: [Tint; 6] = [
    Tint::new(0.95, 0.25, 0.25, 1.0),
    Tint::new(0.3, 0.6, 1.0, 1.0),
    Tint::new(0.3, 0.9, 0.45, 1.0),
    Tint::new(0.75, 0.4, 1.0, 1.0),
    Tint::new(1.0, 0.85, 0.25, 1.0),
    Tint::new(1.0, 1.0, 1.0, 1.0),
];
/// The colour of a telegraph that is no threat, but a cast to break.
const HEALING: Tint = Tint::new(0.3, 0.9, 0.45, 0.5);
const GEM_RADIUS: f64 = 10.0;
/// Pixels from the body to a gem.
const GEM_GAP: f64 = 24.0;
/// The least radius of the fighter's shadow, for one that has no body.
const SMALLEST_SHADOW: f64 = 16.0;
/// Set in the ids of the fighter's own marks, which keeps them apart from those of its hazards.
const OWN: u64 = 1 << 62;

impl Fight {
    /// Whether [`marks`](Self::marks) may have anything to show.
    pub fn has_marks(&self) -> bool {
        self.is_swinging() || self.needs_world() || self.casts_gems()
    }

    /// Calls `show` with each mark of a fighter at `position`, from the floor upwards.
    pub fn marks<'a>(&'a self, position: DVec3, mut show: impl FnMut(Mark<'a>)) {
        self.shadow(position).into_iter().for_each(&mut show);
        if let Some(swing) = self.state.activity.swing() {
            self.swing_marks(swing, position, &mut show);
        }
        self.state.hazards.marks(self.def.plane, &mut show);
        if self.casts_gems() && !self.is_concealed() {
            (0..2).filter_map(|hand| self.gem(hand, position)).for_each(show);
        }
    }

    fn swing_marks<'a>(&self, swing: &'a Swing, position: DVec3, show: &mut impl FnMut(Mark<'a>)) {
        let (attack, beat) = (swing.attack.as_ref(), swing.state());
        let (kind, progress) = match (&attack.kind, beat) {
            (Kind::Leap { .. }, State::Windup | State::Active) if swing.owes_releases() => {
                (MarkKind::Telegraph, swing.progress_through(0, 1))
            }
            (Kind::Beam { .. }, State::Active) => (MarkKind::Beam, swing.progress_through(1, 1)),
            (Kind::FlyPass { .. } | Kind::Projectile(_), State::Active)
                if swing.owes_releases() =>
            {
                (MarkKind::Telegraph, 1.0)
            }
            (_, State::Windup) => (MarkKind::Telegraph, swing.progress_through(0, 0)),
            _ => return,
        };
        let color = matches!(attack.kind, Kind::Heal { .. }).then_some(HEALING);
        let overhead = swing.hits_overhead.then(|| self.overhead_zone(position));
        let zones =
            swing.plan.iter().flat_map(|plan| &plan.zones).copied().chain(overhead).map(Some);
        for (index, zone) in zones.chain(attack.volume.is_some().then_some(None)).enumerate() {
            let id = OWN | self.state.takes << 16 | index as u64;
            show(Mark {
                kind,
                id,
                attack: Some(attack),
                zone,
                altitude: 0.0,
                progress,
                color,
                clip: None,
            });
        }
    }

    fn shadow(&self, position: DVec3) -> Option<Mark<'_>> {
        let (altitude, body) = (self.state.movement.altitude, self.def.body);
        let is_under = matches!(&self.state.activity, Activity::Relocate(it) if it.kind == RelocationKind::Submerge);
        let drop =
            if self.def.plane.has_height() { altitude.max(0.0) - body.heights.min } else { 0.0 };
        let zone = Some(Zone::disc(position - DVec3::Y * drop, body.radius.max(SMALLEST_SHADOW)));
        let mark = Mark {
            kind: MarkKind::Shadow,
            id: OWN,
            attack: None,
            zone,
            altitude: 0.0,
            progress: 0.0,
            color: None,
            clip: None,
        };
        (altitude > 0.0 || is_under).then_some(mark)
    }

    /// The gems float to its sides. The one being cast moves to the front as the windup runs.
    fn gem(&self, hand: usize, position: DVec3) -> Option<Mark<'_>> {
        let (place, id) = self.state.gems.held[hand]?;
        let attack = self.def.attack(*self.phase().attacks.get(place)?);
        let (distance, facing) = (self.def.body.radius + GEM_GAP, lift(self.facing(), 0.0));
        let beside = DVec3::X * distance * if hand == 0 { -1.0 } else { 1.0 };
        let beside = beside + self.def.plane.flatten(DVec3::Y * GEM_GAP);
        let progress =
            if self.state.gems.casting == Some(hand) { self.windup_progress() } else { 0.0 };
        let offset = beside.lerp(facing * (distance + GEM_GAP), (progress * 3.0).min(1.0));
        let zone = Zone::disc(position + self.eye() + offset, GEM_RADIUS);
        let color = Some(attack.gem_color.unwrap_or(GEM_COLORS[place % GEM_COLORS.len()]));
        Some(Mark {
            color,
            altitude: self.drawn_altitude(),
            ..Mark::new(MarkKind::Gem, id, attack, zone, progress)
        })
    }
}
