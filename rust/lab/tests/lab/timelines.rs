//! The audit of attacks that are made of effects.

use bosskit_core::math::Plane;
use bosskit_core::spec::*;
use bosskit_lab::{Report, Rule};

use crate::{audit_only, boss, effect, report, timeline};

fn strike(start: f64) -> Option<EffectSpec> {
    effect(start, 0.1, ActionSpec::Strike(StrikeSpec::DEFAULT))
}

fn audit(plane: Plane, reach: f64, effects: Vec<Option<EffectSpec>>) -> Report {
    report(&boss(plane, [timeline(reach, effects)]), &audit_only())
}

fn rules(report: &Report) -> Vec<Rule> {
    report.findings.iter().map(|it| it.rule).collect()
}

#[test]
fn a_strike_early_in_the_windup_is_unreactable() {
    for plane in [Plane::TopDown, Plane::Side, Plane::ThreeD] {
        assert_eq!(rules(&audit(plane, 96.0, vec![strike(0.1)])), [Rule::Unreactable]);
        assert_eq!(rules(&audit(plane, 96.0, vec![strike(0.5)])), []);
    }
}

#[test]
fn a_dash_counts_towards_what_an_attack_hits() {
    let dash = MoveSpec { distance: 200.0, ..MoveSpec::DEFAULT };
    let blade = effect(0.55, 0.3, ActionSpec::Strike(StrikeSpec::DEFAULT));
    let dashing = vec![effect(0.55, 0.3, ActionSpec::Move(dash)), blade.clone()];
    assert_eq!(rules(&audit(Plane::TopDown, 280.0, dashing)), []);
    assert_eq!(rules(&audit(Plane::TopDown, 280.0, vec![blade])), [Rule::Whiffs]);
}

#[test]
fn a_later_strike_that_catches_every_dodge_is_found() {
    let wide = StrikeSpec { shape: StrikeShape::Circle, radius: 900.0, ..StrikeSpec::DEFAULT };
    let blasts =
        |gap| [0.6, 0.6 + gap].map(|it| effect(it, 0.0, ActionSpec::Strike(wide.clone()))).into();
    let is_undodgeable =
        |gap| rules(&audit(Plane::Side, 96.0, blasts(gap))).contains(&Rule::Undodgeable);
    assert!(is_undodgeable(0.28) && !is_undodgeable(0.6));
}
