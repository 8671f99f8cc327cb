use bosskit_core::fight::{Event, State};
use bosskit_core::spec::{AttackSpec, RelocationKind, Selector};
use bosskit_core::view::MarkKind;

use crate::support::{Fighter, Game, TICK, attack};

fn selecting(selector: Selector, attacks: impl IntoIterator<Item = AttackSpec>) -> Fighter {
    Fighter::with(attacks).edit_phase(0, |phase| phase.rhythm.selector = selector)
}

fn caster() -> Fighter {
    selecting(Selector::Gems, ["dark", "fire", "ice", "cure"].map(attack))
        .edit_phase(0, |it| it.move_speed = 0.0)
}

/// Each gem's id and its attack's.
fn gems(game: &Game) -> Vec<(u64, String)> {
    game.marks(MarkKind::Gem)
        .iter()
        .map(|gem| (gem.id, gem.attack.unwrap().id.to_string()))
        .collect()
}

#[test]
fn a_sequence_keeps_its_order_and_walks_into_each_band() {
    let far = AttackSpec { min_range: 150.0, reach: 300.0, ..attack("far") };
    let mut game = selecting(Selector::Sequence, [attack("a"), attack("b"), far]).against(50.0);
    assert_eq!(game.run(20.0).attacks[..7], ["a", "b", "far", "a", "b", "far", "a"]);
}

#[test]
fn a_gem_cycle_is_the_cast_then_the_refill_then_the_telegraph() {
    let mut game = caster().against(5000.0);
    assert_eq!((game.until(State::Windup), gems(&game).len()), (91, 2));
    game.until(State::Active);
    assert_eq!(gems(&game).len(), 1);
    game.until(State::Idle);
    assert_eq!([2.45, 0.05].map(|time| gems(game.run(time)).len()), [1, 2]);
    assert_eq!(game.until(State::Windup), 90);
}

#[test]
fn the_pick_is_even_and_a_fresh_gem_always_shows_for_the_whole_delay() {
    let mut game = caster().against(50.0);
    let (mut newest, mut shown_for, mut casts, mut older_picked) = (0, 0.0, 0, 0);
    while casts < 2000 {
        let before = gems(&game);
        game.tick();
        let held = gems(&game);
        let latest = held.iter().map(|(id, _)| *id).max().unwrap();
        shown_for = if latest > newest { 0.0 } else { shown_for + TICK };
        newest = newest.max(latest);
        if let Some(cast) = game.attacks.pop() {
            assert!(shown_for >= 1.5 - 1e-6 && before == held && held[0].1 != held[1].1);
            casts += 1;
            older_picked += usize::from(held.iter().min().unwrap().1 == cast);
        }
    }
    // Three standard deviations of a fair coin.
    assert!(older_picked.abs_diff(1000) <= 67, "{older_picked}");
}

#[test]
fn a_teleport_cancels_a_cast_and_the_gem_stays() {
    let mut game = caster()
        .edit_phase(0, |it| {
            (it.relocation.kind, it.relocation.relocate_interval) = (RelocationKind::Teleport, 1.8)
        })
        .against(50.0);
    game.until(State::Windup);
    let held = gems(&game);
    game.until(State::Relocate);
    game.until(State::Idle);
    assert_eq!((game.count(Event::AttackFinished { cancelled: true }), gems(&game)), (1, held));
}

#[test]
fn a_caster_with_one_attack_is_named() {
    assert!(
        selecting(Selector::Gems, [attack("a")]).problems()[0]
            .contains("both gems are always the same")
    );
}

#[test]
fn however_often_it_teleports_its_casts_come_off() {
    let mut game = caster()
        .edit_phase(0, |it| {
            (it.relocation.kind, it.relocation.relocate_interval) = (RelocationKind::Teleport, 1.0)
        })
        .against(50.0);
    assert!(game.run(60.0).count(Event::WindowOpened) >= 4);
}
