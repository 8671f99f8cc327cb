//! The fighters beside the boss: summons as they come and go, and the waves of an encounter.

use bosskit_core::Fight;
use bosskit_core::crowd::{self, Crowd};
use bosskit_core::encounter::{self, Encounter, Member};
use bosskit_core::fight::State;
use bosskit_core::summon::{Stage, Summon};
use glam::DVec3;

use super::{Fighter, Sim};
use crate::TICK;

/// The most fighters in one fight. Summons that summon could otherwise have no end.
const MAX_FIGHTERS: usize = 256;

impl Sim<'_> {
    /// Makes the fighters match the summons of the one at `index`.
    pub(super) fn follow_summons(&mut self, index: usize) {
        let (owner, mut next) = (self.fighters[index].id, 0);
        while let Some(summon) = { self.fighters[index].fight.summons().iter().nth(next) } {
            let (id, stage) = (summon.id, summon.stage);
            match (self.fighters.iter().position(|it| it.owner == Some((owner, id))), stage) {
                (None, Stage::Alive) => self.spawn(index, &summon.clone()),
                (Some(at), Stage::Alive) if self.fighters[at].fight.state() == State::Dead => {
                    self.fighters[index].fight.summons_mut().note_death(id);
                }
                (Some(at), Stage::Dead) if self.fighters[at].fight.health() > 0.0 => {
                    self.fighters[at].change(Fight::dismiss);
                }
                _ => {}
            }
            next += 1;
        }
    }

    fn spawn(&mut self, owner: usize, summon: &Summon) {
        let summoned =
            self.room.stage.summoned(&summon.scene).filter(|_| self.fighters.len() < MAX_FIGHTERS);
        let (Some((model, def)), owner) = (summoned, &self.fighters[owner]) else { return };
        let is_free = |id: &usize| self.fighters.iter().all(|it| it.id != *id);
        let id = (0..).find(is_free).unwrap_or_default();
        let mut fighter = Fighter::new(model, def, id, owner.fight.seed_for(summon.id));
        let feet = if summon.in_air { 0.0 } else { def.body.heights.min };
        fighter.put(
            def.plane
                .flatten(summon.position * (model.scale / owner.model.scale) - DVec3::Y * feet),
        );
        fighter.owner = Some((owner.id, summon.id));
        fighter.fight.alert();
        self.room.crowd.get_or_insert_with(Crowd::default);
        self.fighters.push(fighter);
    }

    /// Removes the summons that are dead and have left nothing behind. One that has fallen out of the level dies.
    pub(super) fn remove_the_gone(&mut self) {
        for index in (1..self.fighters.len()).rev() {
            let fighter = &mut self.fighters[index];
            if self.room.stage.is_in_a_pit(fighter.as_opponent().origin())
                && fighter.fight.health() > 0.0
            {
                fighter.change(Fight::kill);
            }
            let (fight, id) = (&fighter.fight, fighter.id);
            let is_spent = fight.has_died() && fight.hazard_count() == 0;
            let Some((owner, summon)) = fighter.owner.filter(|_| is_spent) else { continue };
            if self.fighters.iter().all(|it| it.owner.is_none_or(|(owner, _)| owner != id)) {
                self.fighters.remove(index);
                self.room.crowd.iter_mut().for_each(|it| it.remove(crowd::Member(id)));
                let owners = self.fighters.iter_mut().filter(|it| it.id == owner);
                owners.for_each(|it| it.fight.summons_mut().note_death(summon));
            }
        }
    }

    /// Shares out the encounter's health, tells each member its part, and lets `delta` seconds pass.
    pub(super) fn run_encounter(&mut self, delta: f64) {
        let (Some(encounter), Some(model)) =
            (&mut self.encounter, &self.room.stage.model.encounter)
        else {
            return;
        };
        let (members, summons) = self.fighters.split_at_mut(model.allies.len() + 1);
        let has_news = !members.iter().map(describe).eq(self.members.iter().copied());
        if has_news {
            self.members = members.iter().map(describe).collect();
            if model.shares_health {
                share_health(encounter, members, &mut self.members);
            }
        }
        let next = model.waves.get(encounter.waves_entered());
        let standing = summons.iter().filter(|it| it.fight.state() != State::Dead).count();
        let progress = encounter.advance(delta, next, &self.members, standing);
        if has_news || progress.is_some() {
            for (fighter, role) in
                members.iter_mut().zip(encounter.roles(&self.members, model.shares_health))
            {
                if fighter.fight.role() != role {
                    fighter.change(|it| it.set_role(role));
                }
            }
        }
        if progress.is_some() {
            // Those who have entered share the health from the next tick.
            self.members.clear();
        }
    }

    /// Runs what is between the fighters, after each has had its turn.
    pub(super) fn step_group(&mut self) {
        self.remove_the_gone();
        self.run_encounter(TICK);
    }

    /// Whether the boss is dead, or its whole encounter is cleared.
    pub fn is_won(&self) -> bool {
        match &self.encounter {
            Some(it) => it.stage() == encounter::Stage::Cleared,
            None => self.boss().fight.state() == State::Dead,
        }
    }
}

/// Levels out the health of `fighters`, who are `described`, and brings that up to date.
fn share_health(encounter: &mut Encounter, fighters: &mut [Fighter], described: &mut [Member]) {
    let share = encounter.level_health(described);
    for (fighter, member) in fighters.iter_mut().zip(described) {
        fighter.was_sharing_health = encounter.shares(member);
        match share.filter(|_| fighter.was_sharing_health).and_then(|it| member.health_at(it)) {
            Some(0.0) => fighter.change(Fight::kill),
            Some(health) => _ = fighter.change(|it| it.set_health(health)),
            None => {}
        }
        *member = describe(fighter);
    }
}

fn describe(fighter: &Fighter) -> Member {
    let fight = &fighter.fight;
    Member {
        wave: fighter.model.wave,
        health: fight.health(),
        max_health: fight.traits().max_health,
        is_dead: fight.health() == 0.0,
        was_sharing: fighter.was_sharing_health,
        is_standing: !fight.has_died(),
        summons: 0,
    }
}
