//! Gives the body the collision shapes of the form on show. It changes no node, so a fighter that is
//! packed or duplicated in mid-fight is as it was authored.

use std::rc::{Rc, Weak};

use crate::engine::dimension::{Body, Collider, Either, either};
use crate::engine::physics::frame;
use crate::engine::physics::shapes::{self, Placed};
use crate::scan::{Setup, is_disabled};

#[derive(Default)]
pub struct FormBody {
    /// The scan that it was last brought up to date with.
    setup: Weak<Setup>,
    /// The shape owners that it has added to the body, and those of the body's own that it has disabled.
    added: Vec<u32>,
    disabled: Vec<u32>,
}

impl FormBody {
    pub fn show(&mut self, body: &Body, setup: &Rc<Setup>) {
        let is_unused =
            setup.form_shapes.is_empty() && self.added.is_empty() && self.disabled.is_empty();
        if is_unused
            || self.setup.as_ptr() == Rc::as_ptr(setup)
            // The engine refuses the change while it reports overlaps.
            || (body.is_inside_tree() && frame::is_flushing_queries(&body.get_tree()))
        {
            return;
        }
        self.setup = Rc::downgrade(setup);
        let mut collider: Collider = body.up();
        self.added.drain(..).for_each(|id| either!(&mut collider, it => it.remove_shape_owner(id)));
        let disabled_before = std::mem::take(&mut self.disabled);
        for (id, node) in shapes::owners(&collider) {
            let is_off =
                !setup.body_shapes.is_empty() || setup.form_shapes.contains(&node.to_ref());
            self.disabled.extend(is_off.then_some(id));
            if is_off || disabled_before.contains(&id) {
                either!(&mut collider, it => it.shape_owner_set_disabled(id, is_off || is_disabled(&node)));
            }
        }
        macro_rules! add {
            ($collider:expr, $node:expr, $shape:expr, $place:expr) => {{
                let id = $collider.create_shape_owner(&$node.node());
                $collider.shape_owner_set_transform(id, *$place);
                $collider.shape_owner_add_shape(id, $shape);
                self.added.push(id);
            }};
        }
        for (node, shape) in
            setup.body_shapes.iter().filter_map(|(it, shape)| Some((it.get()?, shape)))
        {
            match (&mut collider, shape) {
                (Either::Dim2(it), Placed::Dim2(shape, place)) => add!(it, node, shape, place),
                (Either::Dim3(it), Placed::Dim3(shape, place)) => add!(it, node, shape, place),
                _ => {}
            }
        }
    }
}
