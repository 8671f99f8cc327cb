//! Random meters and rules.

use bosskit_core::spec::{
    ActionSpec, AdjustSpec, AttackIndex, EffectSpec, MeterSpec, RuleSpec, Trigger,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use strum::IntoEnumIterator;

use super::random_effects::{any_condition, number};

pub fn adjust(meter: &str, amount: f64) -> Option<EffectSpec> {
    let action = ActionSpec::Adjust(AdjustSpec { meter: meter.into(), amount });
    Some(EffectSpec { when: Default::default(), action })
}

prop_compose! {
    /// The meters `heat` and `flag`.
    pub fn any_meters()(
        [per_damage, per_second] in [-2.0..2.0, -9.0..9.0],
        [start_value, rest_time] in [number(10.0), number(1.0)],
        [only_if, per_second_factor] in [any_condition(), any_condition()],
    ) -> Vec<Option<MeterSpec>> {
        let heat = MeterSpec {
            id: "heat".into(), max_value: 10.0, start_value, per_damage, per_second, rest_time, only_if, per_second_factor,
            ..MeterSpec::DEFAULT
        };
        vec![Some(heat), Some(MeterSpec { id: "flag".into(), max_value: 1.0, ..MeterSpec::DEFAULT })]
    }
}

/// Effects that change the meters at once, so that rules set each other off.
pub fn any_adjustments(
    meters: Vec<&'static str>,
) -> impl Strategy<Value = Vec<Option<EffectSpec>>> {
    vec(
        (select(meters), select(vec![-10.0, -0.3, 0.3, 10.0]))
            .prop_map(|(meter, amount)| adjust(meter, amount)),
        0..3,
    )
}

/// A rule with `effects`, whose attack is the fighter's first.
pub fn any_rule(
    effects: impl Strategy<Value = Vec<Option<EffectSpec>>>,
) -> impl Strategy<Value = RuleSpec> {
    let on = prop_oneof![Just(Trigger::True), select(Vec::from_iter(Trigger::iter()))];
    let restless = vec![
        "",
        "attacking",
        "not attacking",
        "winding_up",
        "not punished",
        "random < 0.5",
        "flag",
        "not flag",
        "heat > 5",
    ];
    let only_if = prop_oneof![select(restless).prop_map(Into::into), any_condition()];
    let times = [(); 3].map(|()| prop_oneof![2 => Just(0.0), 1 => number(1.0)]);
    (
        on,
        only_if,
        times,
        select(vec![1.0, 1.0, 0.5]),
        prop::bool::weighted(0.2),
        any::<[bool; 2]>(),
        effects,
    )
        .prop_map(
            |(
                on,
                only_if,
                [hold_time, cooldown, punish_time],
                chance,
                once,
                [interrupts, attacks],
                effects,
            )| RuleSpec {
                on,
                only_if,
                hold_time,
                cooldown,
                punish_time,
                chance,
                once,
                interrupts,
                effects,
                attack: attacks.then_some(AttackIndex(0)).into_iter().collect(),
                ..RuleSpec::DEFAULT
            },
        )
}
