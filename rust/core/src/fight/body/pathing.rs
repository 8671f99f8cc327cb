//! Getting to a place that is not straight ahead: when to search for a path, and how to follow it.

use std::collections::VecDeque;

use glam::DVec3;

use super::jump::Jump;
use super::scout::{Floor, Scout};
use super::search::{Failure, Search, Step, StepKind};
use super::walking::Walking;
use crate::fight::observation::Observation;
use crate::math::time::reached;
use crate::math::{Plane, ground};

/// The seconds between two looks at whether a path is needed, or is still the right one.
const LOOK_INTERVAL: f64 = 0.25;
/// The questions that a search asks in each second, in 2D and in 3D, where each costs more.
const PROBE_RATE: [f64; 2] = [9000.0, 4500.0];
/// The most questions of a full search, and of a quick one for a platform that may have come near.
const FULL_SEARCH: u32 = 8000;
const QUICK_SEARCH: u32 = 400;
/// After a full search has fallen short, the seconds until the next, for each question that it asked.
const REST_PER_PROBE: f64 = 1.0 / 2000.0;
/// The seconds for which a step that has failed is avoided.
const FAILURE_MEMORY: f64 = 4.0;

/// The seconds for which a fighter waits for a moving platform to come back.
const PLATFORM_WAIT: f64 = 12.0;

/// What to do on this tick.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// Head straight for the goal.
    Straight,
    /// Head for this point of a path.
    Via(DVec3),
    Jump(Jump),
    /// Stay: no path leads any nearer.
    None,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pathing {
    pub steps: VecDeque<Step>,
    /// Whether the fighter has set out on the first of them.
    pub has_set_out: bool,
    /// Where the last search was meant to lead, and whether it fell short.
    pub goal: Option<DVec3>,
    pub falls_short: bool,
    /// Whether its searches use the other grid. It changes grids after each full search that falls short.
    pub is_shifted: bool,
    pub progress: Option<Progress>,
    /// The seconds until the next look, and until the next full search.
    pub next_look: f64,
    pub next_full_search: f64,
    /// Where it has seen a moving platform come by, and the seconds for which it still waits for that.
    pub platform: Option<(DVec3, f64)>,
    /// Each with the seconds for which it is still avoided.
    pub failures: Vec<(Failure, f64)>,
    pub search: SearchCache,
}

/// How far the search under way has come. That is enough to make it again after a load.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub from: DVec3,
    pub probes: u32,
    pub limit: u32,
}

/// The search itself, which follows from its [`Progress`], and so is neither saved nor compared.
#[derive(Clone, Debug, Default)]
pub struct SearchCache(Option<Box<Search>>);

impl PartialEq for SearchCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Pathing {
    /// The way to `goal`, a place of the fighter's origin.
    pub fn follow(
        &mut self,
        goal: DVec3,
        walking: &mut Walking,
        seen: &Observation,
        scout: &mut Scout,
    ) -> Way {
        // No path leads round a neighbour.
        let is_blocked = walking.is_blocked() && (walking.is_at_ledge || !walking.is_queuing);
        self.run_timers(scout.cx.tick);
        let has_footing = seen.on_floor || scout.cx.flies();
        if has_footing && self.progress.is_none() && reached(0.0, self.next_look) {
            self.look(goal, is_blocked, seen, scout);
        }
        self.go_on_searching(scout);
        match self.take_step(is_blocked && has_footing && self.has_set_out, seen, scout) {
            Some(way) => {
                if !std::mem::replace(&mut self.has_set_out, matches!(way, Way::Via(_))) {
                    walking.forget_stall();
                }
                way
            }
            // A search does not go on during a hop, so a hopper waits for its end.
            None if self.falls_short || (scout.cx.hops() && self.progress.is_some()) => Way::None,
            None => Way::Straight,
        }
    }

    pub fn run_timers(&mut self, tick: f64) {
        self.next_look -= tick;
        self.next_full_search -= tick;
        self.platform = self.platform.map(|(at, left)| (at, left - tick)).filter(|it| it.1 > 0.0);
        self.failures.retain_mut(|(_, left)| {
            *left -= tick;
            *left > 0.0
        });
        self.steps.iter_mut().for_each(|step| step.to += step.drift.unwrap_or_default() * tick);
    }

    /// Forgets the path and any search for one.
    pub fn stop(&mut self) {
        if self.goal.is_some() {
            *self = Self { failures: std::mem::take(&mut self.failures), ..Self::default() };
        }
    }

    /// Whether the fighter is on a way that leads all the way to its goal, or is searching for one.
    pub fn is_under_way(&self) -> bool {
        self.goal.is_some() && !self.falls_short
    }

    pub fn has_path(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Starts a search if the goal cannot be reached in a straight line, and the path is out of date.
    fn look(&mut self, goal: DVec3, is_blocked: bool, seen: &Observation, scout: &mut Scout) {
        let (from, cell) = (seen.position, scout.cell());
        let is_on_a_link = self.steps.iter().any(|it| it.kind == StepKind::Link);
        self.next_look = LOOK_INTERVAL;
        if is_on_a_link || self.follow_navigation(is_blocked, seen, scout) {
            return;
        }
        let (goal, is_straight) = if scout.cx.flies() {
            let wall = scout.obstacle(from, goal);
            (goal, !is_blocked && wall.is_none_or(|it| it.distance > from.distance(goal) - cell))
        } else {
            let goal = floor_at(goal, scout).map_or(goal, |it| scout.standing_on(&it));
            let is_level = (goal.y - from.y).abs() <= cell / 2.0;
            (goal, is_level && !is_blocked && !self.has_path() && !self.falls_short)
        };
        if is_straight {
            self.stop();
            self.next_look = LOOK_INTERVAL;
            return;
        }
        let has_moved = self.goal.is_none_or(|it| it.distance(goal) > 2.0 * cell);
        let is_drifting = self.steps.iter().any(|it| it.drift.is_some());
        let limit = match reached(0.0, self.next_full_search) {
            _ if self.has_path() && !has_moved && !is_drifting => return,
            true => FULL_SEARCH,
            false if self.has_path() && !is_drifting => return,
            false => QUICK_SEARCH,
        };
        (self.goal, self.progress) = (Some(goal), Some(Progress { from, probes: 0, limit }));
    }

    /// Takes the next link of the level's navigation as the path. Returns whether that navigation
    /// leads the way.
    fn follow_navigation(&mut self, is_blocked: bool, seen: &Observation, scout: &Scout) -> bool {
        let Some(route) = seen.findings.route.filter(|_| !self.has_path()) else { return false };
        let is_ahead =
            |[start, end]: &[DVec3; 2]| end.distance(seen.position) > start.distance(*end) / 2.0;
        let link = route.link.filter(|it| is_ahead(it) && self.failures.is_empty());
        let Some([start, end]) = link else {
            let is_usable = scout.cx.plane.has_depth() || scout.cx.flies();
            return is_usable && !is_blocked && !route.falls_short;
        };
        let is_at_the_start = ground(start - route.next).length() <= scout.cell()
            || ground(end - route.next).length() <= scout.cell();
        if is_at_the_start || !scout.cx.plane.has_depth() {
            let step = |kind, to| Step { kind, to, drift: None };
            self.steps = [step(StepKind::Walk, start), step(StepKind::Link, end)].into();
            (self.goal, self.falls_short, self.has_set_out) = (Some(end), false, false);
        }
        self.has_path() || !is_blocked
    }

    fn go_on_searching(&mut self, scout: &mut Scout) {
        let Some((progress, goal)) = self.progress.as_mut().zip(self.goal) else { return };
        let rate = PROBE_RATE[usize::from(scout.cx.plane == Plane::ThreeD)];
        let limit = progress.limit.min(FULL_SEARCH);
        let until = limit.min(progress.probes.saturating_add((rate * scout.cx.tick).ceil() as u32));
        let failures = Vec::from_iter(self.failures.iter().map(|(it, _)| *it));
        scout.may_recall = true;
        scout.probes = if self.search.0.is_some() { progress.probes } else { 0 };
        let search = self.search.0.get_or_insert_with(|| {
            Box::new(Search::new(progress.from, goal, self.is_shifted, scout))
        });
        let is_over = search.run(until, &failures, scout) || scout.probes >= limit;
        (progress.probes, scout.may_recall) = (scout.probes, false);
        if is_over {
            (self.steps, self.falls_short) = (search.path(scout), !search.is_complete());
            self.has_set_out = false;
            let leads_away = |(platform, _): (DVec3, f64)| {
                let gap = |place: DVec3| ground(place - platform).length();
                self.steps.back().is_some_and(|it| gap(it.to) > gap(progress.from))
            };
            if let Some(step) = self.steps.iter().find(|it| it.drift.is_some()) {
                self.platform = Some((step.to, PLATFORM_WAIT));
            } else if self.falls_short && self.platform.is_some_and(leads_away) {
                self.steps.clear();
            }
            if self.falls_short && progress.limit == FULL_SEARCH {
                self.next_full_search = f64::from(progress.probes) * REST_PER_PROBE;
                self.is_shifted ^= true;
            }
            (self.progress, self.search, self.next_look) = (None, <_>::default(), LOOK_INTERVAL);
        }
    }

    fn take_step(
        &mut self,
        mut is_blocked: bool,
        seen: &Observation,
        scout: &mut Scout,
    ) -> Option<Way> {
        let (from, cell) = (seen.position, scout.cell());
        loop {
            let step = *self.steps.front()?;
            if step.kind != StepKind::Walk {
                return if seen.on_floor {
                    self.take_off(step, from, scout)
                } else {
                    Some(Way::Via(from))
                };
            }
            let gap = if scout.cx.flies() { step.to - from } else { (step.to - from).with_y(0.0) };
            let near = if scout.cx.hops() { cell / 2.0 } else { scout.skin() / 8.0 }
                + 2.0 * step.drift.map_or(0.0, DVec3::length) * scout.cx.tick;
            // A ledge or a wall may stop the fighter just short of the place.
            if gap.length() <= if is_blocked { 1.5 * cell } else { near } {
                self.steps.pop_front();
                (is_blocked, self.has_set_out) = (false, false);
            } else if is_blocked {
                self.fail(step, from);
            } else {
                return Some(Way::Via(step.to));
            }
        }
    }

    /// The level may have changed since the search, so the jump is worked out afresh.
    fn take_off(&mut self, step: Step, from: DVec3, scout: &mut Scout) -> Option<Way> {
        let floor = scout.floor_under(step.to + scout.cx.eye());
        let is_there = |it: &Floor| {
            scout.standing_on(it).distance(step.to) <= 2.0 * scout.cx.size()
                || step.kind == StepKind::Link
        };
        let floor = floor.filter(is_there);
        let jump = floor.and_then(|it| scout.jump_to(from, &it, step.kind == StepKind::Link));
        match jump {
            Some(_) => _ = self.steps.pop_front(),
            None if step.drift.is_some() => self.steps.clear(),
            None => self.fail(step, from),
        }
        (self.progress, self.search) = (None, SearchCache::default());
        jump.map(Way::Jump)
    }

    fn fail(&mut self, step: Step, from: DVec3) {
        self.failures.push((Failure { from, step }, FAILURE_MEMORY));
        self.steps.clear();
        (self.next_look, self.next_full_search) = (LOOK_INTERVAL / 2.0, 0.0);
    }
}

/// The floor under a place of the fighter's origin. Whoever is there may overhang an edge.
fn floor_at(place: DVec3, scout: &mut Scout) -> Option<Floor> {
    let (eye, reach, plane) = (place + scout.cx.eye(), scout.cell(), scout.cx.plane);
    let (under, feet) = (scout.floor_under(eye), place.y + scout.cx.body.heights.min);
    let is_underfoot = |it: &Floor| (feet - it.point.y).abs() <= reach;
    let sides =
        [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z].map(|it| plane.flatten(it) * reach);
    let mut beside = sides
        .into_iter()
        .filter(|it| *it != DVec3::ZERO)
        .filter_map(|it| scout.floor_under(eye + it));
    under.filter(is_underfoot).or_else(|| beside.find(is_underfoot)).or(under)
}
