//! Routes through attacks with many hazards.

use bosskit_core::math::Plane;
use bosskit_core::spec::*;
use bosskit_lab::{Report, Rule, Verdict};
use serde_json::json;

use crate::{boss, effect, options, report, timeline};

/// The audit of `emit`, five times over, from 240 to 300 px and for a player who can only run.
fn audit(emit: EmitSpec, repeat_every: f64) -> Report {
    let mut volleys = effect(0.6, 0.0, ActionSpec::Emit(emit));
    volleys.iter_mut().for_each(|it| (it.when.repeat, it.when.repeat_every) = (5, repeat_every));
    let pattern = AttackSpec {
        min_range: 240.0,
        windup_time: 0.6 + 5.0 * repeat_every,
        ..timeline(300.0, [volleys])
    };
    let options = options(
        Plane::TopDown,
        json!({"profile": "shooter", "speed": 60}),
        json!({"fights": 0, "ignore": ["safe_spot"]}),
    );
    report(&boss(Plane::TopDown, [pattern]), &options)
}

#[test]
fn a_denser_ring_leaves_a_narrower_gap_and_then_none() {
    let rings = [13, 41, 161].map(|count| {
        let hazard =
            Some(HazardSpec { radius: 8.0, speed: 500.0, life: 1.0, ..HazardSpec::DEFAULT });
        let report = audit(EmitSpec { hazard, count, spread: 360.0, ..EmitSpec::DEFAULT }, 0.3);
        (report.verdicts[0].verdict, report.stats.phases[0].attacks[0].gap)
    });
    let [(Verdict::Fair, Some(wide)), (Verdict::Fair, Some(narrow)), (Verdict::Unfair, None)] =
        rings
    else {
        panic!("{rings:?}")
    };
    // At 300 px, 41 shots of 16 px are 46 px apart, and the player is 8 px wide.
    assert!(wide > narrow && narrow <= 11.0, "{rings:?}");
}

#[test]
fn a_route_never_answers_a_hazard_before_it_could_be_seen() {
    let rain = |warn_time| {
        let hazard = Some(HazardSpec {
            radius: 2.0,
            speed: 0.0,
            warn_time,
            life: 0.1,
            ..HazardSpec::DEFAULT
        });
        let place = PlaceSpec { scatter: 60.0, ..PlaceSpec::DEFAULT };
        let report = audit(
            EmitSpec {
                hazard,
                count: 40,
                origin: Origin::Target,
                place,
                telegraph: false,
                ..EmitSpec::DEFAULT
            },
            1.0,
        );
        report.findings.iter().any(|it| it.rule == Rule::Unreactable)
    };
    assert_eq!([0.15, 0.7].map(rain), [true, false]);
}
