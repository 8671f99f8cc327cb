use bosskit_core::drag_handle::DragHandle;
use bosskit_core::math::Span;
use bosskit_core::spec::{AttackIndex, AttackSpec, Selector, Timing};

use crate::support::{Fighter, attack};

fn beat_end(fighter: &Fighter, beat: usize) -> Option<DragHandle> {
    DragHandle::beat_end(
        &fighter.spec.attacks[0],
        fighter.compile().attack(AttackIndex(0)),
        beat,
        60.0,
    )
}

fn drag(handle: Option<DragHandle>, to: f64) -> (&'static str, f64) {
    (handle.unwrap().field, handle.unwrap().value_at(to).unwrap())
}

#[test]
fn a_beat_snaps_to_whole_ticks_from_its_own_start() {
    let fighter = Fighter::with([attack("a")]);
    assert_eq!(drag(beat_end(&fighter, 0), 0.404), ("windup_time", 0.4));
    assert_eq!(drag(beat_end(&fighter, 1), 0.752), ("active_time", 0.2));
    assert_eq!(drag(beat_end(&fighter, 2), 0.67 + 0.503), ("recover_time", 0.5));
}

#[test]
fn a_beat_may_vanish_but_the_window_keeps_a_tick() {
    let fighter = Fighter::with([attack("a")]);
    let shortest = [0, 1, 2].map(|beat| drag(beat_end(&fighter, beat), -5.0).1);
    assert_eq!(shortest, [0.0, 1.0 / 60.0, 0.0]);
}

#[test]
fn a_beat_that_a_clip_times_has_no_handle() {
    let fighter = Fighter::with([AttackSpec { timing: Timing::Clips, ..attack("a") }]).rig(&[]);
    assert_eq!([0, 1, 2].map(|beat| beat_end(&fighter, beat).is_some()), [false, false, true]);
}

#[test]
fn a_chains_window_moves_within_its_last_clip() {
    let chain = vec!["wind".into(), "strike".into()];
    let (window_start, window_end) = (0.25, 0.5);
    let spec = AttackSpec { timing: Timing::Chain, chain, window_start, window_end, ..attack("a") };
    let fighter = Fighter::with([spec]).rig(&[("wind", 0.5), ("strike", 2.0)]);
    assert_eq!(drag(beat_end(&fighter, 0), 0.752), ("window_start", 0.125));
    assert_eq!(drag(beat_end(&fighter, 0), 0.0), ("window_start", 0.0));
    assert!(drag(beat_end(&fighter, 0), 9.0).1 < window_end);
    assert!(drag(beat_end(&fighter, 1), 0.0).1 > window_start);
    assert_eq!(drag(beat_end(&fighter, 1), 9.0), ("window_end", 1.0));
    assert_eq!(beat_end(&fighter, 2), None);
}

#[test]
fn a_threshold_stays_between_its_neighbours() {
    let def = Fighter::three_phases().compile();
    let to = |slot, place| drag(DragHandle::threshold(&def, slot), place).1;
    assert_eq!([to(1, 0.617), to(1, 2.0), to(1, 0.0)], [0.62, 0.99, 0.26]);
    assert_eq!([to(2, 1.0), to(2, -1.0)], [0.49, 0.01]);
    assert_eq!(DragHandle::threshold(&def, 0), None);
}

#[test]
fn the_ends_of_a_band_never_cross() {
    let ends = |fighter: Fighter, to| {
        let handles = DragHandle::range_ends(
            &fighter.spec.attacks[0],
            fighter.compile().attack(AttackIndex(0)),
        );
        handles.map(|handle| drag(Some(handle), to)).collect::<Vec<_>>()
    };
    let fighter = || Fighter::with([AttackSpec { min_range: 40.0, ..attack("a") }]);
    assert_eq!(ends(fighter(), 10.4), [("min_range", 10.0), ("reach", 41.0)]);
    assert_eq!(ends(fighter(), 300.0), [("min_range", 95.0), ("reach", 300.0)]);
    assert_eq!(ends(Fighter::enemy(), 70.0), [("attack_range", 70.0)]);
}

#[test]
fn gaps_lie_between_the_body_and_the_longest_reach() {
    let range = |min_range, reach, weight| AttackSpec { min_range, reach, weight, ..attack("a") };
    let ranges = [
        range(200.0, 300.0, 1.0),
        range(30.0, 100.0, 1.0),
        range(50.0, 80.0, 1.0),
        range(0.0, 900.0, 0.0),
    ];
    let gaps = |selector| {
        let def = Fighter::with(ranges.clone())
            .edit_phase(0, |it| it.rhythm.selector = selector)
            .compile();
        def.gaps(def.phase(0))
    };
    assert_eq!(gaps(Selector::Weighted), [Span::new(10.0, 30.0), Span::new(100.0, 200.0)]);
    assert_eq!(gaps(Selector::Gems), []);
}
