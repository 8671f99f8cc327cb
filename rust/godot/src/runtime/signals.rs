//! The queue of signals and attack hooks that wait to tell the game what happened.
//!
//! They go out one at a time and in order. One that a handler causes joins the end of the queue, so
//! no listener hears of things out of order.

use std::cell::RefCell;
use std::collections::VecDeque;

use bosskit_core::fight::{Event, State};
use godot::prelude::*;

use super::scripts::Hooks;
use crate::actor::Actor;
use crate::engine::convert::sname;
use crate::engine::node_ref::NodeRef;
use crate::present::is_debugging;
use crate::resources::{AttackDef, BosskitHit, BosskitMark};

/// An event, with the Godot objects that it is about.
pub enum Signal {
    StateChanged(State, State),
    PhaseShiftStarted(usize),
    PhaseChanged(usize),
    HealthChanged(f64, f64),
    AttackStarted(Gd<AttackDef>),
    WindowOpened(Gd<AttackDef>),
    AttackFinished(Gd<AttackDef>, bool),
    HitLanded(Gd<BosskitHit>),
    HitAvoided(Gd<BosskitHit>),
    Damaged(Gd<BosskitHit>),
    TargetChanged(Option<NodeRef<Node>>),
    MarkAdded(Gd<BosskitMark>),
    MarkRemoved(Gd<BosskitMark>),
    StateLoaded,
    Died,
}

#[derive(Default)]
pub struct Signals(RefCell<VecDeque<Signal>>);

impl Signals {
    pub fn len(&self) -> usize {
        self.0.borrow().len()
    }

    pub fn push(&self, signal: Signal) {
        self.0.borrow_mut().push_back(signal);
    }

    pub fn insert(&self, index: usize, signal: Signal) {
        self.0.borrow_mut().insert(index, signal);
    }

    pub fn pop(&self) -> Option<Signal> {
        self.0.borrow_mut().pop_front()
    }

    pub fn clear(&self) {
        self.0.take();
    }

    /// Queues the signal for `event`. This has to happen while the event's attack index still holds.
    pub fn push_event(&self, actor: &Actor, event: Event) {
        let (setup, mut attack) = (actor.setup.borrow(), actor.attack.borrow_mut());
        self.0.borrow_mut().extend(match event {
            Event::StateChanged { from, to } => Some(Signal::StateChanged(from, to)),
            Event::PhaseShiftStarted(slot) => Some(Signal::PhaseShiftStarted(slot)),
            Event::PhaseChanged(slot) => setup.has_phases.then_some(Signal::PhaseChanged(slot)),
            Event::HealthChanged { health, max_health } => {
                Some(Signal::HealthChanged(health, max_health))
            }
            Event::AttackStarted(index) => {
                *attack = setup.attacks.get(index.0).cloned();
                attack.clone().map(Signal::AttackStarted)
            }
            Event::WindowOpened => attack.clone().map(Signal::WindowOpened),
            Event::AttackFinished { cancelled } => {
                attack.take().map(|it| Signal::AttackFinished(it, cancelled))
            }
            Event::TargetChanged(id) => Some(Signal::TargetChanged(
                id.and_then(|_| actor.target()).map(|it| NodeRef::new(&it.node())),
            )),
            Event::Placed(_) => None,
            Event::Died => Some(Signal::Died),
        });
    }
}

impl Signal {
    /// Runs the game's handlers and hooks.
    pub fn send(self, actor: &Actor) {
        let hooks = Hooks(actor);
        let emit = |signal: &StringName, arguments: &[Variant]| {
            if actor.body.is_instance_valid() && actor.body.has_connections(signal) {
                actor.ran_game_code.set(true);
                actor.body.clone().emit_signal(signal, arguments);
            }
        };
        match self {
            Self::StateChanged(from, to) => {
                if is_debugging(actor) && actor.body.is_instance_valid() {
                    godot_print!("{}: {} -> {}", actor.body.get_name(), from.name(), to.name());
                }
                emit(sname!("state_changed"), vslice![from as i32, to as i32])
            }
            Self::PhaseShiftStarted(slot) => {
                emit(sname!("phase_shift_started"), vslice![slot as i64])
            }
            Self::PhaseChanged(slot) => emit(sname!("phase_changed"), vslice![slot as i64]),
            Self::HealthChanged(health, max) => {
                emit(sname!("health_changed"), vslice![health, max])
            }
            Self::AttackStarted(attack) => {
                hooks.call_on(&attack, sname!("_start"), &[]);
                emit(sname!("attack_started"), vslice![attack]);
            }
            Self::WindowOpened(attack) => {
                // An earlier handler may have cancelled the strike.
                if actor.fight().open_attack().is_some() {
                    hooks.call_on(&attack, sname!("_strike"), &[]);
                }
            }
            Self::AttackFinished(attack, cancelled) => {
                hooks.call_on(&attack, sname!("_finish"), vslice![cancelled]);
                emit(sname!("attack_finished"), vslice![attack, cancelled]);
            }
            Self::HitLanded(hit) => emit(sname!("hit_landed"), vslice![hit]),
            Self::HitAvoided(hit) => emit(sname!("hit_avoided"), vslice![hit]),
            Self::Damaged(hit) => emit(sname!("damaged"), vslice![hit]),
            Self::TargetChanged(target) => {
                emit(sname!("target_changed"), vslice![target.and_then(NodeRef::get)])
            }
            Self::MarkAdded(mark) => emit(sname!("mark_added"), vslice![mark]),
            Self::MarkRemoved(mark) => emit(sname!("mark_removed"), vslice![mark]),
            Self::StateLoaded => emit(sname!("state_loaded"), &[]),
            Self::Died => emit(sname!("died"), &[]),
        }
    }
}
