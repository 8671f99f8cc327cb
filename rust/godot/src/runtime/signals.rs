//! Sends the fighter's signals, and calls an attack's `_start`, `_strike` and `_finish` with them.
//!
//! They go out one at a time and in order. One that a handler causes joins the end of the queue, so
//! no listener hears of things out of order.

use std::cell::RefCell;
use std::collections::VecDeque;

use bosskit_core::fight::{Event, MAX_HAZARDS};
use godot::prelude::*;

use super::scripts::Hooks;
use crate::actor::{Actor, node_of};
use crate::engine::convert::{name, sname};
use crate::engine::node_ref::NodeRef;
use crate::present::{Cues, is_debugging};
use crate::resources::{AttackDef, BosskitHit, BosskitMark};

/// Something to tell the game, with the Godot objects that it is about.
pub enum Signal {
    /// One of the core's events, and the attack that was under way.
    Event(Event, Option<Gd<AttackDef>>),
    HitLanded(Gd<BosskitHit>),
    HitAvoided(Gd<BosskitHit>),
    Damaged(Gd<BosskitHit>),
    HitGuarded(Gd<BosskitHit>),
    MarkAdded(Gd<BosskitMark>),
    MarkRemoved(Gd<BosskitMark>),
    Summoned(NodeRef<Node>),
    StateLoaded,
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
    pub fn push_event(&self, actor: &Actor, mut event: Event) {
        let (setup, mut current) = (actor.setup.borrow(), actor.attack.borrow_mut());
        match &mut event {
            Event::Placed(_) => return,
            Event::TooManyHazards => {
                return actor.warn_once(format!(
                    "{}: it has {MAX_HAZARDS} hazards, which is the limit, so it releases no more until \
                     some end. Lower `count`, `repeat` or `life`.",
                    actor.body.get_name()
                ));
            }
            Event::PhaseChanged(_) if !setup.has_phases => return,
            Event::AttackStarted(index) => *current = setup.attacks.get(index.0).cloned(),
            Event::TargetChanged(id) => *id = id.filter(|_| actor.target().is_some()),
            _ => {}
        }
        let has_finished = matches!(event, Event::AttackFinished { .. });
        let attack = if has_finished { current.take() } else { current.clone() };
        self.push(Signal::Event(event, attack));
    }
}

impl Signal {
    /// Runs the game's handlers and hooks.
    pub fn send(self, actor: &Actor) {
        let (hooks, is_striking) = (Hooks(actor), || actor.fight().open_attack().is_some());
        let emit = |signal: &StringName, arguments: &[Variant]| {
            if actor.body.is_instance_valid() && actor.body.has_connections(signal) {
                actor.ran_game_code.set(true);
                actor.body.clone().emit_signal(signal, arguments);
            }
        };
        match self {
            Self::Event(Event::StateChanged { from, to }, _) => {
                if is_debugging(actor) && actor.body.is_instance_valid() {
                    godot_print!("{}: {} -> {}", actor.body.get_name(), from.name(), to.name());
                }
                emit(sname!("state_changed"), vslice![from as i32, to as i32])
            }
            Self::Event(Event::PhaseShiftStarted(slot), _) => {
                emit(sname!("phase_shift_started"), vslice![slot as i64])
            }
            Self::Event(Event::PhaseChanged(slot), _) => {
                emit(sname!("phase_changed"), vslice![slot as i64])
            }
            Self::Event(Event::HealthChanged { health, max_health }, _) => {
                emit(sname!("health_changed"), vslice![health, max_health])
            }
            Self::Event(Event::MeterChanged { id, value, max_value }, _) => {
                emit(sname!("meter_changed"), vslice![name(&id), value, max_value])
            }
            Self::Summoned(node) => {
                _ = node.get().inspect(|it| emit(sname!("summoned"), vslice![*it]))
            }
            Self::Event(Event::AttackStarted(_), Some(attack)) => {
                hooks.call_on(&attack, sname!("_start"), &[]);
                emit(sname!("attack_started"), vslice![attack]);
            }
            // An earlier handler may have cancelled the strike.
            Self::Event(Event::WindowOpened, Some(attack)) if is_striking() => {
                hooks.call_on(&attack, sname!("_strike"), &[]);
            }
            Self::Event(Event::AttackFinished { cancelled }, Some(attack)) => {
                hooks.call_on(&attack, sname!("_finish"), vslice![cancelled]);
                emit(sname!("attack_finished"), vslice![attack, cancelled]);
            }
            Self::Event(Event::TargetChanged(target), _) => {
                emit(sname!("target_changed"), vslice![target.and_then(node_of)])
            }
            Self::Event(Event::Cued { cue, is_lasting, place }, _) => {
                Cues::play(actor, &cue, is_lasting, place);
                emit(sname!("cued"), vslice![name(&cue.cue)]);
            }
            Self::HitGuarded(hit) => emit(sname!("hit_guarded"), vslice![hit]),
            Self::Event(Event::Died, _) => emit(sname!("died"), &[]),
            Self::Event(..) => {}
            Self::HitLanded(hit) => emit(sname!("hit_landed"), vslice![hit]),
            Self::HitAvoided(hit) => emit(sname!("hit_avoided"), vslice![hit]),
            Self::Damaged(hit) => emit(sname!("damaged"), vslice![hit]),
            Self::MarkAdded(mark) => emit(sname!("mark_added"), vslice![mark]),
            Self::MarkRemoved(mark) => emit(sname!("mark_removed"), vslice![mark]),
            Self::StateLoaded => emit(sname!("state_loaded"), &[]),
        }
    }
}
