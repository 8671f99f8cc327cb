//! Finds the smallest change that clears a finding.

use bosskit_core::definition::{Occasion, Phase};
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackSpec, KindName, Timing};

use super::bench::Bench;
use super::change::Property::{self, *};
use super::change::{Change, Target, tidy};
use super::trial::Case;
use super::{Concern, reach, rhythm};

/// The steps in which times and shares are tried.
const STEP: f64 = 0.01;
/// The most seconds that a remedy adds, and the most pixels.
const MOST_TIME: f64 = 6.0;
const MOST_DISTANCE: f64 = 2000.0;
/// The pixels of band that are added beyond the least that would do.
const LEEWAY: f64 = 32.0;
/// The attacks that tire a boss that had no punish window, and the timer of one that never relocated.
const FATIGUE: f64 = 3.0;
const INTERVAL: f64 = 12.0;

/// Ever stronger changes of one sort.
type Lever = Vec<Vec<Change>>;

/// The weakest setting of the first lever that clears `concern`.
pub fn find(concern: &Concern, bench: &Bench) -> Vec<Change> {
    let clears = |changes: &[Change]| {
        let mut model = bench.model.clone();
        changes.iter().for_each(|change| change.apply(&mut model.spec));
        let empties_a_band = |(old, new): (&AttackSpec, &AttackSpec)| {
            new.min_range >= new.reach && old.min_range < old.reach
        };
        !bench.model.spec.attacks.iter().zip(&model.spec.attacks).any(empties_a_band)
            && concern.complaint(&Bench::new(model, bench.profile, bench.unit)).is_none()
    };
    let is_writable =
        |change: &Change| bench.unit.is_none() || change.property.table_key().is_some();
    let mut levers = levers(concern, bench).into_iter();
    let lever =
        levers.find(|it| it.last().is_some_and(|it| it.iter().all(is_writable) && clears(it)));
    let Some(lever) = lever else { return Vec::new() };
    // By hand, because a lever need not be monotonic, and the answer has to be one that was tried.
    let (mut failing, mut passing) = (0, lever.len());
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        *if clears(&lever[middle - 1]) { &mut passing } else { &mut failing } = middle;
    }
    lever[passing - 1].clone()
}

fn levers(concern: &Concern, bench: &Bench) -> Vec<Lever> {
    let each_case = |id, levers: fn(Knobs) -> Vec<Lever>| {
        Case::all_of(bench, id).flat_map(|case| levers(Knobs { bench, case })).collect()
    };
    match concern {
        Concern::Escape(id) => each_case(id, |it| it.for_escape()),
        Concern::StunLock(id) => each_case(id, |it| it.for_stun_lock()),
        Concern::NeverPicked(id) => each_case(id, |it| it.for_picking()),
        Concern::Whiffs(id) => {
            let misses: Vec<_> = reach::misses(bench, id).collect();
            let everywhere =
                misses.iter().map(|(.., hits)| *hits).reduce(|a, b| a?.intersection(b?)).flatten();
            misses
                .first()
                .map(|(case, range, _)| Knobs { bench, case: *case }.for_whiffs(*range, everywhere))
                .unwrap_or_default()
        }
        Concern::SafeSpot(slot) => {
            let cases = Case::all_in(bench, bench.def.phase(*slot)).into_iter();
            let usable =
                cases.filter(|case| case.occasion == Occasion::Picked && case.is_a_threat(bench));
            usable.flat_map(|case| Knobs { bench, case }.for_safe_spot()).collect()
        }
        Concern::NoPunishWindow(slot) => for_punish_window(bench, bench.def.phase(*slot)),
        Concern::Unreachable(slot) => for_phase_entry(bench, *slot),
    }
}

/// The multiples of `step` beyond `from`, as far as `to`.
fn steps(from: f64, to: f64, step: f64) -> impl Iterator<Item = f64> {
    let sign = (to - from).signum();
    let [first, last] = [from, to].map(|end| tidy(end * sign / step).floor() as i64);
    (first + 1..=last).take(10_000).map(move |count| tidy(count as f64 * step * sign) + 0.0)
}

fn on_phase(slot: usize, property: Property, value: f64) -> Change {
    Change { target: Target::Phase(slot), property, value }
}

fn for_punish_window(bench: &Bench, phase: &Phase) -> Vec<Lever> {
    let best = rhythm::best_opening(bench, phase.slot).and_then(|opening| opening.case);
    let recovery =
        best.map(|case| Knobs { bench, case }).filter(|it| it.spec().timing == Timing::Numbers);
    let recovery = recovery.map(|it| it.longer(RecoverTime, it.spec().recover_time));
    let tires = phase
        .rhythm
        .fatigue_attacks
        .is_none()
        .then(|| on_phase(phase.moveset, FatigueAttacks, FATIGUE));
    let punish = steps(0.0, 2.0 * MOST_TIME, 10.0 * STEP).map(|time| {
        tires.iter().cloned().chain([on_phase(phase.moveset, PunishTime, time)]).collect()
    });
    let reach = (bench.profile.height + bench.profile.attack_reach).floor();
    let lower = rhythm::is_overhead(bench, phase.slot)
        .then(|| vec![vec![on_phase(phase.moveset, HoverHeight, reach)]]);
    lower.into_iter().chain(recovery).chain([punish.collect()]).collect()
}

/// Half-way between its neighbours, or else anywhere between them.
fn for_phase_entry(bench: &Bench, slot: usize) -> Vec<Lever> {
    let ratio = |phase: &Phase| phase.entry.health_ratio;
    let above = bench
        .def
        .phases()
        .iter()
        .filter(|it| it.slot < slot)
        .filter_map(ratio)
        .next_back()
        .unwrap_or(1.0);
    let below = bench.def.phases_after(slot).iter().find_map(ratio).unwrap_or(0.0);
    let ratios = [0.5, 0.75, 0.9, 0.25, 0.99].map(|share| tidy(below + (above - below) * share));
    ratios.map(|ratio| vec![vec![on_phase(slot, EnterAtHealthRatio, ratio)]]).into()
}

/// The numbers of one attack in one phase.
#[derive(Clone, Copy)]
struct Knobs<'a> {
    bench: &'a Bench,
    case: Case,
}

impl Knobs<'_> {
    fn spec(&self) -> &AttackSpec {
        self.bench.attack_spec(self.case.attack)
    }

    fn set(&self, property: Property, value: f64) -> Change {
        Change { target: Target::Attack(self.spec().id.clone()), property, value: tidy(value) }
    }

    /// A pixel, or a tenth of a table's unit.
    fn grid(&self) -> f64 {
        self.bench.unit.map_or(1.0, |unit| unit / 10.0)
    }

    fn up(&self, pixels: f64) -> f64 {
        (pixels / self.grid()).ceil() * self.grid()
    }

    fn down(&self, pixels: f64) -> f64 {
        (pixels / self.grid()).floor() * self.grid()
    }

    fn slide(&self, property: Property, from: f64, to: f64) -> Lever {
        let step = match property {
            Split => 1.0,
            _ if property.is_distance() => self.grid(),
            _ => STEP,
        };
        steps(from, to, step).map(|value| vec![self.set(property, value)]).collect()
    }

    fn longer(&self, property: Property, time: f64) -> Lever {
        self.slide(property, time, time + MOST_TIME)
    }

    /// The same change in each phase that has the attack, from that phase's own value.
    fn in_each_phase(
        &self,
        property: Property,
        value: fn(&bosskit_core::spec::PhaseSpec) -> f64,
    ) -> Lever {
        let mut slots: Vec<_> = Case::all_of(self.bench, &self.spec().id)
            .map(|it| self.bench.def.phase(it.slot).moveset)
            .collect();
        slots.dedup();
        let change = |more: f64, slot: &usize| {
            Some(on_phase(*slot, property, tidy(value(self.bench.phase_spec(*slot)?) + more)))
        };
        steps(0.0, MOST_TIME, STEP)
            .map(|more| slots.iter().filter_map(|slot| change(more, slot)).collect())
            .collect()
    }

    /// The property that sets the size of what it hits with, and that size.
    fn size(&self) -> (Property, f64) {
        let spec = self.spec();
        match spec.kind.name {
            KindName::Lob | KindName::Leap | KindName::FlyPass => {
                (BlastRadius, spec.kind.blast_radius)
            }
            _ => (HitRadius, if spec.hit_radius > 0.0 { spec.hit_radius } else { spec.reach }),
        }
    }

    /// The same seconds more of windup for each follow-up of the phase, if the attack has any.
    fn slower_follow_ups(&self) -> Lever {
        let cases = Case::all_in(self.bench, self.bench.def.phase(self.case.slot)).into_iter();
        let linked = cases.filter(|case| !case.links(self.bench).is_empty());
        let linked: Vec<_> = linked.map(|case| Self { case, ..*self }).collect();
        let slower = |more: f64| {
            linked.iter().map(|it| it.set(WindupTime, it.spec().windup_time + more)).collect()
        };
        let has_any = self.case.as_combo(self.bench).is_some();
        steps(0.0, MOST_TIME, STEP).filter(|_| has_any).map(slower).collect()
    }

    fn for_escape(self) -> Vec<Lever> {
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
        // A table's beam is as long as its band.
        let has_size = self.bench.unit.is_none()
            || !matches!(spec.kind.name, KindName::BeamSweep | KindName::Spout);
        vec![
            later,
            self.slower_follow_ups(),
            self.in_each_phase(WindupScale, |phase| phase.windup_scale),
            self.longer(RepeatInterval, spec.kind.repeat_interval),
            self.slide(Split, spec.kind.split.into(), 1.0),
            if has_size { self.slide(size, radius, self.grid()) } else { Vec::new() },
        ]
    }

    fn for_whiffs(self, range: Span, hits: Option<Span>) -> Vec<Lever> {
        let (spec, (size, radius)) = (self.spec(), self.size());
        let band = hits.filter(|_| !self.case.is_cast(self.bench)).map(|hits| {
            let near = (hits.min > range.min).then(|| self.set(MinRange, self.up(hits.min + 1.0)));
            let far = (hits.max < range.max).then(|| self.set(Reach, self.down(hits.max - 1.0)));
            vec![near.into_iter().chain(far).collect()]
        });
        // An even fan has no shot down the middle.
        let odd = vec![vec![self.set(Split, (spec.kind.split | 1).into())]];
        vec![
            if spec.kind.split.is_multiple_of(2) { odd } else { Vec::new() },
            band.unwrap_or_default(),
            self.slide(size, radius, radius + MOST_DISTANCE),
            self.longer(ShotLife, spec.kind.shot_life),
            self.slide(Reach, spec.reach, spec.min_range + self.grid()),
        ]
    }

    fn for_safe_spot(self) -> Vec<Lever> {
        let (spec, far) = (self.spec(), self.up(self.bench.striking_distance()));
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

    fn for_stun_lock(self) -> Vec<Lever> {
        vec![
            self.slide(Freeze, self.spec().freeze, 0.0),
            self.longer(Cooldown, self.spec().cooldown),
            self.in_each_phase(AttackCooldown, |phase| phase.attack_cooldown),
            self.in_each_phase(GemCastDelay, |phase| phase.rhythm.gem_cast_delay),
        ]
    }

    fn for_picking(self) -> Vec<Lever> {
        let (spec, phase) = (self.spec(), self.bench.def.phase(self.case.slot));
        let changes = [
            self.set(Weight, 1.0),
            self.set(Reach, self.up(self.bench.touching() + LEEWAY)),
            on_phase(phase.moveset, RelocateInterval, INTERVAL),
        ];
        let mut levers: Vec<Lever> = changes.map(|change| vec![vec![change]]).into();
        levers.push(self.slide(MinRange, spec.min_range, 0.0));
        levers.push(self.slide(VerticalReach, spec.vertical_reach, MOST_DISTANCE));
        levers
    }
}
