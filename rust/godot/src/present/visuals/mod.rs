//! Applies a fighter's facing, tint and squash to its visuals, in a way that can be undone.

mod dim2;
mod dim3;
mod look;
mod property_override;

use std::cell::RefCell;
use std::rc::Rc;

pub use dim3::is_outer_3d_sprite;
pub use look::Appearance;
use look::Look;

use crate::animation::Writer;
use crate::engine::dimension::Body;

/// A fighter's [`Look`]. Writing to a node can run game code, which may come back here.
#[derive(Clone)]
pub struct Visuals(Rc<RefCell<dyn Look>>);

impl Visuals {
    pub fn new(body: &Body) -> Self {
        match body.is_3d() {
            true => Self(Rc::<RefCell<dim3::Look3D>>::default()),
            false => Self(Rc::<RefCell<dim2::Look2D>>::default()),
        }
    }

    /// Uses the look, unless it is in use further up the stack.
    pub fn with<R>(&self, act: impl FnOnce(&mut dyn Look) -> R) -> Option<R> {
        Some(act(&mut *self.0.try_borrow_mut().ok()?))
    }

    /// Calls `read` while the nodes have their authored values, unless game code frees `body`.
    pub fn as_authored<R>(&self, body: &Body, read: impl FnOnce() -> R) -> Option<R> {
        let shown = self.with(|look| look.restore());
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
