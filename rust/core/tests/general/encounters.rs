//! Random encounters of real fights, under random hits.

use bosskit_core::Fight;
use bosskit_core::damage::Damage;
use bosskit_core::encounter::{Encounter, Member, Progress, Stage, Wave};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::random::config;
use crate::support::{Fighter, attack};

const TICK: f64 = 0.1;

#[derive(Clone)]
struct Room {
    encounter: Encounter,
    waves: Vec<Wave>,
    fights: Vec<(Fight, Option<usize>)>,
    shares_health: bool,
    sharers: Vec<usize>,
    progress: Vec<Progress>,
}

impl Room {
    fn members(&self) -> Vec<Member> {
        let describe = |(index, (fight, wave)): (usize, &(Fight, _))| Member {
            is_dead: fight.has_died(),
            was_sharing: self.sharers.contains(&index),
            wave: *wave,
            health: fight.health(),
            max_health: fight.traits().max_health,
            is_standing: !fight.has_died(),
            summons: 0,
        };
        self.fights.iter().enumerate().map(describe).collect()
    }

    fn health(&self) -> f64 {
        self.members().iter().map(|it| it.health).sum()
    }

    fn sync(&mut self) {
        let members = self.members();
        self.sharers =
            (0..members.len()).filter(|it| self.encounter.shares(&members[*it])).collect();
        if self.shares_health
            && let Some(share) = self.encounter.level_health(&members)
        {
            for ((fight, _), member) in
                self.fights.iter_mut().zip(&members).filter(|(_, it)| self.encounter.shares(it))
            {
                fight.set_health(share * member.max_health).unwrap();
            }
        }
        let members = self.members();
        for ((fight, _), role) in
            self.fights.iter_mut().zip(self.encounter.roles(&members, self.shares_health))
        {
            fight.set_role(role);
        }
    }

    /// Hits each of `victims` that has entered, all on one tick.
    fn tick(&mut self, victims: &[usize], damage: f64) {
        let (mut dealt, before, count) = (0.0, self.health(), self.fights.len());
        for victim in victims {
            let (fight, wave) = &mut self.fights[victim % count];
            if self.encounter.has_entered(*wave) && !fight.has_died() {
                fight.take_hit(Damage::of(damage)).unwrap();
                dealt += damage;
            }
        }
        self.sync();
        let members = self.members();
        if self.shares_health && members.iter().any(|it| self.encounter.shares(it)) {
            assert!(
                (before - dealt - self.health()).abs() < 1e-6,
                "the pool lost {}, not {dealt}",
                before - self.health()
            );
        }
        let next = self.waves.get(self.encounter.waves_entered());
        self.progress.extend(self.encounter.advance(TICK, next, &members, 0));
        self.sync();
        assert!(self.encounter.stage() != Stage::Cleared || self.health() == 0.0);
    }
}

prop_compose! {
    fn any_room()(
        waves in vec((select(vec!["", "", "true", "health < 0.5", "allies <= 1", "random < 0.1", "phase_time > 1", "oops"]), -0.2..1.0), 0..4),
        fighters in vec((1.0..60.0, 0..5usize), 1..8),
        shares_health: bool,
    ) -> Room {
        let fight = |(max_health, wave): (f64, usize)| {
            let def = Fighter::with([attack("swipe")]).traits(|it| it.max_health = max_health).compile();
            (Fight::new(def, 1), Some(wave).filter(|it| *it < waves.len()))
        };
        let fights = fighters.into_iter().map(fight).collect();
        let waves = waves.iter().map(|(only_if, delay)| Wave::compile(only_if, *delay).0).collect();
        let mut room = Room { encounter: Encounter::new(1), waves, fights, shares_health, sharers: Vec::new(), progress: Vec::new() };
        room.encounter.start();
        room.sync();
        room
    }
}

impl std::fmt::Debug for Room {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?}", (&self.waves, self.members(), self.shares_health))
    }
}

fn any_hits() -> impl Strategy<Value = Vec<(Vec<usize>, f64)>> {
    vec((vec(0..8usize, 0..4), 0.1..30.0), 0..40)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn each_wave_enters_once_in_order_and_it_clears_once_whoever_dies_together(mut room in any_room(), hits in any_hits()) {
        hits.iter().for_each(|(victims, damage)| room.tick(victims, *damage));
        (0..70).for_each(|_| room.tick(&[0, 1, 2, 3, 4, 5, 6], 1e3));
        let expected = Vec::from_iter((0..room.waves.len()).map(Progress::WaveStarted).chain([Progress::Cleared]));
        prop_assert_eq!(room.progress, expected);
    }

    #[test]
    fn an_encounter_resumed_from_json_continues_identically(mut room in any_room(), [before, later] in [any_hits(), any_hits()]) {
        before.iter().take(5).for_each(|(victims, damage)| room.tick(victims, *damage));
        let (encounter, ()) = Encounter::from_text(&room.encounter.to_text(&())).unwrap();
        let mut resumed = Room { encounter, ..room.clone() };
        for (victims, damage) in &later {
            room.tick(victims, *damage);
            resumed.tick(victims, *damage);
        }
        prop_assert_eq!((room.members(), room.progress), (resumed.members(), resumed.progress));
    }
}
