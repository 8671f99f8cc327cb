use bosskit_core::fight::State;
use bosskit_core::spec::RelocationKind::{Flight, Submerge};
use bosskit_core::spec::{PhaseSpec, Tint};
use bosskit_core::view::Presence;
use glam::DVec2;

use crate::support::{Fighter, Game, attack, phase_at};

fn clip(game: &Game) -> String {
    game.fight.pose().clip.unwrap().clip.to_string()
}

#[test]
fn the_telegraph_builds_to_the_strike_and_goes_with_the_windup() {
    let mut game = Fighter::three_phases().against(50.0);
    game.until(State::Windup);
    let early = game.run(0.1).fight.pose().tint.x;
    let late = game.run(0.43).fight.pose().tint.x;
    assert!(1.0 < early && early < 1.1 && 1.38 < late, "{early} {late}");
    game.damage(20.0);
    let pose = game.fight.pose();
    assert_eq!((pose.tint, pose.squash), (Tint::ONE, DVec2::ONE));
}

#[test]
fn a_recovery_with_no_clip_holds_the_last_frame() {
    let mut game = Fighter::with([attack("a")]).rig(&[]).against(50.0);
    game.until(State::Recover);
    let shown = game.fight.pose().clip.unwrap();
    assert_eq!((shown.clip.as_str(), shown.progress), ("swipe_active", Some(1.0)));
}

#[test]
fn walking_falls_back_to_the_idle_clip() {
    for (clips, shown) in [(&[][..], "idle"), (&[("moves/walk", 1.0)], "moves/walk")] {
        let mut game = Fighter::with([attack("a")]).rig(clips).against(500.0);
        game.until(State::Chase);
        assert_eq!(clip(&game), shown);
    }
}

#[test]
fn an_overlay_stands_for_one_growl() {
    let enrage = PhaseSpec { overlay: true, animation_growl: "growl".into(), ..phase_at(0.5) };
    let fighter = Fighter::with([attack("a")]).phase(enrage, []).rig(&[("growl", 0.5)]);
    let mut game = fighter.against(900.0);
    game.damage(20.0);
    assert_eq!((clip(game.run(0.4)).as_str(), game.fight.state()), ("growl", State::Idle));
    assert_eq!(game.position.x, 0.0);
    assert_eq!((clip(game.run(0.2)).as_str(), game.fight.state()), ("idle", State::Chase));
}

#[test]
fn a_corpse_is_gone_unless_it_is_meant_to_collide() {
    let mut fight = Fighter::enemy().against(50.0).fight;
    assert_eq!([false, true].map(|it| fight.presence(it)), [Presence::Solid; 2]);
    fight.kill();
    assert_eq!([false, true].map(|it| fight.presence(it)), [Presence::Gone, Presence::Solid]);
}

#[test]
fn a_flyer_keeps_only_its_hurtboxes_and_a_submerged_fighter_nothing() {
    for (kind, presence) in [(Flight, Presence::Unsolid), (Submerge, Presence::Gone)] {
        let fighter = Fighter::with([attack("a")]).standing();
        let mut game = fighter.edit_phase(0, |it| it.relocation.kind = kind).against(100.0);
        assert!(game.fight.request_relocation());
        assert_eq!(game.run(1.5).fight.presence(true), presence);
        game.until(State::Idle);
        assert_eq!(game.fight.presence(true), Presence::Solid);
    }
}

#[test]
fn a_body_turns_at_once_only_while_the_hit_window_is_open() {
    let mut game = Fighter::with([attack("a")]).against(50.0);
    let turns = [State::Idle, State::Windup, State::Active, State::Recover].map(|state| {
        game.until(state);
        game.fight.most_body_turn(0.5)
    });
    assert_eq!(turns, [7.0, 7.0, f64::MAX, 7.0]);
}
