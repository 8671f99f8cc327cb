//! What each name in a condition stands for.

use super::body::Terrain;
use super::observation::Observation;
use super::senses::Footing;
use super::state::State;
use super::{Fight, FightState};
use crate::definition::{Effect, Fact, FactSet, Facts};
use crate::math::ground;
use crate::world::World;

impl Facts for Fight {
    fn get(&self, fact: Fact) -> f64 {
        let (state, senses) = (&self.state, &self.state.senses);
        let offset = senses.target.map(|it| it.offset);
        let is_in = |wanted| f64::from(self.state() == wanted);
        match fact {
            Fact::Distance => offset.map_or(f64::INFINITY, |it| ground(it).length()),
            Fact::TargetHeight => offset.map_or(0.0, |it| it.y),
            Fact::TargetAngle => {
                let way = offset.and_then(|it| ground(it).try_normalize());
                way.map_or(0.0, |it| self.facing().angle_to(it).abs().to_degrees())
            }
            Fact::TargetOnFloor => senses.footing.target_on_floor.into(),
            Fact::Health => self.health() / self.traits().max_health,
            Fact::Phase => state.phases.current as f64,
            Fact::Time => state.clock.time,
            Fact::PhaseTime => state.phases.elapsed,
            Fact::Random => senses.random,
            Fact::OnFloor => senses.footing.on_floor.into(),
            Fact::AtWall => senses.footing.at_wall.into(),
            Fact::AtLedge => senses.footing.at_ledge.into(),
            Fact::Arrived => state.body.has_arrived.into(),
            Fact::Moves => state.gaits.moves.into(),
            Fact::Attacking => self.is_swinging().into(),
            Fact::WindingUp => {
                state.activity.swing().is_some_and(|it| it.state() == State::Windup).into()
            }
            Fact::Staggered => is_in(State::Stagger),
            Fact::Punished => is_in(State::Punish),
            Fact::Relocating => is_in(State::Relocate),
            Fact::LandedHit => senses.landed_hit.into(),
            Fact::DamageTaken => senses.damage_taken,
            Fact::Summons => self.summon_count() as f64,
            Fact::AlliesLost => self.role().allies_lost.into(),
            Fact::Allies => self.role().allies.into(),
        }
    }

    /// An attack may outlive the edit that removed a meter.
    fn meter(&self, index: usize) -> f64 {
        self.state.meters.get(index).map_or(0.0, |it| it.value)
    }
}

impl Fight {
    /// Whether a hurtbox whose `only_if` is `text` takes hits now.
    pub fn is_hurtbox_open(&self, text: &str) -> bool {
        let known = self.config.def.hurtbox_conditions.iter().find(|(own, _)| own == text);
        known.is_none_or(|(_, condition)| condition.allows(self))
    }

    /// Its decoys and its summons. Those that are sure to come on this tick count already, or a rule for
    /// `summons == 0` would fire just before the first of them.
    fn summon_count(&self) -> usize {
        let FightState { summons, hazards, .. } = &self.state;
        let due = self.running_timelines().flat_map(|swing| {
            let is_sure = move |(index, effect, _): &(usize, &Effect, _)| {
                !effect.only_if.is_set() && !effect.until.is_set() && swing.is_due(*index)
            };
            swing.effects().filter(is_sure).filter_map(|(_, effect, _)| effect.summon())
        });
        let coming: u32 = due.map(|it| it.count.min(summons.room_for(it))).sum();
        summons.count() + coming as usize + hazards.ring.as_ref().map_or(0, |it| it.decoys.len())
    }

    /// The facts that any condition could read now.
    pub(super) fn reads(&self) -> FactSet {
        self.timeline_reads().union(self.config.def.reads).union(self.config.def.rule_reads)
    }

    /// The facts that the conditions of its timelines read.
    pub(super) fn timeline_reads(&self) -> FactSet {
        let reads = self.state.timelines().map(|it| it.attack.summary.reads);
        reads.fold(FactSet::default(), FactSet::union)
    }

    pub(super) fn sense_footing(
        &mut self,
        seen: &Observation,
        reads: FactSet,
        world: &mut dyn World,
    ) {
        let (cx, body) = (&self.config.context(&self.state), &self.state.body);
        let terrain = &mut Terrain { cx, seen, world };
        self.state.senses.footing = Footing::of(&body.facing, body.altitude.height, reads, terrain);
    }
}
