use bosskit_core::Fight;
use bosskit_core::fight::State;
use bosskit_core::spec::{AttackSpec, HitShape};
use bosskit_core::world::{Contact, ReceiverId};
use glam::DVec3;

use crate::support::{Fighter, PLAYER, attack};

fn bystander(ally: bool) -> Contact {
    Contact { receiver: ReceiverId(2), position: DVec3::X * -30.0, ally }
}

#[test]
fn a_swing_settles_once_with_each_receiver_and_pushes_it_away() {
    let long = AttackSpec { active_time: 1.0, knockback: 20.0, ..attack("a") };
    let mut game = Fighter::with([long]).traits(|it| it.damage_multiplier = 3.0).against(50.0);
    game.bystanders = vec![bystander(false), bystander(false)];
    game.until(State::Recover);
    let dealt: Vec<_> =
        game.hits.iter().map(|hit| (hit.damage.amount, hit.damage.knockback.x)).collect();
    assert_eq!(dealt, [(3.0, 20.0), (3.0, -20.0)]);
}

#[test]
fn allies_are_hit_only_with_friendly_fire() {
    for (friendly_fire, hits) in [(false, 1), (true, 2)] {
        let fighter = Fighter::with([attack("a")]).traits(|it| it.friendly_fire = friendly_fire);
        let mut game = fighter.against(50.0);
        game.bystanders = vec![bystander(true)];
        game.until(State::Recover);
        assert_eq!(game.hits.len(), hits);
    }
}

#[test]
fn ending_the_swing_drops_the_hits_not_yet_delivered() {
    let mut game = Fighter::with([attack("a")]).against(50.0);
    game.bystanders = vec![bystander(false)];
    game.on_hit = Fight::interrupt;
    game.run(1.6);
    let receivers: Vec<_> = game.hits.iter().map(|hit| hit.receiver).collect();
    assert_eq!((receivers, game.fight.has_hits()), (vec![PLAYER], false));
}

#[test]
fn line_of_sight_stops_both_the_pick_and_the_hit() {
    let mut game = Fighter::with([attack("a")]).traits(|it| it.line_of_sight = true).against(50.0);
    game.until(State::Windup);
    game.hidden = true;
    game.run(10.0);
    assert_eq!((game.attacks.len(), game.hits.len()), (1, 0));
}

#[test]
fn an_attack_with_no_shape_hits_nothing() {
    let taunt = AttackSpec { hit_shape: HitShape::Nothing, ..attack("a") };
    let mut game = Fighter::with([taunt]).against(50.0);
    game.until(State::Recover);
    assert_eq!(game.hits, []);
}

#[test]
fn fractions_are_carried_for_each_receiver() {
    let mut fight = Fighter::with([attack("a")]).against(50.0).fight;
    assert_eq!([(); 4].map(|()| fight.remainders().whole_damage(PLAYER, 1.5)), [1, 2, 1, 2]);
    assert_eq!(fight.remainders().whole_damage(PLAYER, 0.5), 0);
    assert_eq!(
        (0..10).map(|_| fight.remainders().whole_damage(ReceiverId(2), 0.1)).sum::<i64>(),
        1
    );
    fight.remainders().retain(|receiver| receiver != PLAYER);
    assert_eq!(fight.remainders().whole_damage(PLAYER, 0.5), 0);
}
