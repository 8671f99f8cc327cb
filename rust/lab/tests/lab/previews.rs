//! Previews of single attacks, and cancelling an examination.

use bosskit_core::definition::Occasion;
use bosskit_core::fight::State;
use bosskit_core::math::Plane;
use bosskit_core::spec::{AttackIndex, AttackSpec, KindName};
use bosskit_lab::{AttackPreview, Options, Profile, Progress, examine};

use crate::{attack, audit_only, boss, our_bosses, report, swipe};

fn preview_of(attack: AttackSpec, distance: Option<f64>) -> AttackPreview {
    let pick = (0, AttackIndex(0), Occasion::Picked);
    AttackPreview::of(boss(Plane::TopDown, [attack]).boss, Profile::default(), pick, distance)
        .unwrap()
}

#[test]
fn a_preview_has_each_tick_of_the_attack_and_its_hit() {
    let frames = preview_of(swipe(), None).frames;
    let count = |state| frames.iter().filter(|it| it.fight.state() == state).count();
    assert_eq!([State::Windup, State::Active, State::Recover].map(count), [33, 8, 27]);
    assert_eq!(frames.iter().position(|it| it.has_hit), Some(33));
    assert!(!preview_of(swipe(), Some(300.0)).frames.iter().any(|it| it.has_hit));
}

#[test]
fn a_preview_follows_shots_past_the_recovery() {
    let lob = AttackSpec { reach: 400.0, recover_time: 0.0, ..attack("lob", KindName::Lob) };
    let frames = preview_of(lob, None).frames;
    assert!(frames.iter().any(|it| it.has_hit && !it.fight.is_swinging()));
}

#[test]
fn each_attack_of_our_bosses_can_be_previewed() {
    for boss in our_bosses(Plane::TopDown) {
        let def = boss.boss.compile();
        for phase in def.phases() {
            for (attack, occasion) in def.moveset(phase) {
                let pick = (phase.slot, attack, occasion);
                let preview =
                    AttackPreview::of(boss.boss.clone(), Profile::default(), pick, None).unwrap();
                assert_eq!(preview.frames[0].fight.current_attack().unwrap().index, attack);
            }
        }
    }
}

#[test]
fn a_lob_from_the_air_counts_as_a_threat_though_the_next_begins_before_it_lands() {
    let wyvern = report(&our_bosses(Plane::TopDown)[0], &audit_only());
    let rain = wyvern.stats.phases[0].attacks.iter().find(|it| it.attack == "cinder_rain");
    assert!(rain.unwrap().margin_ms.is_some());
}

#[test]
fn a_cancelled_examination_takes_no_more_steps() {
    let (progress, hasty) = (Progress::default(), AttackSpec { windup_time: 0.0, ..swipe() });
    progress.cancel();
    let report = examine(&boss(Plane::TopDown, [hasty]), &Options::default(), &progress).unwrap();
    assert!(report.findings.is_empty() && report.stats.phases.is_empty());
}
