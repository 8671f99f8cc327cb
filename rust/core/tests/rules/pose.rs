use bosskit_core::fight::State;
use bosskit_core::spec::{PhaseSpec, Tint};
use glam::DVec2;

use crate::bout::{Bout, Fighter, attack, phase_at};

fn clip(bout: &Bout) -> String {
    bout.fight.pose().cue.unwrap().clip.to_string()
}

#[test]
fn the_telegraph_builds_to_the_strike_and_goes_with_the_windup() {
    let mut bout = Fighter::three_phases().against(50.0);
    bout.until(State::Windup);
    let early = bout.run(0.1).fight.pose().tint.x;
    let late = bout.run(0.43).fight.pose().tint.x;
    assert!(1.0 < early && early < 1.1 && 1.38 < late, "{early} {late}");
    bout.damage(20.0);
    let pose = bout.fight.pose();
    assert_eq!((pose.tint, pose.squash), (Tint::ONE, DVec2::ONE));
}

#[test]
fn a_recovery_with_no_clip_holds_the_last_frame() {
    let mut bout = Fighter::with([attack("a")]).rig(&[]).against(50.0);
    bout.until(State::Recover);
    let cue = bout.fight.pose().cue.unwrap();
    assert_eq!((cue.clip.as_str(), cue.progress), ("swipe_active", Some(1.0)));
}

#[test]
fn walking_falls_back_to_the_idle_clip() {
    for (clips, shown) in [(&[][..], "idle"), (&[("moves/walk", 1.0)], "moves/walk")] {
        let mut bout = Fighter::with([attack("a")]).rig(clips).against(500.0);
        bout.until(State::Chase);
        assert_eq!(clip(&bout), shown);
    }
}

#[test]
fn an_overlay_stands_for_one_growl() {
    let enrage = PhaseSpec { overlay: true, animation_growl: "growl".into(), ..phase_at(0.5) };
    let fighter = Fighter::with([attack("a")]).phase(enrage, []).rig(&[("growl", 0.5)]);
    let mut bout = fighter.against(900.0);
    bout.damage(20.0);
    assert_eq!((clip(bout.run(0.4)).as_str(), bout.fight.state()), ("growl", State::Idle));
    assert_eq!(bout.position.x, 0.0);
    assert_eq!((clip(bout.run(0.2)).as_str(), bout.fight.state()), ("idle", State::Chase));
}
