//! Lays a fighter's facing, tint and squash over its visuals, so that they can be taken off again.

mod dim2;
mod dim3;
mod look;
mod property_override;

use std::cell::RefCell;
use std::rc::Rc;

pub use look::Appearance;
use look::Look;

use crate::animation::Writer;
use crate::engine::dimension::Body;

/// A fighter's [`Look`]. Writing to a node can run game code, which may come back here.
#[derive(Clone)]
pub struct Visuals(Rc<RefCell<Look>>);

impl Visuals {
    pub fn new(body: &Body) -> Self {
        Self(Rc::new(RefCell::new(Look::of(body))))
    }

    /// Uses the look, unless it is in use further up the stack.
    pub fn with<R>(&self, act: impl FnOnce(&mut Look) -> R) -> Option<R> {
        Some(act(&mut *self.0.try_borrow_mut().ok()?))
    }

    /// Reads the nodes of `body` with no facing or telegraph laid over them, unless game code frees it.
    pub fn as_authored<R>(&self, body: &Body, read: impl FnOnce() -> R) -> Option<R> {
        let shown = self.with(Look::restore);
        let result = body.is_instance_valid().then(read);
        shown.and_then(|shown| self.with(|look| look.show(shown, Writer::Script)));
        result
    }

    /// A function for a clip to call around its callbacks. See [`Look::hand_to`].
    pub fn handover(&self) -> Rc<dyn Fn(Writer)> {
        let look = Rc::downgrade(&self.0);
        Rc::new(move |writer| {
            _ = look.upgrade().map(|it| Self(it).with(|look| look.hand_to(writer)))
        })
    }
}
