use bosskit_core::fight::State;
use bosskit_core::spec::{AttackSpec, HitShape};
use bosskit_core::world::{Contact, ReceiverId};
use glam::DVec3;

use crate::bout::{Fighter, PLAYER, attack};

fn bystander(ally: bool) -> Contact {
    Contact { receiver: ReceiverId(2), position: DVec3::X * -30.0, ally }
}

#[test]
fn a_swing_settles_once_with_each_receiver_and_pushes_it_away() {
    let long = AttackSpec { active_time: 1.0, knockback: 20.0, ..attack("a") };
    let mut bout = Fighter::with([long]).traits(|it| it.damage_multiplier = 3.0).against(50.0);
    bout.bystanders = vec![bystander(false), bystander(false)];
    bout.until(State::Recover);
    let dealt: Vec<_> = bout.hits.iter().map(|hit| (hit.damage, hit.knockback.x)).collect();
    assert_eq!(dealt, [(3.0, 20.0), (3.0, -20.0)]);
}

#[test]
fn allies_are_hit_only_with_friendly_fire() {
    for (friendly_fire, hits) in [(false, 1), (true, 2)] {
        let fighter = Fighter::with([attack("a")]).traits(|it| it.friendly_fire = friendly_fire);
        let mut bout = fighter.against(50.0);
        bout.bystanders = vec![bystander(true)];
        bout.until(State::Recover);
        assert_eq!(bout.hits.len(), hits);
    }
}

#[test]
fn ending_the_swing_drops_the_hits_not_yet_delivered() {
    let mut bout = Fighter::with([attack("a")]).against(50.0);
    bout.bystanders = vec![bystander(false)];
    while bout.fight.state() != State::Active {
        bout.tick_until_delivery();
    }
    assert_eq!(bout.fight.next_hit().unwrap().receiver, PLAYER);
    bout.fight.interrupt();
    assert_eq!(bout.fight.next_hit(), None);
}

#[test]
fn line_of_sight_stops_both_the_pick_and_the_hit() {
    let mut bout = Fighter::with([attack("a")]).traits(|it| it.line_of_sight = true).against(50.0);
    bout.until(State::Windup);
    bout.hidden = true;
    bout.run(10.0);
    assert_eq!((bout.attacks.len(), bout.hits.len()), (1, 0));
}

#[test]
fn an_attack_with_no_shape_hits_nothing() {
    let taunt = AttackSpec { hit_shape: HitShape::Nothing, ..attack("a") };
    let mut bout = Fighter::with([taunt]).against(50.0);
    bout.until(State::Recover);
    assert_eq!(bout.hits, []);
}

#[test]
fn fractions_are_carried_for_each_receiver() {
    let mut fight = Fighter::with([attack("a")]).against(50.0).fight;
    assert_eq!([(); 4].map(|()| fight.whole_damage(PLAYER, 1.5)), [1, 2, 1, 2]);
    assert_eq!(fight.whole_damage(PLAYER, 0.5), 0);
    assert_eq!((0..10).map(|_| fight.whole_damage(ReceiverId(2), 0.1)).sum::<i64>(), 1);
    fight.retain_receivers(|receiver| receiver != PLAYER);
    assert_eq!(fight.whole_damage(PLAYER, 0.5), 0);
}
