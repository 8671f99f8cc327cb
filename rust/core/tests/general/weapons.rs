use bosskit_core::damage::weapons::{SpentWeapons, Switches, Touch, WeaponHistory};
use glam::DVec3;

use crate::support::TICK;

fn touch(weapon: &'static str, multiplier: f64) -> Touch<&'static str> {
    Touch { weapon, position: DVec3::ZERO, multiplier }
}

#[test]
fn a_swing_hits_once_at_the_weakest_spot_it_touches() {
    let mut spent = SpentWeapons::default();
    let touches = vec![touch("sword", 1.0), touch("arrow", 1.0), touch("sword", 2.0)];
    assert_eq!(spent.strike(touches.clone(), TICK, |_| None), [touches[2], touches[1]]);
    spent.strike(Vec::new(), TICK, |weapon| {
        (weapon == "arrow").then_some((DVec3::ZERO, <_>::default()))
    });
    assert_eq!(spent.strike(touches.clone(), TICK, |_| None), [touches[2]]);
}

#[test]
fn a_weapon_that_stays_on_hits_again_only_after_staying_clear_or_going_away() {
    for (clear_ticks, distance, hits) in
        [(0, 0.0, 1), (17, 100.0, 1), (18, 100.0, 3), (1, 200.0, 3)]
    {
        let (mut spent, locate) =
            (SpentWeapons::default(), |_| Some((DVec3::X * distance, <_>::default())));
        let pass = |_| {
            (0..clear_ticks).for_each(|_| _ = spent.strike(Vec::new(), TICK, locate));
            spent.strike(vec![touch("blade", 1.0)], TICK, locate).len()
        };
        assert_eq!((0..3).map(pass).sum::<usize>(), hits);
    }
}

#[test]
fn monitoring_switches_a_weapon_unless_something_else_is_seen_to() {
    let idle = Switches {
        is_enabled: true,
        monitorable: true,
        monitoring: false,
        has_mask: true,
        free_position: None,
    };
    let at = |x| Switches { free_position: Some(DVec3::X * x), ..idle };
    let sightings = [
        (vec![idle], false),
        (vec![idle, Switches { monitoring: true, ..idle }], true),
        (vec![Switches { is_enabled: false, ..idle }, idle], true),
        (vec![Switches { has_mask: false, ..idle }], true),
        (vec![at(0.0), at(5.0)], true),
        (vec![at(0.0), Switches { monitoring: true, ..at(5.0) }, at(9.0)], false),
    ];
    for (seen, is_live) in sightings {
        let mut history = WeaponHistory::default();
        seen.iter().for_each(|now| _ = history.note(now));
        assert_eq!(history.is_live(seen.last().unwrap()), is_live, "{seen:?}");
    }
}
