//! The order of a tick, and what game code may do in the middle of one.

use std::ops::Deref;

use bosskit_core::damage::{Hit, Outcome};
use bosskit_core::fight::{Host, Motion, Observation, Removed, State, SteeringScript, step};
use bosskit_core::math::ground;
use bosskit_core::spec::{AttackIndex, AttackSpec, BehaviorScript, KindName, RelocationKind};
use bosskit_core::world::{Contact, ReceiverId, Route, World};
use bosskit_core::{Definition, Fight};
use glam::{DVec2, DVec3};

use self::Call::*;
use crate::support::{Fighter, Game, TICK, of_kind, performing, rooted};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Call {
    SetFrozen(bool),
    SendEvents,
    ScriptedTarget,
    FindRoute,
    ScriptedAttack,
    Steer(SteeringScript),
    MoveBody,
    Show,
    Deliver,
}

const STEER: Call = Steer(SteeringScript::Fighter);

/// The calls of a tick in which a swing hits.
const HITTING_TICK: [Call; 11] = [
    SetFrozen(false),
    SendEvents,
    SendEvents,
    FindRoute,
    ScriptedAttack,
    SendEvents,
    STEER,
    MoveBody,
    Show,
    Deliver,
    SendEvents,
];

/// The calls of a tick in which the fighter is free.
const FREE_TICK: [Call; 10] = [
    SetFrozen(false),
    SendEvents,
    ScriptedTarget,
    SendEvents,
    FindRoute,
    ScriptedAttack,
    SendEvents,
    STEER,
    MoveBody,
    Show,
];

type GameCode = fn(&mut Game);

/// A host that records the calls that it gets, and runs game code in one of them.
struct Recorder {
    game: Game,
    calls: Vec<Call>,
    /// The position in `calls` at which `game_code` runs.
    run_at: Option<usize>,
    game_code: GameCode,
    has_run: bool,
    /// The velocity that a script steers at.
    steering: Option<DVec3>,
}

impl Recorder {
    /// The fighter gets a script that steers.
    fn of(mut game: Game) -> Self {
        let mut def = Definition::clone(game.fight.definition());
        def.hooks.steer = true;
        game.fight.set_definition(def.into());
        let (run_at, steering) = (None, None);
        Self { game, calls: Vec::new(), run_at, game_code: |_| (), has_run: false, steering }
    }

    fn running(self, index: usize, game_code: GameCode) -> Self {
        Self { run_at: Some(index), game_code, ..self }
    }

    fn tick(&mut self) -> Option<Observation> {
        step(self, TICK).unwrap()
    }

    fn record(&mut self, call: Call) {
        if self.run_at == Some(self.calls.len()) {
            (self.game_code)(&mut self.game);
            self.has_run = true;
        }
        self.calls.push(call);
    }
}

impl Host for Recorder {
    fn fight(&self) -> impl Deref<Target = Fight> {
        self.game.fight()
    }

    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        self.game.with_fight(act)
    }

    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
        self.game.with_world(act);
    }

    fn position(&self) -> DVec3 {
        self.game.position
    }

    fn observe(&self) -> Observation {
        self.game.observe()
    }

    fn move_body(&mut self, motion: Motion, delta: f64) {
        self.record(MoveBody);
        self.game.move_body(motion, delta);
    }

    fn deliver(&mut self, hit: &Hit) -> Outcome {
        self.record(Deliver);
        self.game.deliver(hit)
    }

    fn is_target_live(&self) -> bool {
        self.game.is_target_live()
    }

    fn scripted_target(&mut self) -> Option<ReceiverId> {
        self.record(ScriptedTarget);
        None
    }

    fn default_target(&mut self) -> Option<ReceiverId> {
        self.game.default_target()
    }

    fn find_route(&mut self) -> Option<Route> {
        self.record(FindRoute);
        self.game.route
    }

    fn scripted_attack(&mut self, _: &Observation) -> Option<AttackIndex> {
        self.record(ScriptedAttack);
        None
    }

    fn steer(&mut self, script: SteeringScript, velocity: DVec3, _: f64) -> DVec3 {
        self.record(Steer(script));
        self.steering.unwrap_or(velocity)
    }

    fn set_frozen(&mut self, is_frozen: bool) {
        self.record(SetFrozen(is_frozen));
    }

    fn show(&mut self, _: f64) {
        self.record(Show);
    }

    fn send_events(&mut self) {
        self.record(SendEvents);
    }

    fn is_live(&self) -> bool {
        self.game.is_live
    }

    fn resume(&mut self) -> Result<bool, Removed> {
        let has_run = std::mem::take(&mut self.has_run);
        if self.game.is_live { Ok(has_run) } else { Err(Removed) }
    }
}

fn chasing() -> Recorder {
    Recorder::of(Fighter::three_phases().against(500.0))
}

/// The hit window opens on the next tick.
fn about_to_hit() -> Recorder {
    let mut game = performing(of_kind(KindName::Melee, |_| ()), 50.0);
    game.run(0.5 - TICK);
    Recorder::of(game)
}

fn index_of(call: Call, tick: &[Call]) -> usize {
    tick.iter().position(|it| *it == call).unwrap()
}

#[test]
fn a_tick_perceives_decides_moves_shows_and_then_hits() {
    for (mut host, calls) in [(chasing(), &FREE_TICK[..]), (about_to_hit(), &HITTING_TICK)] {
        assert!(host.tick().is_some());
        assert_eq!(host.calls, calls);
    }
}

#[test]
fn a_bad_delta_is_refused_before_anything_happens() {
    for delta in [-1.0, f64::NAN, f64::INFINITY] {
        let mut host = chasing();
        assert!(step(&mut host, delta).is_err());
        assert!(host.calls.is_empty() && !host.game.fight.has_started());
    }
}

#[test]
fn a_fighter_that_is_removed_gets_no_further_stage_of_its_tick() {
    for (host, calls) in
        [(chasing as fn() -> _, &FREE_TICK[..]), (about_to_hit, &HITTING_TICK[..10])]
    {
        for (index, call) in calls.iter().enumerate() {
            let mut host = host().running(index, |game| game.is_live = false);
            let seen = host.tick();
            // No game code runs in these two, so the host is next asked after the call that follows.
            let stage = index + usize::from(matches!(call, SetFrozen(_) | MoveBody));
            if *call == Deliver {
                assert_eq!(host.calls, HITTING_TICK);
            } else {
                assert_eq!((&host.calls[..], seen), (&calls[..=stage], None), "call {index}");
            }
        }
    }
}

#[test]
fn a_fighter_that_is_removed_by_one_hit_delivers_no_other() {
    let edits: [(GameCode, usize); 2] = [(|_| (), 2), (|game| game.is_live = false, 1)];
    for (edit, hits) in edits {
        let mut host = about_to_hit().running(index_of(Deliver, &HITTING_TICK), edit);
        host.game.bystanders =
            vec![Contact { receiver: ReceiverId(2), position: DVec3::X, ally: false }];
        host.tick();
        assert_eq!(host.game.hits.len(), hits);
    }
}

#[test]
fn a_swing_that_game_code_ends_at_any_point_before_its_hit_deals_none() {
    let edits: [GameCode; 4] = [
        |game| game.fight.kill(),
        |game| game.fight.interrupt(),
        |game| game.fight.reset(1),
        |game| game.player = None,
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        for index in 0..index_of(Deliver, &HITTING_TICK) {
            let mut host = about_to_hit().running(index, edit);
            assert!(host.tick().is_some());
            assert_eq!(host.game.hits, [], "edit {number} in call {index}");
        }
    }
}

#[test]
fn a_new_definition_at_any_point_leaves_the_swing_its_hit() {
    for index in 0..HITTING_TICK.len() {
        let edit = |game: &mut Game| game.fight.set_definition(Fighter::empty().compile());
        let mut host = about_to_hit().running(index, edit);
        host.tick();
        assert_eq!((host.game.hits.len(), host.game.fight.definition().attacks().count()), (1, 0));
    }
}

#[test]
fn the_pick_sees_a_target_that_game_code_has_moved_before_it() {
    for index in 0..FREE_TICK.len() {
        let mut host =
            chasing().running(index, |game| game.player = Some(game.position + DVec3::X * 50.0));
        host.game.run(1.0);
        host.tick();
        let is_before_the_pick = index <= index_of(ScriptedAttack, &FREE_TICK);
        assert_eq!(host.game.fight.is_swinging(), is_before_the_pick, "call {index}");
    }
}

#[test]
fn a_target_that_game_code_removes_at_any_point_is_dropped_on_that_tick() {
    for index in 0..FREE_TICK.len() {
        let mut host = chasing().running(index, |game| game.player = None);
        host.tick();
        assert_eq!(host.game.fight.target(), None, "call {index}");
    }
}

#[test]
fn what_the_tick_has_found_out_outlasts_an_edit() {
    let route = Some(Route { next: DVec3::X * 100.0, length: 500.0, ..Route::default() });
    let index = index_of(ScriptedAttack, &FREE_TICK);
    let mut host = chasing().running(index, |game| game.position.x = -70.0);
    host.game.route = route;
    let seen = host.tick().unwrap();
    assert_eq!((seen.position.x, seen.findings.route), (-70.0, route));
}

#[test]
fn a_hit_stop_freezes_the_clips_and_skips_the_rest_of_the_tick() {
    let mut host = chasing();
    host.game.fight.hit_stop(TICK).unwrap();
    assert_eq!((host.tick(), host.game.position), (None, DVec3::ZERO));
    assert_eq!(std::mem::take(&mut host.calls), [SetFrozen(true), SendEvents]);
    host.tick();
    assert_eq!(host.calls, FREE_TICK);
}

#[test]
fn a_hit_stop_that_ends_within_a_tick_leaves_the_rest_of_it_for_moving() {
    let mut host = chasing();
    host.game.fight.hit_stop(TICK / 3.0).unwrap();
    host.tick();
    assert!((host.game.position.x - 1.0).abs() < 1e-9, "{}", host.game.position);
}

#[test]
fn in_a_hit_stop_a_shot_is_still_shown_and_then_delivered() {
    let mut host = Recorder::of(performing(of_kind(KindName::Projectile, |_| ()), 300.0));
    host.game.run(0.6).fight.hit_stop(5.0).unwrap();
    (0..60).for_each(|_| assert_eq!(host.tick(), None));
    let hit = index_of(Deliver, &host.calls);
    assert_eq!(
        host.calls[hit - 3..=hit + 1],
        [SetFrozen(true), SendEvents, Show, Deliver, SendEvents]
    );
    assert!(!host.calls.contains(&MoveBody));
}

#[test]
fn steering_replaces_the_walk_but_not_the_knockback() {
    let mut host = Recorder { steering: Some(DVec3::X * -60.0), ..chasing() };
    host.game.fight.push(DVec3::X * -40.0).unwrap();
    (0..60).for_each(|_| _ = host.tick());
    assert!((host.game.position.x + 100.0).abs() < 1e-6, "{}", host.game.position);
}

#[test]
fn steering_that_starts_a_shift_or_kills_does_not_move_the_fighter() {
    let edits: [(GameCode, State); 2] = [
        (|game| _ = game.damage(20.0), State::PhaseShift),
        (|game| game.fight.kill(), State::Dead),
    ];
    for (edit, state) in edits {
        let host = chasing().running(index_of(STEER, &FREE_TICK), edit);
        let mut host = Recorder { steering: Some(DVec3::X * 600.0), ..host };
        host.game.fight.push(DVec3::X * 40.0).unwrap();
        host.tick();
        assert_eq!((host.game.fight.state(), ground(host.game.position)), (state, DVec2::ZERO));
    }
}

#[test]
fn an_attacks_script_steers_in_place_of_the_behavior_and_the_fighters_own_comes_last() {
    let steering_scripts = |host: &mut Recorder| {
        host.calls.clear();
        host.tick();
        Vec::from_iter(host.calls.iter().copied().filter(|it| matches!(it, Steer(_))))
    };
    for steered in [true, false] {
        let fighter = rooted([AttackSpec { steered, ..of_kind(KindName::Melee, |_| ()) }]);
        let fighter = fighter.edit_phase(0, |it| it.behavior = BehaviorScript::Usable);
        let host = &mut Recorder::of(fighter.against(500.0));
        assert_eq!(steering_scripts(host), [Steer(SteeringScript::Behavior), STEER]);
        host.game.request("it");
        let in_attack = [Steer(SteeringScript::Attack), STEER];
        assert_eq!(steering_scripts(host), in_attack[usize::from(!steered)..]);
    }
}

#[test]
fn no_script_steers_a_shift_a_corpse_or_a_move_through_walls() {
    let starts: [GameCode; 3] = [
        |game| _ = game.fight.request_phase(1),
        |game| game.fight.kill(),
        |game| _ = game.fight.request_relocation(),
    ];
    let fighter = Fighter::three_phases()
        .edit_phase(0, |phase| phase.relocation.kind = RelocationKind::Flight);
    for start in starts {
        let mut host = Recorder::of(fighter.against(500.0));
        start(&mut host.game);
        host.game.run(0.2);
        host.tick();
        assert!(host.calls.contains(&MoveBody) && !host.calls.contains(&STEER), "{:?}", host.calls);
    }
}
