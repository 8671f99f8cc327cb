//! Totals the results of fights, in memory that does not grow with their number.

use std::collections::BTreeMap;

use bosskit_core::Definition;
use bosskit_core::fight::State;
use bosskit_core::spec::AttackIndex;
use indexmap::IndexMap;
use serde::Serialize;
use smol_str::SmolStr;

use super::TIME_LIMIT;
use crate::options::DEFAULT_HITS;
use crate::sim::is_contact;
use crate::{LandedHit, Sim, Skill, TICK, seconds};

/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.96;
/// Seconds in one bar of the histogram.
const BIN: f64 = 5.0;
/// Damage is summed as an integer, in this many parts per point.
const DAMAGE_PARTS: f64 = 1e6;

/// Holds only integers, so that the totals are the same in any order of addition.
#[derive(Default)]
pub struct Tally {
    fights: u64,
    wins: u64,
    losses: u64,
    ticks: u64,
    squared_ticks: u128,
    punish_ticks: u64,
    /// For each bar of the histogram, the wins and the other fights.
    lengths: Vec<[u64; 2]>,
    /// Uses, hits and damage, by the index of the boss's attack.
    attacks: Vec<[u128; 3]>,
    /// Hits and damage, by the name of whatever else has hurt the player.
    others: BTreeMap<SmolStr, [u128; 2]>,
    /// Ticks spent in each phase, by slot.
    phase_ticks: Vec<u64>,
}

/// A figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    low: f64,
    high: f64,
}

/// How one bot fared. Uses, hits, damage and seconds are for the average fight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Playtest {
    pub skill: Skill,
    fights: u64,
    pub unfinished: u64,
    pub win_rate: Estimate,
    pub seconds: Estimate,
    punish_seconds: f64,
    lengths: Vec<Bin>,
    attacks: Vec<AttackShare>,
    /// What else hurts the player: other fighters, contact, the effects of phases and rules, and pits.
    other_damage: Vec<OtherShare>,
    phases: Vec<PhaseShare>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Bin {
    from: f64,
    wins: u64,
    others: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
struct AttackShare {
    attack: String,
    uses: f64,
    hits: f64,
    damage: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct OtherShare {
    source: String,
    hits: f64,
    damage: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct PhaseShare {
    phase: String,
    seconds: f64,
}

/// Adds a hit of `damage` to a count of hits and a sum of damage.
fn count_hit(sums: &mut [u128], damage: f64) {
    sums[0] += 1;
    sums[1] = sums[1].saturating_add((damage * DAMAGE_PARTS).round() as u128);
}

impl Tally {
    pub fn new(def: &Definition) -> Self {
        Self {
            lengths: vec![[0; 2]; (TIME_LIMIT / BIN) as usize + 1],
            attacks: vec![[0; 3]; def.attacks().count()],
            phase_ticks: vec![0; def.phases().last().map_or(0, |phase| phase.slot + 1)],
            ..Self::default()
        }
    }

    pub fn record_tick(&mut self, sim: &Sim, started: Option<AttackIndex>) {
        let (fight, player) = (&sim.boss().fight, &sim.room.player);
        self.phase_ticks[fight.phase().slot] += 1;
        self.punish_ticks += u64::from(fight.state() == State::Punish);
        started.inspect(|it| self.attacks[it.0][0] += 1);
        for LandedHit { hit, dealer, .. } in &sim.room.hits {
            let sums = match (dealer, fight.find_attack(&hit.attack)) {
                (None, Some(attack)) => &mut self.attacks[attack.0][1..],
                (Some(name), _) => self.others.entry(SmolStr::clone(name)).or_default(),
                _ => self
                    .others
                    .entry(if is_contact(hit) { "contact" } else { "effects" }.into())
                    .or_default(),
            };
            count_hit(sums, hit.damage.amount);
        }
        if player.has_fallen {
            count_hit(
                self.others.entry("pits".into()).or_default(),
                player.profile.health / DEFAULT_HITS,
            );
        }
    }

    /// `won` is `None` for a fight that reached the time limit.
    pub fn record_end(&mut self, (won, ticks): (Option<bool>, u32)) {
        self.fights += 1;
        self.wins += u64::from(won == Some(true));
        self.losses += u64::from(won == Some(false));
        self.ticks += u64::from(ticks);
        self.squared_ticks += u128::from(ticks).pow(2);
        self.lengths[(seconds(ticks) / BIN) as usize][usize::from(won != Some(true))] += 1;
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.fights += other.fights;
        self.wins += other.wins;
        self.losses += other.losses;
        self.ticks += other.ticks;
        self.squared_ticks += other.squared_ticks;
        self.punish_ticks += other.punish_ticks;
        let counts = self.lengths.iter_mut().flatten().chain(&mut self.phase_ticks);
        counts
            .zip(other.lengths.iter().flatten().chain(&other.phase_ticks))
            .for_each(|(a, b)| *a += b);
        let sums = self.attacks.iter_mut().flatten();
        sums.zip(other.attacks.iter().flatten()).for_each(|(a, b)| *a = a.saturating_add(*b));
        for (name, sums) in other.others {
            let own = self.others.entry(name).or_default();
            own.iter_mut().zip(sums).for_each(|(a, b)| *a = a.saturating_add(b));
        }
        self
    }

    pub fn summary(&self, skill: Skill, def: &Definition) -> Playtest {
        let fights = self.fights as f64;
        let mean_seconds = |ticks: u64| ticks as f64 * TICK / fights;
        let used = self.lengths.iter().rposition(|bin| *bin != [0; 2]).map_or(0, |last| last + 1);
        let bin = |(index, &[wins, others]): (usize, &[u64; 2])| Bin {
            from: index as f64 * BIN,
            wins,
            others,
        };
        let phase = |phase: &bosskit_core::definition::Phase| PhaseShare {
            phase: crate::phase_name(phase),
            seconds: mean_seconds(self.phase_ticks[phase.slot]),
        };
        let other = |(name, [hits, damage]): (&SmolStr, &[u128; 2])| OtherShare {
            source: name.to_string(),
            hits: *hits as f64 / fights,
            damage: *damage as f64 / fights / DAMAGE_PARTS,
        };
        Playtest {
            skill,
            fights: self.fights,
            unfinished: self.fights - self.wins - self.losses,
            win_rate: self.win_rate(),
            seconds: self.length(),
            punish_seconds: mean_seconds(self.punish_ticks),
            lengths: self.lengths[..used].iter().enumerate().map(bin).collect(),
            attacks: self.attack_shares(def),
            other_damage: self.others.iter().map(other).collect(),
            phases: def.phases().iter().map(phase).collect(),
        }
    }

    /// Merges attacks with the same id, as a boss with several forms has a copy for each form.
    fn attack_shares(&self, def: &Definition) -> Vec<AttackShare> {
        let mut shares = IndexMap::<_, AttackShare>::new();
        for (index, attack) in def.attacks() {
            let [uses, hits, damage] =
                self.attacks[index.0].map(|sum| sum as f64 / self.fights as f64);
            let share = shares.entry(&attack.id).or_default();
            share.attack = attack.id.to_string();
            share.uses += uses;
            share.hits += hits;
            share.damage += damage / DAMAGE_PARTS;
        }
        shares.into_values().collect()
    }

    /// The Wilson score interval, which stays valid at rates of 0 and 1.
    fn win_rate(&self) -> Estimate {
        let (count, value) = (self.fights as f64, self.wins as f64 / self.fights as f64);
        let middle = (value + Z * Z / (2.0 * count)) / (1.0 + Z * Z / count);
        let spread = Z * (value * (1.0 - value) / count + Z * Z / (4.0 * count * count)).sqrt()
            / (1.0 + Z * Z / count);
        Estimate {
            value,
            low: (middle - spread).clamp(0.0, value),
            high: (middle + spread).clamp(value, 1.0),
        }
    }

    fn length(&self) -> Estimate {
        let (count, mean) = (self.fights as f64, self.ticks as f64 / self.fights as f64);
        let variance = (self.squared_ticks as f64 / count - mean * mean).max(0.0);
        let spread = Z * (variance / (count - 1.0).max(1.0)).sqrt();
        Estimate {
            value: mean * TICK,
            low: (mean - spread).max(0.0) * TICK,
            high: (mean + spread) * TICK,
        }
    }
}
