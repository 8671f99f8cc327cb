//! Random fighters, and random things to do to them.

use bosskit_core::damage::{Damage, Outcome};
use bosskit_core::fight::Host;
use bosskit_core::math::Span;
use bosskit_core::spec::{
    AttackIndex, AttackSpec, EffectSpec, FollowUp, GaitKind, GaitSpec, KindName, KindSpec,
    PhaseSpec, RelocationKind, RelocationSpec, RhythmSpec, RuleSpec, Selector, ThresholdPolicy,
    Timing,
};
use bosskit_core::world::Anchor;
use glam::DVec3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::random_effects::{any_condition, any_effect, any_effects, number};
use super::random_rules::{any_adjustments, any_meters, any_rule};
use super::{Fighter, Floor, Game, Level, TICK, attack};
use crate::PLANE;

#[derive(Clone, Debug)]
pub enum Action {
    Ticks(f64, usize),
    TakeHit(Damage),
    Heal(f64),
    SetHealth(f64),
    SetMeter(&'static str, f64),
    /// The game kills the oldest summon, or frees it.
    EndSummon(bool),
    MovePlayer(Option<DVec3>),
    SetOutcome(Outcome),
    Interrupt,
    Relocate,
    Withdraw,
    HitStop(f64),
    RequestAttack(&'static str),
    RequestPhase(i64),
    RunEffect(Box<EffectSpec>),
    SetDefinition(Box<Fighter>),
    Kill,
    Reset,
}

fn any_id() -> impl Strategy<Value = &'static str> {
    select(vec!["a", "b", "c"])
}

prop_compose! {
    fn any_kind()(
        name in select(KindName::iter().collect::<Vec<_>>()),
        [split, volley] in [0..4u32, 0..4u32],
        [shot_life, flight_time, hold_time, hold_interval, repeat_interval, ring_life, trap_life]
            in [(); 7].map(|()| number(2.0)),
        [blast_radius, ring_radius, scatter_radius, evade_distance] in [(); 4].map(|()| number(200.0)),
        anchors in vec(select(vec!["pool", "post", "nowhere"]), 0..3),
        self_trap: bool,
    ) -> KindSpec {
        KindSpec {
            name, split, volley, shot_life, flight_time, hold_time, hold_interval, repeat_interval, ring_life,
            trap_life, blast_radius, ring_radius, scatter_radius, evade_distance, self_trap,
            anchors: anchors.into_iter().map(Into::into).collect(),
            ..KindSpec::DEFAULT
        }
    }
}

prop_compose! {
    fn any_rhythm()(
        selector in select(vec![Selector::Weighted, Selector::Sequence, Selector::Gems]),
        [disengage_time_min, punish_time, gem_cast_delay] in [(); 3].map(|()| number(2.0)),
        [turn_speed, break_damage] in [400.0, 20.0].map(|max| prop_oneof![Just(0.0), number(max)]),
        fatigue_attacks in 0..3u32,
    ) -> RhythmSpec {
        RhythmSpec {
            selector, disengage_time_min, punish_time, gem_cast_delay, turn_speed, break_damage, fatigue_attacks,
            ..RhythmSpec::DEFAULT
        }
    }
}

prop_compose! {
    fn any_attack()(
        id in any_id(),
        [windup_time, active_time, recover_time, cooldown, weight] in [(); 5].map(|()| number(1.0)),
        min_range in number(60.0),
        reach in number(200.0),
        kind in any_kind().boxed(),
        chain in prop::option::weighted(0.2, vec(select(vec!["st", "lp"]), 0..3)),
        follows_up in prop::bool::weighted(0.2),
        effects in any_effects(true),
        [only_if, cancel_if] in [any_condition().boxed(), any_condition().boxed()],
    ) -> AttackSpec {
        let follow_up = follows_up.then_some(FollowUp::to(AttackIndex(0)));
        AttackSpec {
            kind, effects, only_if, cancel_if,
            timing: if chain.is_some() { Timing::Chain } else { Timing::Numbers },
            chain: chain.into_iter().flatten().map(Into::into).collect(),
            follow_ups: vec![follow_up],
            windup_time, active_time, recover_time, cooldown, weight, min_range, reach, ..attack(id) }
    }
}

prop_compose! {
    fn any_gait()(
        kind in select(GaitKind::iter().collect::<Vec<_>>()),
        [distance, height, second_height, stride] in [(); 4].map(|()| prop_oneof![Just(0.0), number(150.0)]),
        [pause_time, speed_scale] in [number(1.0), number(2.0)],
        anchors in vec(select(vec!["pool", "post", "nowhere"]), 0..3),
        closes_in: bool,
    ) -> GaitSpec {
        let anchors = anchors.into_iter().map(Into::into).collect();
        GaitSpec { kind, distance, height, second_height, stride, pause_time, speed_scale, anchors, closes_in, ..GaitSpec::DEFAULT }
    }
}

prop_compose! {
    fn any_phase()(
        gait in prop::option::of(any_gait().boxed()),
        [enter_at_health_ratio, attack_cooldown, windup_scale, recover_scale, shift_time]
            in [(); 5].map(|()| number(1.1)),
        enter_after_time in prop_oneof![Just(0.0), number(3.0)],
        overlay in prop::bool::weighted(0.25),
        max_repeats in 0..3u32,
        rhythm in any_rhythm().boxed(),
        kind in select(RelocationKind::iter().collect::<Vec<_>>()),
        [relocate_interval, hover_height] in [2.0, 50.0].map(|max| prop_oneof![Just(0.0), number(max)]),
    effects in any_effects(false),
        enter_if in any_condition().boxed(),
        rules in any_rules(),
    ) -> PhaseSpec {
        PhaseSpec {
            rhythm, effects, enter_if, gait, rules,
            relocation: RelocationSpec { kind, relocate_interval, hover_height, ..RelocationSpec::DEFAULT },
            enter_at_health_ratio, attack_cooldown, windup_scale, recover_scale, shift_time,
            enter_after_time, overlay, max_repeats, ..PhaseSpec::DEFAULT
        }
    }
}

/// Often no rules, and otherwise a few.
fn any_rules() -> BoxedStrategy<Vec<Option<RuleSpec>>> {
    let effects = prop_oneof![any_effects(false), any_adjustments(vec!["heat", "flag", "health"])];
    prop_oneof![Just(Vec::new()), vec(prop::option::weighted(0.97, any_rule(effects)), 1..5)]
        .boxed()
}

pub fn any_fighter() -> impl Strategy<Value = Fighter> {
    use ThresholdPolicy::{PlayEach, SkipAhead, StopHealth};
    let extra = || prop::option::of(any_attack().boxed());
    let phase = prop::option::weighted(
        0.9,
        (any_phase().boxed(), vec(any_attack().boxed(), 0..4), extra(), extra()),
    );
    let options =
        [1.0, 10.0, 0.5, 200.0, 100.0, 2.0, 30.0].map(|max| prop_oneof![Just(0.0), number(max)]);
    (
        vec(phase, 0..5),
        select(vec![PlayEach, StopHealth, SkipAhead]),
        any::<bool>(),
        number(80.0),
        options,
        prop::option::of(any_gait().boxed()),
        (any_meters().boxed(), any_rules()),
    )
        .prop_map(
            |(phases, policy, finish_swing, max_health, options, idle_gait, reactions)| {
                let mut fighter = Fighter::empty().traits(|it| {
                    [
                        it.stagger_time,
                        it.poise,
                        it.invulnerable_time,
                        it.aggro_radius,
                        it.jump_height,
                        it.contact_damage,
                        it.lane_depth,
                    ] = options;
                    (it.threshold_policy, it.max_health) = (policy, max_health);
                    it.finish_swing_before_shift = finish_swing;
                });
                fighter.spec.idle_gait = idle_gait;
                (fighter.spec.meters, fighter.spec.rules) = reactions;
                for phase in phases {
                    let Some((mut phase, attacks, opening, wave)) = phase else {
                        fighter.spec.phases.push(None);
                        continue;
                    };
                    let opening_attack = opening.map(|attack| fighter.add(attack));
                    let shift_attack = wave.map(|attack| fighter.add(attack));
                    (phase.relocation.air_attack, phase.relocation.landing_attack) =
                        (opening_attack, shift_attack);
                    fighter =
                        fighter.phase(PhaseSpec { opening_attack, shift_attack, ..phase }, attacks);
                }
                if fighter.spec.attacks.is_empty() {
                    fighter.add(attack("a"));
                }
                fighter
            },
        )
}

pub fn any_action() -> impl Strategy<Value = Action> {
    let delta = prop_oneof![6 => Just(TICK), 3 => 0.0..0.1, 1 => Just(0.0), 1 => 0.0..5.0];
    let damage = (number(15.0), -40.0..40.0, prop_oneof![Just(0.0), number(0.3)]).prop_map(
        |(amount, push, freeze)| Damage { amount, knockback: DVec3::X * push, freeze, hold: 0.0 },
    );
    let place = [-150.0..150.0, 0.0..50.0, -50.0..50.0].prop_map(DVec3::from_array);
    prop_oneof![
        30 => (delta, 1..60usize).prop_map(|(delta, count)| Action::Ticks(delta, count)),
        12 => damage.prop_map(Action::TakeHit),
        3 => number(20.0).prop_map(Action::Heal),
        4 => prop_oneof![
            number(50.0).prop_map(Action::SetHealth),
            (select(vec!["heat", "flag"]), number(12.0)).prop_map(|(id, value)| Action::SetMeter(id, value)),
            any::<bool>().prop_map(Action::EndSummon),
        ],
        6 => prop::option::weighted(0.7, place).prop_map(Action::MovePlayer),
        4 => select(vec![Action::Interrupt, Action::Withdraw]),
        6 => prop_oneof![
            Just(Action::Relocate),
            select(vec![Outcome::Landed, Outcome::Parried, Outcome::Blocked, Outcome::Dodged]).prop_map(Action::SetOutcome),
        ],
        2 => number(0.5).prop_map(Action::HitStop),
        4 => any_id().prop_map(Action::RequestAttack),
        2 => (-1..5i64).prop_map(Action::RequestPhase),
        1 => any_fighter().boxed().prop_map(|fighter| Action::SetDefinition(Box::new(fighter))),
        3 => any_effect(false).prop_map(|it| Action::RunEffect(Box::new(it))),
        1 => Just(Action::Kill),
        2 => Just(Action::Reset),
    ]
}

/// Applies `action`, calling `check` after each tick and at the end. Refused calls are expected.
pub fn apply(game: &mut Game, action: &Action, check: &mut impl FnMut(&mut Game)) {
    let seen = game.observe();
    let fight = &mut game.fight;
    match action {
        Action::Ticks(delta, count) => {
            game.delta = *delta;
            for _ in 0..*count {
                game.tick();
                check(game);
            }
        }
        Action::TakeHit(damage) => _ = fight.take_hit(*damage),
        Action::Heal(amount) => _ = fight.heal(*amount),
        Action::SetHealth(health) => _ = fight.set_health(*health),
        Action::SetMeter(id, value) => _ = fight.set_meter(id, *value),
        Action::EndSummon(is_freed) => {
            let oldest = fight.summons().iter().next().map_or(0, |it| it.id);
            if *is_freed {
                _ = fight.summons_mut().remove(oldest)
            } else {
                fight.summons_mut().note_death(oldest)
            }
        }
        Action::MovePlayer(place) => {
            let floor = |x| Level::of(game).standing_height(x).unwrap_or(0.0);
            game.player = place.map(|it| PLANE.flatten(it + DVec3::Y * floor(it.x)));
        }
        Action::Interrupt => fight.interrupt(),
        Action::SetOutcome(outcome) => game.outcome = *outcome,
        Action::Relocate => _ = fight.request_relocation(),
        Action::Withdraw => fight.withdraw(),
        Action::HitStop(seconds) => _ = fight.hit_stop(*seconds),
        Action::RequestAttack(id) => _ = fight.request_attack(id, Some(&seen)),
        Action::RequestPhase(slot) => _ = fight.request_phase(*slot),
        Action::SetDefinition(fighter) => fight.set_definition(fighter.compile()),
        Action::RunEffect(effect) => {
            let (effect, _) =
                fight.definition().compile_effect(effect.as_ref().clone(), fight.phase().slot);
            _ = fight.run_effect(effect);
        }
        Action::Kill => fight.kill(),
        Action::Reset => fight.reset(3),
    }
    game.collect();
    check(game);
}

/// From left to right: a long floor, a ledge, the floor that the fight starts on, a pit with a
/// bottom, an island, and a pit with none.
const FLOORS: &[Floor] = &[
    Floor::level(-800.0, -200.0, 0.0),
    Floor::level(-200.0, -100.0, 30.0),
    Floor::level(-100.0, 90.0, 0.0),
    Floor::level(90.0, 140.0, -60.0),
    Floor::level(140.0, 240.0, 0.0),
];

/// A room with a thick wall in it, an anchor beyond that and one on top of it. In a view with
/// height it has [`FLOORS`].
pub fn in_arena(fighter: &Fighter) -> Game {
    let anchors = [("pool", -500.0), ("post", -300.0)];
    Game {
        anchors: anchors
            .map(|(name, x)| Anchor { name: name.into(), position: DVec3::X * x })
            .into(),
        pillar: Some(Span::new(-400.0, -200.0)),
        room: Span::new(-700.0, 300.0),
        floors: FLOORS,
        ..fighter.against(40.0)
    }
}

pub fn after(fighter: &Fighter, actions: &[Action]) -> Game {
    let mut game = in_arena(fighter);
    actions.iter().for_each(|action| apply(&mut game, action, &mut |_| ()));
    game
}

/// The JSON pointer of `value`, and of everything in it.
pub fn pointers(value: &Value, at: String) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(all) => all.iter().map(|(key, it)| (key.clone(), it)).collect(),
        Value::Array(all) => all.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect(),
        _ => Vec::new(),
    };
    let inner = inner.into_iter().flat_map(|(key, it)| pointers(it, format!("{at}/{key}")));
    inner.chain([at.clone()]).collect()
}

pub fn any_value(largest: u64) -> impl Strategy<Value = Value> {
    let values = json!([0, 1, -1, 0.5, 99, 1e300, -1e300, largest, true, null, "", "a", [], {}]);
    select(values.as_array().unwrap().clone())
}

/// The seed is fixed, so a failure repeats. `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override this.
pub fn config() -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0xB055 + PLANE as u64);
    ProptestConfig { cases: 500, rng_seed, failure_persistence: None, ..Default::default() }
}
