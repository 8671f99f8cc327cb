//! Lists the marks of a fight: telegraphs, hazards, gems and the fighter's shadow.

use glam::DVec3;

use super::mark::{Mark, MarkKind};
use super::telegraphs::OWN;
use crate::definition::FALLBACK_LENGTH;
use crate::fight::{Fight, State};
use crate::hazard::{DecoyRing, IMPACT_TIME, Impact};
use crate::math::time::progress;
use crate::math::{Shape, lift};
use crate::spec::{RelocationKind, Tint};
use crate::summon::{Stage, Summon};

/// The colours of gems whose attacks have none, by their place in the phase.
const GEM_COLORS: [Tint; 6] = [
    Tint::new(0.95, 0.25, 0.25, 1.0),
    Tint::new(0.3, 0.6, 1.0, 1.0),
    Tint::new(0.3, 0.9, 0.45, 1.0),
    Tint::new(0.75, 0.4, 1.0, 1.0),
    Tint::new(1.0, 0.85, 0.25, 1.0),
    Tint::new(1.0, 1.0, 1.0, 1.0),
];
/// In body sizes: the radius of a gem, and the gap between it and the body.
const GEM_RADIUS: f64 = 5.0 / 16.0;
const GEM_GAP: f64 = 0.75;
/// The least radius of the fighter's shadow, in body sizes.
const SMALLEST_SHADOW: f64 = 0.5;
/// The radius of a summon's warning, in body sizes, and the bits that tell its id from those of other telegraphs.
const SUMMON_RADIUS: f64 = 0.75;
const OF_A_SUMMON: u64 = OWN | 1 << 61;

impl Fight {
    /// Whether [`marks`](Self::marks) may have anything to show.
    pub fn has_marks(&self) -> bool {
        self.running_timelines().next().is_some()
            || self.needs_world()
            || self.shows_gems()
            || self.state.summons.has_warnings()
    }

    /// How far from the fighter's origin its marks can be, unless they could be anywhere.
    pub fn mark_reach(&self) -> Option<f64> {
        let has_others = !self.state.hazards.is_empty()
            || self.state.activity.relocation().is_some()
            || self.is_airborne()
            || self.shows_gems()
            || self.state.summons.has_warnings();
        let own = (!has_others).then(|| self.context().overhead_reach())?;
        self.running_timelines().try_fold(own, |most, it| Some(most.max(it.attack.summary.reach?)))
    }

    /// Calls `show` with each mark of a fighter at `position`.
    pub fn marks<'a>(&'a self, position: DVec3, mut show: impl FnMut(Mark<'a>)) {
        self.single_marks(position, &mut show);
        self.impacts().for_each(&mut show);
        for batch in self.hazard_batches() {
            batch.poses().for_each(|it| show(batch.mark(&it)));
        }
    }

    /// The marks of the blasts that have just gone off, and of the hazards that have just hit something.
    pub fn impacts(&self) -> impl Iterator<Item = Mark<'_>> {
        self.state.hazards.output.impacts.iter().map(|Impact { id, attack, shape, age }| {
            Mark::new(MarkKind::Impact, *id, attack, *shape, progress(*age, IMPACT_TIME))
        })
    }

    /// Calls `show` with the marks that are neither [impacts](Self::impacts) nor in a
    /// [batch](Self::hazard_batches), from the floor upwards.
    pub fn single_marks<'a>(&'a self, position: DVec3, mut show: impl FnMut(Mark<'a>)) {
        self.shadow(position).into_iter().for_each(&mut show);
        self.running_timelines().for_each(|swing| self.telegraphs(swing, position, &mut show));
        self.hazard_batches().for_each(|batch| batch.floor_marks(&mut show));
        self.summons().iter().filter_map(|it| self.summon_warning(it)).for_each(&mut show);
        self.state.hazards.ring.iter().for_each(|ring| decoy_marks(ring, &mut show));
        if self.shows_gems() && !self.is_concealed() {
            (0..2).filter_map(|hand| self.gem(hand, position)).for_each(show);
        }
    }

    fn summon_warning<'a>(&self, summon: &'a Summon) -> Option<Mark<'a>> {
        (summon.stage == Stage::Warning).then(|| {
            let shape = Shape::disc(summon.position, SUMMON_RADIUS * self.body().size());
            let progress = progress(summon.age, summon.warn_time);
            let attack = summon.source.as_ref().map(|it| &*it.attack);
            Mark {
                attack,
                ..Mark::plain(MarkKind::Telegraph, OF_A_SUMMON | summon.id, Some(shape), progress)
            }
        })
    }

    fn shows_gems(&self) -> bool {
        self.phase().uses_gems() && self.state() != State::Dead
    }

    fn shadow(&self, position: DVec3) -> Option<Mark<'_>> {
        let (altitude, body) = (self.state.body.altitude.height, self.body());
        let is_under =
            self.state.activity.relocation().is_some_and(|it| it.kind == RelocationKind::Submerge);
        let floor = self.config.def.plane.flatten(position - DVec3::Y * self.height_over_floor());
        let shape = Shape::disc(floor, body.radius.max(SMALLEST_SHADOW * body.size()));
        (altitude > 0.0 || is_under).then(|| Mark::plain(MarkKind::Shadow, OWN, Some(shape), 0.0))
    }

    /// The gems float to its sides. The one being cast moves to the front as the windup runs.
    fn gem(&self, hand: usize, position: DVec3) -> Option<Mark<'_>> {
        let (place, id) = self.state.gems.held[hand]?;
        let attack = self.config.def.attack(*self.phase().attacks.get(place)?);
        let (body, gap) = (self.body(), GEM_GAP * self.body().size());
        let (distance, facing) = (body.radius + gap, lift(self.facing(), 0.0));
        let beside = DVec3::X * distance * if hand == 0 { -1.0 } else { 1.0 };
        let beside = beside + self.config.def.plane.flatten(DVec3::Y * gap);
        let progress =
            if self.state.gems.casting == Some(hand) { self.windup_progress() } else { 0.0 };
        let offset = beside.lerp(facing * (distance + gap), (progress * 3.0).min(1.0));
        let shape = Shape::disc(position + self.context().eye() + offset, GEM_RADIUS * body.size());
        let own = Some(attack.spec.gem_color).filter(|color| color.w > 0.0);
        let color = own.or(Some(GEM_COLORS[place % GEM_COLORS.len()]));
        let altitude = self.state.body.altitude.drawn(self.config.def.plane);
        Some(Mark { color, altitude, ..Mark::new(MarkKind::Gem, id, attack, shape, progress) })
    }
}

fn decoy_marks<'a>(ring: &'a DecoyRing, show: &mut impl FnMut(Mark<'a>)) {
    let Some((summon, clip)) = ring.summon() else { return };
    let (life, alpha) = (Some(summon.life).filter(|it| *it > 0.0), summon.decoy_alpha.min(1.0));
    let clip = clip.map(|clip| {
        let length = clip.length.filter(|length| *length > 0.0).unwrap_or(FALLBACK_LENGTH);
        (clip, ring.age % length / length)
    });
    let (color, progress) =
        (Some(Tint::ONE.with_w(alpha as f32)), life.map_or(0.0, |it| progress(ring.age, it)));
    for (id, shape) in &ring.decoys {
        show(Mark {
            color,
            clip,
            ..Mark::new(MarkKind::Decoy, *id, &ring.source.attack, *shape, progress)
        });
    }
}
