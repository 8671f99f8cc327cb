use bosskit_core::weapons::{SpentWeapons, Touch};
use glam::DVec3;

use crate::bout::TICK;

fn touch(weapon: &'static str, multiplier: f64) -> Touch<&'static str> {
    Touch { weapon, position: DVec3::ZERO, multiplier }
}

#[test]
fn a_swing_hits_once_at_the_weakest_spot_it_touches() {
    let mut spent = SpentWeapons::default();
    let touches = vec![touch("sword", 1.0), touch("arrow", 1.0), touch("sword", 2.0)];
    assert_eq!(spent.strike(touches.clone(), TICK, |_| None), [touches[2], touches[1]]);
    spent.strike(Vec::new(), TICK, |weapon| (weapon == "arrow").then_some(DVec3::ZERO));
    assert_eq!(spent.strike(touches.clone(), TICK, |_| None), [touches[2]]);
}

#[test]
fn a_weapon_that_stays_on_hits_again_only_after_staying_clear_or_going_away() {
    for (clear_ticks, distance, hits) in
        [(0, 0.0, 1), (17, 100.0, 1), (18, 100.0, 3), (1, 200.0, 3)]
    {
        let (mut spent, locate) = (SpentWeapons::default(), |_| Some(DVec3::X * distance));
        let pass = |_| {
            (0..clear_ticks).for_each(|_| _ = spent.strike(Vec::new(), TICK, locate));
            spent.strike(vec![touch("blade", 1.0)], TICK, locate).len()
        };
        assert_eq!((0..3).map(pass).sum::<usize>(), hits);
    }
}
