//! An encounter: when its waves enter, what its fighters share, and when it is cleared.
//!
//! It never sees a fight. A host describes each fighter as a [`Member`], and acts on the answers.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::compile::{ConditionError, Fault};
use crate::definition::{Condition, Fact, FactTable};
use crate::fight::Role;
use crate::math::time::reached;
use crate::summon::Summons;

/// The names that a wave's condition may read.
const WAVE_FACTS: [Fact; 6] =
    [Fact::Health, Fact::Allies, Fact::Summons, Fact::Time, Fact::PhaseTime, Fact::Random];
/// The share of their health that fighters who share it may have left over from rounding.
const TOLERANCE: f64 = 1e-9;

/// When a later wave enters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wave {
    /// It need not wait for the earlier fighters to fall once this holds.
    only_if: Condition,
    /// The seconds from then until it enters.
    delay: f64,
}

/// One of an encounter's fighters, as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// The index of its wave. One that is there from the start has none.
    pub wave: Option<usize>,
    /// The health that it has left.
    pub health: f64,
    /// The most that it can have.
    pub max_health: f64,
    /// Whether its health has run out. That of one that the game has merely freed has not.
    pub is_dead: bool,
    /// Whether it [shared](Encounter::shares) the health when that was last levelled out.
    pub was_sharing: bool,
    /// Whether it has neither died nor been freed.
    pub is_standing: bool,
    /// How many fighters that it has summoned are standing, with those that they have.
    pub summons: usize,
}

/// How far an encounter has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has not started.
    Waiting,
    /// It is being fought.
    Running,
    /// Its last fighter has fallen.
    Cleared,
}

/// What a tick did to an encounter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The wave with this index has to enter now.
    WaveStarted(usize),
    /// It is won. This comes once.
    Cleared,
}

/// The state of one encounter.
#[derive(Clone, Debug, PartialEq)]
pub struct Encounter {
    pub(crate) stage: Stage,
    /// How many waves have entered.
    pub(crate) entered: usize,
    /// Once the next wave is due: the seconds until it enters.
    pub(crate) delay: Option<f64>,
    /// The seconds since the start, and since the last wave entered.
    pub(crate) time: f64,
    pub(crate) wave_time: f64,
    pub(crate) random: Pcg32,
    /// What was left of the shared health when it was last levelled out, from 0 to 1.
    pub(crate) shared_health: Option<f64>,
    /// How many fallen fighters the host no longer lists.
    pub(crate) unlisted_fallen: u32,
    /// The summons that have outlived their owners' nodes.
    pub strays: Summons,
}

impl Member {
    /// The health that it has at this `share` of its maximum, if that differs from what it has now.
    pub fn health_at(&self, share: f64) -> Option<f64> {
        let differs = share == 0.0 || (self.health / self.max_health - share).abs() > TOLERANCE;
        differs.then_some(share * self.max_health)
    }
}

impl Wave {
    /// Compiles a wave, and lists the designer's mistakes.
    pub fn compile(only_if: &str, delay: f64) -> (Self, Vec<Fault>) {
        let (field, mut faults) = ("only_if", Vec::new());
        let parsed = Condition::parse(only_if, &[]).and_then(|condition| {
            match condition.reads().facts().find(|it| !WAVE_FACTS.contains(it)) {
                Some(fact) => Err(ConditionError::NotInAWave { name: fact.into() }),
                None => Ok(condition),
            }
        });
        let only_if = parsed
            .map_err(|error| faults.push(Fault::BadCondition { field, error }))
            .unwrap_or_default();
        let is_usable = delay.is_finite() && delay >= 0.0;
        if !is_usable {
            faults.push(Fault::BadNumber {
                field: "delay",
                value: delay,
                wanted: "of 0 or more",
                default: 0.0,
            });
        }
        (Self { only_if, delay: if is_usable { delay } else { 0.0 } }, faults)
    }
}

impl Encounter {
    /// An encounter that has not started.
    pub fn new(seed: u64) -> Self {
        Self {
            stage: Stage::Waiting,
            entered: 0,
            delay: None,
            time: 0.0,
            wave_time: 0.0,
            random: Pcg32::seed_from_u64(seed),
            shared_health: None,
            unlisted_fallen: 0,
            strays: Summons::default(),
        }
    }

    /// How far it has got.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How many of its waves have entered.
    pub fn waves_entered(&self) -> usize {
        self.entered
    }

    /// Starts it, and returns whether it was waiting.
    pub fn start(&mut self) -> bool {
        let was_waiting = self.stage == Stage::Waiting;
        if was_waiting {
            self.stage = Stage::Running;
        }
        was_waiting
    }

    /// Notes that the host has taken `count` fallen fighters off its list.
    pub fn unlist(&mut self, count: u32) {
        self.unlisted_fallen = self.unlisted_fallen.saturating_add(count);
    }

    /// Whether the fighters of `wave` are in the room.
    pub fn has_entered(&self, wave: Option<usize>) -> bool {
        wave.is_none_or(|it| it < self.entered)
    }

    /// Lets `delta` seconds pass. `next` is the first wave that has not entered, and `strays` of its own
    /// summons are standing fighters.
    pub fn advance(
        &mut self,
        delta: f64,
        next: Option<&Wave>,
        members: &[Member],
        strays: usize,
    ) -> Option<Progress> {
        self.strays.advance(delta);
        if self.stage != Stage::Running {
            return None;
        }
        (self.time, self.wave_time) = (self.time + delta, self.wave_time + delta);
        let summons = strays + members.iter().map(|it| it.summons).sum::<usize>();
        let have_fallen = summons == 0 && self.standing(members).next().is_none();
        let Some(next) = next else {
            self.stage = if have_fallen { Stage::Cleared } else { Stage::Running };
            return have_fallen.then_some(Progress::Cleared);
        };
        self.delay = match self.delay {
            Some(left) => Some(left - delta),
            None => {
                (have_fallen || self.is_called_for(next, members, summons)).then_some(next.delay)
            }
        };
        self.delay.take_if(|left| reached(0.0, *left))?;
        (self.entered, self.wave_time) = (self.entered + 1, 0.0);
        Some(Progress::WaveStarted(self.entered - 1))
    }

    /// The part of each of `members`, in order.
    pub fn roles<'a>(
        &'a self,
        members: &'a [Member],
        shares_health: bool,
    ) -> impl Iterator<Item = Role> + 'a {
        let count = self.standing(members).count() as u32;
        let fallen = members.iter().filter(|it| !it.is_standing).count() as u32;
        let fallen = fallen.saturating_add(self.unlisted_fallen);
        let pool: f64 = self.sharing(members).map(|it| it.max_health).sum();
        members.iter().map(move |it| {
            let is_in = it.is_standing && self.has_entered(it.wave);
            Role {
                is_waiting: self.stage == Stage::Waiting || !self.has_entered(it.wave),
                is_alert: it.wave.is_some(),
                allies: count - u32::from(is_in),
                allies_lost: fallen - u32::from(!it.is_standing),
                health_share: if shares_health && self.shares(it) {
                    it.max_health / pool
                } else {
                    1.0
                },
            }
        })
    }

    /// For fighters that share their health: the share of its maximum that each in the room should have now.
    /// What each has lost or gained since the last call counts for all, and a newcomer adds its own health.
    pub fn level_health(&mut self, members: &[Member]) -> Option<f64> {
        let old = self.shared_health.take();
        let pool: f64 = self.sharing(members).map(|it| it.max_health).sum();
        let was_in = |it: &&Member| old.is_some() && it.was_sharing;
        let has_one_died = members.iter().filter(was_in).any(|it| it.is_dead);
        let last = old.unwrap_or(0.0);
        let changes =
            self.sharing(members).filter(was_in).map(|it| it.health / it.max_health - last);
        let left = (last + changes.sum::<f64>()).min(1.0);
        if pool == 0.0 {
            return None;
        } else if has_one_died || (left <= TOLERANCE && self.sharing(members).any(|it| was_in(&it)))
        {
            return Some(0.0);
        }
        let health = |it: &Member| if was_in(&it) { left * it.max_health } else { it.health };
        let share = self.sharing(members).map(health).sum::<f64>() / pool;
        // Rounding must not make a change out of nothing.
        let share = if (share - last).abs() <= TOLERANCE { last } else { share };
        self.shared_health = Some(share);
        Some(share)
    }

    /// Whether `member` is among those that share their health, if they do.
    pub fn shares(&self, member: &Member) -> bool {
        member.health > 0.0 && self.has_entered(member.wave)
    }

    fn standing<'a>(&self, members: &'a [Member]) -> impl Iterator<Item = &'a Member> {
        members.iter().filter(|it| it.is_standing && self.has_entered(it.wave))
    }

    fn sharing<'a>(&self, members: &'a [Member]) -> impl Iterator<Item = &'a Member> {
        members.iter().filter(|it| self.shares(it))
    }

    fn is_called_for(&mut self, wave: &Wave, members: &[Member], summons: usize) -> bool {
        let entered = || members.iter().filter(|it| self.has_entered(it.wave));
        let mut facts = FactTable::default();
        let [health, most] =
            [entered().map(|it| it.health).sum::<f64>(), entered().map(|it| it.max_health).sum()];
        facts.set(Fact::Health, health / most);
        facts.set(Fact::Allies, self.standing(members).count() as f64);
        facts.set(Fact::Summons, summons as f64);
        facts.set(Fact::Time, self.time);
        facts.set(Fact::PhaseTime, self.wave_time);
        if wave.only_if.reads().has(Fact::Random) {
            facts.set(Fact::Random, self.random.random());
        }
        wave.only_if.holds(&facts)
    }
}
