//! Random effects, mistakes included.

use bosskit_core::spec::*;
use glam::DVec2;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use smol_str::SmolStr;
use strum::IntoEnumIterator;

/// Mostly a number up to `max`; sometimes an edge or a mistake.
pub fn number(max: f64) -> impl Strategy<Value = f64> {
    prop_oneof![12 => 0.0..max, 3 => Just(0.0), 1 => select(vec![-1.0, f64::NAN, f64::INFINITY])]
}

fn often_zero(max: f64) -> impl Strategy<Value = f64> {
    prop_oneof![2 => Just(0.0), 1 => number(max)]
}

fn any_of<T: IntoEnumIterator + Clone + std::fmt::Debug + 'static>() -> impl Strategy<Value = T> {
    select(Vec::from_iter(T::iter()))
}

pub fn any_condition() -> impl Strategy<Value = SmolStr> {
    let texts = vec![
        "distance < 60",
        "random < 0.5",
        "not on_floor",
        "arrived",
        "at_wall or at_ledge",
        "landed_hit",
        "damage_taken > 3",
        "health < 0.5 and target_on_floor",
        "target_angle > 90",
        "not attacking",
        "heat > 5",
        "summons < 2 or flag",
        "punished",
        "false",
        "oops <",
    ];
    prop_oneof![3 => Just(""), 1 => select(texts)].prop_map(SmolStr::from)
}

prop_compose! {
    fn any_schedule()(
        beat in any_of::<EffectBeat>(),
        start in often_zero(0.8),
        from_end in prop::bool::weighted(0.15),
        duration in prop_oneof![Just(AUTO), number(0.6)],
        repeat in select(vec![1, 1, 1, 1, 2, 3, -1, 0]),
        repeat_every in number(0.4),
        [only_if, until] in [any_condition(), any_condition()],
    ) -> ScheduleSpec {
        ScheduleSpec { beat, start, from_end, duration, repeat, repeat_every, only_if, until }
    }
}

prop_compose! {
    fn any_place()(
        anchors in vec(select(vec!["pool", "post", "nowhere"]), 0..3),
        pick in any_of::<Pick>(),
        [x, y, scatter] in [(); 3].map(|()| often_zero(100.0)),
    ) -> PlaceSpec {
        PlaceSpec { anchors: anchors.into_iter().map(Into::into).collect(), pick, offset: DVec2::new(x, -y), scatter }
    }
}

prop_compose! {
    fn any_strike()(
        shape in any_of::<StrikeShape>(),
        radius in number(150.0),
        [sweep, ahead] in [200.0, 80.0].map(often_zero),
        [rehit_interval, hold_time] in [0.3, 1.0].map(often_zero),
    ) -> ActionSpec {
        let offset = DVec2::X * ahead;
        ActionSpec::Strike(StrikeSpec { shape, radius, sweep, offset, rehit_interval, hold_time, ..StrikeSpec::DEFAULT })
    }
}

prop_compose! {
    fn any_move()(
        goal in any_of::<Goal>(),
        distance in number(400.0),
        [speed, height, stop_short] in [900.0, 100.0, 60.0].map(often_zero),
        [ignores_gravity, through_walls, teleport] in [(); 3].map(|()| prop::bool::weighted(0.2)),
        place in any_place().boxed(),
    ) -> ActionSpec {
        ActionSpec::Move(MoveSpec {
            goal, distance, speed, height, stop_short, ignores_gravity, through_walls, teleport, place,
            ..MoveSpec::DEFAULT
        })
    }
}

fn rarely() -> impl Strategy<Value = bool> {
    prop::bool::weighted(0.2)
}

prop_compose! {
    fn any_flight()(
        [speed, arc_height, hit_height, turn_rate, gravity] in [400.0, 80.0, 40.0, 400.0, 900.0].map(often_zero),
        acceleration in prop_oneof![2 => Just(0.0), 1 => -500.0..500.0],
        speed_curve in prop_oneof![3 => Just(Vec::new()), 1 => vec(-1.0..2.0, 1..4)],
        at_wall in any_of::<AtWall>(),
        [on_floor, follows_owner] in [rarely(), rarely()],
    ) -> HazardSpec {
        HazardSpec { speed, arc_height, hit_height, turn_rate, gravity, acceleration, speed_curve, at_wall, on_floor, follows_owner, ..HazardSpec::DEFAULT }
    }
}

prop_compose! {
    /// Its effects emit hazards that are nested `depth` deep at most.
    pub fn any_hazard(depth: u32)(
        flight in any_flight().boxed(),
        [length, growth, thickness, warn_time, rehit_interval] in [200.0, 200.0, 30.0, 0.5, 0.4].map(often_zero),
        life in number(1.0),
        [sideways, pierce, hurts_owner, reflectable] in [(); 4].map(|()| rarely()),
        end_if in any_condition(),
        [effects, end_effects] in [(); 2].map(|()| nested_effects(depth)),
    ) -> HazardSpec {
        HazardSpec {
            length, growth, thickness, warn_time, rehit_interval, life, sideways, pierce, hurts_owner, reflectable, end_if, effects, end_effects,
            ..flight
        }
    }
}

fn nested_effects(depth: u32) -> BoxedStrategy<Vec<Option<EffectSpec>>> {
    let Some(depth) = depth.checked_sub(1) else { return Just(Vec::new()).boxed() };
    let action = prop_oneof![
        any_emit(depth).boxed(),
        any_aim().boxed(),
        any_wait().boxed(),
        any_strike().boxed()
    ];
    // An endless repeat may come every millisecond, and would only make the tests slow.
    let effect = |(when, action): (ScheduleSpec, _)| {
        Some(EffectSpec { when: ScheduleSpec { repeat: when.repeat.abs(), ..when }, action })
    };
    prop_oneof![Just(Vec::new()), vec((any_schedule().boxed(), action).prop_map(effect), 1..3)]
        .boxed()
}

prop_compose! {
    fn any_emit(depth: u32)(
        hazard in any_hazard(depth).boxed(),
        [spread, spin, angle_jitter, speed_jitter, ring_radius] in [360.0, 40.0, 90.0, 1.0, 90.0].map(often_zero),
        count in 0..4u32,
        hits_once in rarely(),
        aim in any_of::<AimAt>(),
        origin in any_of::<Origin>(),
        muzzle_path in select(vec!["", "", "", "Mouth"]).prop_map(SmolStr::from),
        place in any_place().boxed(),
    ) -> ActionSpec {
        ActionSpec::Emit(EmitSpec {
            hazard: Some(hazard), count, spread, spin, angle_jitter, speed_jitter, ring_radius, hits_once, aim, origin, muzzle_path, place,
            ..EmitSpec::DEFAULT
        })
    }
}

fn any_aim() -> impl Strategy<Value = ActionSpec> {
    (any_of::<AimAt>(), [360.0, 400.0, 0.5, 90.0].map(often_zero)).prop_map(
        |(aim, [angle, turn_speed, lead, snap])| {
            ActionSpec::Aim(AimSpec { aim, angle, turn_speed, lead, snap })
        },
    )
}

fn any_wait() -> impl Strategy<Value = ActionSpec> {
    [number(1.0), number(1.0)]
        .prop_map(|[min_time, max_time]| ActionSpec::Wait(WaitSpec { min_time, max_time }))
}

/// Any effect. Only `is_in_an_attack` may it last for ever and keep the fighter from resting.
pub fn any_effect(is_in_an_attack: bool) -> BoxedStrategy<EffectSpec> {
    let guard = (any_of::<GuardMode>(), number(200.0)).prop_map(|(mode, half_angle)| {
        ActionSpec::Guard(GuardSpec { mode, half_angle, ..GuardSpec::DEFAULT })
    });
    let adjust = (
        select(vec!["health", "speed_multiplier", "damage_multiplier", "heat", "mana"]),
        -0.1..0.3,
    )
        .prop_map(|(meter, amount)| ActionSpec::Adjust(AdjustSpec { meter: meter.into(), amount }));
    let summon = (any_of::<Origin>(), select(vec!["", "imp"]), often_zero(1.0), any::<[bool; 2]>())
        .prop_map(|(origin, scene, warn_time, [ends_with_owner, in_air])| {
            let scene = scene.into();
            ActionSpec::Summon(SummonSpec {
                origin,
                scene,
                warn_time,
                ends_with_owner,
                in_air,
                count: 2,
                max_alive: 3,
                ..SummonSpec::DEFAULT
            })
        });
    let action = prop_oneof![
        4 => any_strike().boxed(), 4 => any_move().boxed(), 2 => any_emit(2).boxed(), 2 => any_aim().boxed(), 2 => any_wait().boxed(),
        2 => guard.boxed(), 1 => adjust.boxed(), 1 => summon.boxed(), 1 => Just(ActionSpec::Cue(CueSpec::DEFAULT)),
    ];
    let effect = move |(mut when, action): (ScheduleSpec, ActionSpec)| {
        // Two waits that each repeat for a whole beat may make an attack last for many minutes.
        if !is_in_an_attack || matches!(action, ActionSpec::Wait(_)) {
            (when.duration, when.repeat) = (when.duration.abs(), when.repeat.abs());
        }
        EffectSpec { when, action }
    };
    (any_schedule().boxed(), action).prop_map(effect).boxed()
}

/// Often no effects, and otherwise a few.
pub fn any_effects(is_in_an_attack: bool) -> BoxedStrategy<Vec<Option<EffectSpec>>> {
    let some = vec(prop::option::weighted(0.97, any_effect(is_in_an_attack)), 1..6);
    prop_oneof![Just(Vec::new()), some].boxed()
}
