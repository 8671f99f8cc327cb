//! Finds the smallest change that clears a finding.

use bosskit_core::definition::{Occasion, Phase, StrikeKind};
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackSpec, PhaseSpec, Timing};

use super::case::AttackCase;
use super::change::Property::{self, *};
use super::change::{Change, Target};
use super::check::Check;
use super::evidence::Evidence;
use super::test_arena::TestArena;
use super::{openings, reach};
use crate::{Progress, rounded};

/// The steps in which times and shares are tried.
const STEP: f64 = 0.01;
/// The most seconds and the most pixels that a fix adds.
const MAX_ADDED_TIME: f64 = 6.0;
const MAX_ADDED_DISTANCE: f64 = 2000.0;
/// Pixels of range that are added beyond the minimum that would work.
const RANGE_MARGIN: f64 = 32.0;
/// The `fatigue_attacks` and the `relocate_interval` to suggest for a boss that has none.
const FATIGUE_ATTACKS: f64 = 3.0;
const RELOCATE_INTERVAL: f64 = 12.0;

/// Candidate fixes of one kind, from the weakest to the strongest.
type Series = Vec<Vec<Change>>;

/// The weakest change that makes `check` pass, from the first series that has one.
pub fn find(
    check: &Check,
    arena: &TestArena,
    evidence: &Evidence,
    progress: &Progress,
) -> Vec<Change> {
    let clears = |changes: &[Change]| {
        let mut model = arena.model().clone();
        changes.iter().for_each(|change| change.apply(&mut model));
        let changed = TestArena::new(model, arena.profile, arena.unit);
        let has_range = |it: AttackCase| {
            // Compiling mends an empty range, so the numbers are read as they were given.
            let given = it.occasion().map(|_| &it.arena.spec().attacks[it.attack().index.0]);
            given.is_none_or(|it| it.min_range < it.reach)
                && it.range().is_some_and(|it| it.length() > 0.0)
        };
        let empties_a_range =
            |index| has_range(arena.case(index)) && !has_range(changed.case(index));
        !(0..arena.entries.len().min(changed.entries.len())).any(empties_a_range)
            && progress.is_running()
            && check.passes(&changed, Some(evidence))
    };
    let is_writable = |change: &Change| match &change.target {
        _ if arena.unit.is_some() => change.property.table_key().is_some(),
        // An enemy's node has only these of the numbers of its phase and its built-in attack.
        Target::Phase(_) if !arena.model().boss.has_phases => change.property == AttackCooldown,
        Target::Attack(id) if arena.cases_of(id).any(|it| it.attack().spec.built_in) => {
            change.property == Reach
        }
        _ => true,
    };
    // An attack that is in several phases has the same series in each.
    let mut all_series = all_series(check, arena);
    let mut known = Vec::new();
    all_series.retain(|it| {
        !known.contains(&it.last().cloned()) && {
            known.push(it.last().cloned());
            true
        }
    });
    let mut all_series = all_series.into_iter();
    let series =
        all_series.find(|it| it.last().is_some_and(|it| it.iter().all(is_writable) && clears(it)));
    let Some(series) = series else { return Vec::new() };
    // Bisect by hand, because a series need not be monotonic and the result must have been tested.
    let (mut failing, mut passing) = (0, series.len());
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        *if clears(&series[middle - 1]) { &mut passing } else { &mut failing } = middle;
    }
    series[passing - 1].clone()
}

fn all_series(check: &Check, arena: &TestArena) -> Vec<Series> {
    let each_case = |id: &str, fixes: fn(AttackFixes) -> Vec<Series>| {
        let attacks = arena.cases_of(id).filter(|it| it.occasion().is_some());
        attacks.flat_map(|case| fixes(AttackFixes { case })).collect()
    };
    match check {
        Check::Escape(id) => each_case(id, |it| it.for_escape()),
        Check::StunLock(id) => each_case(id, |it| it.for_stun_lock()),
        Check::NeverPicked(id) => each_case(id, |it| it.for_picking()),
        Check::Whiffs(id) => {
            let misses: Vec<_> = reach::misses(arena, id).collect();
            let everywhere =
                misses.iter().map(|(.., hits)| *hits).reduce(|a, b| a?.intersection(b?)).flatten();
            let Some(&(case, range, _)) = misses.first() else { return Vec::new() };
            AttackFixes { case }.for_whiffs(range, everywhere)
        }
        Check::SafeSpot(slot) => {
            let usable = arena
                .cases_in(*slot)
                .filter(|case| case.occasion() == Some(Occasion::Picked) && case.is_a_threat());
            usable.flat_map(|case| AttackFixes { case }.for_safe_spot()).collect()
        }
        Check::NoPunishWindow(slot) => for_punish_window(arena, arena.def.phase(*slot)),
        Check::Unreachable(slot) => for_phase_entry(arena, *slot),
    }
}

/// The multiples of `step` after `from`, up to `to`.
fn steps(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    let sign = (to - from).signum();
    let [first, last] = [from, to].map(|end| rounded(end * sign / step).floor() as i64);
    (first + 1..=last).take(10_000).map(move |count| rounded(count as f64 * step * sign) + 0.0)
}

fn on_phase(slot: usize, property: Property, value: f64) -> Change {
    Change { target: Target::Phase(slot), property, value }
}

fn for_punish_window(arena: &TestArena, phase: &Phase) -> Vec<Series> {
    let best = openings::best_opening(arena, phase.slot).and_then(|opening| opening.case);
    let recovery =
        best.map(|case| AttackFixes { case }).filter(|it| it.spec().timing == Timing::Numbers);
    let recovery = recovery.map(|it| it.longer(RecoverTime, it.spec().recover_time));
    let never_tires = phase.spec.rhythm.fatigue_attacks == 0;
    let tires = never_tires.then(|| on_phase(phase.moveset, FatigueAttacks, FATIGUE_ATTACKS));
    let punish = steps(0.0, 2.0 * MAX_ADDED_TIME, 10.0 * STEP).map(|time| {
        tires.iter().cloned().chain([on_phase(phase.moveset, PunishTime, time)]).collect()
    });
    let reach = arena.profile.highest_reach().floor();
    let lower = openings::is_overhead(arena, phase.slot)
        .then(|| vec![vec![on_phase(phase.moveset, HoverHeight, reach)]]);
    lower.into_iter().chain(recovery).chain([punish.collect()]).collect()
}

/// Tries health ratios between those of the neighbouring phases, starting half-way.
fn for_phase_entry(arena: &TestArena, slot: usize) -> Vec<Series> {
    let ratio = |phase: &Phase| phase.entry.health_ratio;
    let earlier = arena.def.phases().iter().filter(|it| it.slot < slot);
    let above = earlier.rev().find_map(ratio).unwrap_or(1.0);
    let below = arena.def.phases_after(slot).iter().find_map(ratio).unwrap_or(0.0);
    let ratios = [0.5, 0.75, 0.9, 0.25, 0.99].map(|share| rounded(below + (above - below) * share));
    ratios.map(|ratio| vec![vec![on_phase(slot, EnterAtHealthRatio, ratio)]]).into()
}

/// Builds the candidate fixes for one attack in one phase.
#[derive(Clone, Copy)]
struct AttackFixes<'a> {
    case: AttackCase<'a>,
}

impl AttackFixes<'_> {
    fn spec(&self) -> &AttackSpec {
        &self.case.arena.spec().attacks[self.case.attack().index.0]
    }

    fn set(&self, property: Property, value: f64) -> Change {
        Change { target: Target::Attack(self.spec().id.clone()), property, value: rounded(value) }
    }

    /// The step for distances: a pixel, or a tenth of a table's unit.
    fn grid(&self) -> f64 {
        self.case.arena.unit.map_or(1.0, |unit| unit / 10.0)
    }

    fn up(&self, pixels: f64) -> f64 {
        (pixels / self.grid()).ceil() * self.grid()
    }

    fn down(&self, pixels: f64) -> f64 {
        (pixels / self.grid()).floor() * self.grid()
    }

    fn slide(&self, property: Property, from: f64, to: f64) -> Series {
        let step = match property {
            Split => 1.0,
            _ if property.is_distance() => self.grid(),
            _ => STEP,
        };
        steps(from, to, step).map(|value| vec![self.set(property, value)]).collect()
    }

    fn longer(&self, property: Property, time: f64) -> Series {
        self.slide(property, time, time + MAX_ADDED_TIME)
    }

    /// Adds the same amount in every phase that has the attack, to that phase's own value.
    fn in_each_phase(&self, property: Property, value: fn(&PhaseSpec) -> f64) -> Series {
        let mut slots: Vec<_> =
            self.case.arena.cases_of(&self.spec().id).map(|it| it.phase().moveset).collect();
        slots.dedup();
        let change = |more: f64, slot: &usize| {
            Some(on_phase(
                *slot,
                property,
                rounded(value(self.case.arena.phase_spec(*slot)?) + more),
            ))
        };
        steps(0.0, MAX_ADDED_TIME, STEP)
            .map(|more| slots.iter().filter_map(|slot| change(more, slot)).collect())
            .collect()
    }

    /// The property that sets the size of the attack's hit, and its current value.
    fn size(&self) -> (Property, f64) {
        let (field, size) = self.spec().size();
        (if field == BlastRadius.to_string() { BlastRadius } else { HitRadius }, size)
    }

    /// Lengthens the windup of each of the phase's follow-ups equally, if the attack has any.
    fn slower_follow_ups(&self) -> Series {
        let cases = self.case.arena.cases_in(self.case.slot());
        let linked = cases.filter(|case| !case.links().is_empty());
        let linked: Vec<_> = linked.map(|case| Self { case }).collect();
        let slower = |more: f64| {
            linked.iter().map(|it| it.set(WindupTime, it.spec().windup_time + more)).collect()
        };
        let has_any = self.case.as_combo().is_some();
        steps(0.0, MAX_ADDED_TIME, STEP).filter(|_| has_any).map(slower).collect()
    }

    fn for_escape(self) -> Vec<Series> {
        let (spec, (size, radius)) = (self.spec(), self.size());
        let later_window = steps(spec.window_start, 1.0, STEP).map(|start| {
            let end = (start + spec.window_end - spec.window_start).min(1.0);
            vec![self.set(WindowStart, start), self.set(WindowEnd, end)]
        });
        let later = match spec.timing {
            Timing::Numbers => self.longer(WindupTime, spec.windup_time),
            Timing::Chain => later_window.collect(),
            Timing::Clips => Vec::new(),
        };
        // In a table, a beam's length is its range, so it has no size to change.
        let has_size = self.case.arena.unit.is_none()
            || !self.case.attack().strikes().any(|it| matches!(it.kind, StrikeKind::Beam { .. }));
        vec![
            later,
            self.slower_follow_ups(),
            self.in_each_phase(WindupScale, |phase| phase.windup_scale),
            self.longer(RepeatInterval, spec.kind.repeat_interval),
            self.slide(Split, spec.kind.split.into(), 1.0),
            if has_size { self.slide(size, radius, self.grid()) } else { Vec::new() },
        ]
    }

    fn for_whiffs(self, range: Span, hits: Option<Span>) -> Vec<Series> {
        let (spec, (size, radius)) = (self.spec(), self.size());
        let narrower = hits.filter(|_| !self.case.is_cast()).map(|hits| {
            let near = (hits.min > range.min).then(|| self.set(MinRange, self.up(hits.min + 1.0)));
            let far = (hits.max < range.max).then(|| self.set(Reach, self.down(hits.max - 1.0)));
            vec![near.into_iter().chain(far).collect()]
        });
        // An even fan has no shot down the middle.
        let odd = vec![vec![self.set(Split, (spec.kind.split | 1).into())]];
        vec![
            if spec.kind.split.is_multiple_of(2) { odd } else { Vec::new() },
            narrower.unwrap_or_default(),
            self.slide(size, radius, radius + MAX_ADDED_DISTANCE),
            self.longer(ShotLife, spec.kind.shot_life),
            self.slide(Reach, spec.reach, spec.min_range + self.grid()),
        ]
    }

    fn for_safe_spot(self) -> Vec<Series> {
        let (spec, far) =
            (self.spec(), self.up(self.case.arena.striking_distance(self.case.slot())));
        let near = (spec.min_range > 0.0).then(|| self.set(MinRange, 0.0));
        let reach = (spec.reach < far).then(|| self.set(Reach, far));
        let size = (self.size().1 < far).then(|| self.set(self.size().0, far));
        let weight = (spec.weight == 0.0).then(|| self.set(Weight, 1.0));
        let sets = [
            vec![&near],
            vec![&reach],
            vec![&size],
            vec![&reach, &size],
            vec![&near, &reach, &size, &weight],
        ];
        sets.map(|set| vec![set.into_iter().flatten().cloned().collect()]).into()
    }

    fn for_stun_lock(self) -> Vec<Series> {
        vec![
            self.slide(Freeze, self.spec().freeze, 0.0),
            self.longer(Cooldown, self.spec().cooldown),
            self.in_each_phase(AttackCooldown, |phase| phase.attack_cooldown),
            self.in_each_phase(GemCastDelay, |phase| phase.rhythm.gem_cast_delay),
        ]
    }

    fn for_picking(self) -> Vec<Series> {
        let (spec, phase) = (self.spec(), self.case.phase());
        let changes = [
            self.set(Weight, 1.0),
            self.set(Reach, self.up(self.case.arena.min_distance(self.case.slot()) + RANGE_MARGIN)),
            on_phase(phase.moveset, RelocateInterval, RELOCATE_INTERVAL),
        ];
        let mut all_series: Vec<Series> = changes.map(|change| vec![vec![change]]).into();
        all_series.push(self.slide(MinRange, spec.min_range, 0.0));
        all_series.push(self.slide(VerticalReach, spec.vertical_reach, MAX_ADDED_DISTANCE));
        all_series
    }
}
