//! Tells the game what happened, once the fight and the rig have settled.
//!
//! Notices go out one at a time and in order. One that a handler causes joins the end of the
//! queue, so no listener hears of things out of order.

use bosskit_core::fight::{Event, State};
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::passage::Passage;
use super::{Driver, Inner};
use crate::engine::convert::sname;
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::frame;
use crate::resources::{AttackDef, BosskitHit, BosskitMark};

/// Notices in one go beyond which handlers are taken to be setting each other off for ever.
const CHAIN_LIMIT: usize = 100_000;

/// An event, with the Godot objects that it is about.
pub enum Notice {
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

impl Inner {
    /// Turns the core's events into notices, while its attack indices still hold. Returns whether
    /// there were any.
    pub(super) fn collect_events(&mut self) -> bool {
        let mut any = false;
        while let Some(event) = self.fight.next_event() {
            any = true;
            let notice = match event {
                Event::StateChanged { from, to } => Some(Notice::StateChanged(from, to)),
                Event::PhaseShiftStarted(slot) => Some(Notice::PhaseShiftStarted(slot)),
                Event::PhaseChanged(slot) => {
                    self.setup.has_phases.then_some(Notice::PhaseChanged(slot))
                }
                Event::HealthChanged { health, max_health } => {
                    Some(Notice::HealthChanged(health, max_health))
                }
                Event::AttackStarted(index) => {
                    self.attack = self.setup.attacks.get(index.0).cloned();
                    self.attack.clone().map(Notice::AttackStarted)
                }
                Event::WindowOpened => self.attack.clone().map(Notice::WindowOpened),
                Event::AttackFinished { cancelled } => {
                    self.attack.take().map(|attack| Notice::AttackFinished(attack, cancelled))
                }
                Event::Placed(place) => {
                    self.placed = Some(place);
                    None
                }
                Event::Died => Some(Notice::Died),
            };
            self.notices.extend(notice);
        }
        any
    }
}

impl Driver {
    /// Shows the fight as it is `delta` seconds on, then sends the notices. Called from inside a
    /// handler, it leaves both to the call that is already running.
    pub fn settle(&self, delta: f64) {
        self.wake();
        self.show_and_tell(delta);
    }

    /// The same without waking the fighter.
    pub(super) fn show_and_tell(&self, mut delta: f64) {
        self.outdated.set(true);
        let Some(_settling) = self.settling.hold() else { return };
        for _ in 0..CHAIN_LIMIT {
            if !self.body.is_instance_valid() {
                return;
            }
            if self.outdated.take() {
                self.present(std::mem::take(&mut delta));
                continue;
            }
            if self.inner.borrow().notices.is_empty() || self.postpones() {
                return;
            }
            let Some(notice) = self.inner.borrow_mut().notices.pop_front() else { return };
            self.send(notice);
        }
        self.inner.borrow_mut().notices.clear();
        self.refuse(
            "signals",
            "its handlers keep setting each other off, so the rest were dropped",
        );
    }

    /// Whether game code has to wait, because the call comes from a signal such as `body_entered`,
    /// where a handler could add no body or area. If so, it runs before the frame's first turn.
    pub(super) fn postpones(&self) -> bool {
        if self.ticking.is_held() || self.passage.get() == Passage::Left {
            return false;
        }
        let tree = self.body.is_inside_tree().then(|| self.body.get_tree());
        let Some(mut tree) = tree.filter(|tree| frame::is_flushing_queries(tree)) else {
            return false;
        };
        if !self.is_postponing.replace(true) {
            tree.connect_flags("physics_frame", &self.settle_later(), ConnectFlags::ONE_SHOT);
        }
        true
    }

    /// Runs `act`, and leaves showing and telling what it did to a deferred call or the next tick.
    pub fn quietly(&self, act: impl FnOnce(&Self)) {
        let is_first = self.settling.hold();
        act(self);
        is_first.inspect(|_| self.settle_later().call_deferred(&[]));
    }

    pub(super) fn settle_later(&self) -> Callable {
        let this = self.this.clone();
        Callable::from_fn("settle", move |_| {
            if let Some(this) = this.upgrade() {
                this.is_postponing.set(false);
                this.settle(0.0);
            }
        })
    }

    /// Settles if there is anything to tell.
    pub(super) fn send_notices(&self) {
        if !self.inner.borrow().notices.is_empty() {
            self.settle(0.0);
        }
    }

    pub(super) fn notify(&self, notice: Notice) {
        self.inner.borrow_mut().notices.push_back(notice);
    }

    fn send(&self, notice: Notice) {
        self.record(&notice);
        match notice {
            Notice::StateChanged(from, to) => {
                self.log_state(from, to);
                self.emit(sname!("state_changed"), vslice![from as i32, to as i32])
            }
            Notice::PhaseShiftStarted(slot) => {
                self.emit(sname!("phase_shift_started"), vslice![slot as i64])
            }
            Notice::PhaseChanged(slot) => self.emit(sname!("phase_changed"), vslice![slot as i64]),
            Notice::HealthChanged(health, max) => {
                self.emit(sname!("health_changed"), vslice![health, max])
            }
            Notice::AttackStarted(attack) => {
                self.call_companion(&attack, sname!("_start"), &[]);
                self.emit(sname!("attack_started"), vslice![attack]);
            }
            Notice::WindowOpened(attack) => {
                // An earlier handler may have cancelled the strike.
                if self.fight().open_attack().is_some() {
                    self.call_companion(&attack, sname!("_strike"), &[]);
                }
            }
            Notice::AttackFinished(attack, cancelled) => {
                self.call_companion(&attack, sname!("_finish"), vslice![cancelled]);
                self.emit(sname!("attack_finished"), vslice![attack, cancelled]);
            }
            Notice::HitLanded(hit) => self.emit(sname!("hit_landed"), vslice![hit]),
            Notice::HitAvoided(hit) => self.emit(sname!("hit_avoided"), vslice![hit]),
            Notice::Damaged(hit) => self.emit(sname!("damaged"), vslice![hit]),
            Notice::TargetChanged(target) => {
                self.emit(sname!("target_changed"), vslice![target.and_then(NodeRef::get)])
            }
            Notice::MarkAdded(mark) => self.emit(sname!("mark_added"), vslice![mark]),
            Notice::MarkRemoved(mark) => self.emit(sname!("mark_removed"), vslice![mark]),
            Notice::StateLoaded => self.emit(sname!("state_loaded"), &[]),
            Notice::Died => self.emit(sname!("died"), &[]),
        }
    }

    fn emit(&self, signal: &StringName, arguments: &[Variant]) {
        if self.body.is_instance_valid() && self.body.has_connections(signal) {
            self.called_out.set(true);
            self.body.clone().emit_signal(signal, arguments);
        }
    }
}
