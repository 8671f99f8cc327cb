//! Wakes a resting body before something can push or lift it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bosskit_core::math::Bounds;
use godot::classes::physics_server_2d::AreaBodyStatus;
use godot::classes::{AnimatableBody3D, PhysicsServer2D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use super::shapes::{self, Placed};
use crate::engine::dimension::{Body, either};
use crate::engine::node_ref::is;
use crate::engine::{Placement, View};

/// Pixels around the body in which a moving platform or wall is noticed. The engine reports one up
/// to two ticks late, so at 60 Hz this is enough for 1,900 px/s.
const MARGIN: f64 = 64.0;
/// Ticks that the engine takes to report the bodies that overlapped from the start.
const SETTLING_TICKS: u32 = 3;
/// Ticks to stay awake after another character has run into the body.
const ALERT_TICKS: u32 = 20;
/// The index of the area's outer shape. The other shapes are the body's own.
const OUTER_SHAPE: i32 = 0;

/// An area with no node and on no layer, which costs nothing until something enters it.
pub struct WakeArea {
    area: Rid,
    outer_shape: Rid,
    is_3d: bool,
    /// The body's collision mask when the area was created.
    pub mask: u32,
    /// The body's transform then, and whether it was grounded. It is gone if the body's shapes have changed.
    made_for: Option<(Placement, bool)>,
    state: Rc<State>,
    /// Kept here so that a physics thread never drops the last reference.
    _callback: Callable,
}

#[derive(Default)]
struct State {
    age: Cell<u32>,
    alert: Cell<u32>,
    /// One entry for each shape of a platform or rigid body within the margin.
    movers: RefCell<Vec<Rid>>,
}

/// Evaluates one expression for the physics server of either dimension.
macro_rules! on_server {
    ($is_3d:expr, $server:ident => $result:expr) => {
        if $is_3d {
            let mut $server = PhysicsServer3D::singleton();
            $result
        } else {
            let mut $server = PhysicsServer2D::singleton();
            $result
        }
    };
}

impl WakeArea {
    /// The engine calls `on_wake` while iterating over its areas, so `on_wake` must not drop this
    /// one. A grounded body needs no inner shapes, as its floor test finds a character inside it.
    pub fn around(body: &Body, view: View, is_grounded: bool, on_wake: Rc<dyn Fn()>) -> Self {
        let (own, mask, state) =
            (either!(body, it => it.get_rid()), body.mask(), Rc::<State>::default());
        let shapes = Vec::from_iter(
            shapes::enabled(&body.up()).into_iter().map(|it| it.under(body.place())),
        );
        let outer = shapes.iter().filter_map(|it| it.bounds(view)).reduce(Bounds::union);
        let (is_3d, position) = (view.is_3d(), body.position(view));
        let (area, outer_shape) =
            area_around(outer.unwrap_or(Bounds::between(position, position)).grown(MARGIN), view);
        for shape in shapes.into_iter().filter(|_| !is_grounded) {
            match shape {
                Placed::Dim2(it, place) => PhysicsServer2D::singleton()
                    .area_add_shape_ex(area, it.get_rid())
                    .transform(place)
                    .done(),
                Placed::Dim3(it, place) => PhysicsServer3D::singleton()
                    .area_add_shape_ex(area, it.get_rid())
                    .transform(place)
                    .done(),
            }
        }
        let shared_state = state.clone();
        let callback = Callable::from_fn("trip", move |event| {
            if event[1].to::<Rid>() != own && shared_state.handle(event, is_3d) {
                on_wake();
            }
        });
        on_server!(is_3d, server => {
            server.area_set_collision_layer(area, 0);
            server.area_set_collision_mask(area, mask);
            // In 2D this also stops the area from detecting static bodies.
            server.area_set_monitorable(area, false);
            server.area_set_monitor_callback(area, &callback);
            let space = server.body_get_space(own);
            server.area_set_space(area, space);
        });
        let made_for = Some((body.place(), is_grounded));
        Self { area, outer_shape, is_3d, mask, made_for, state, _callback: callback }
    }

    /// Stops watching, until it is [moved](Self::moved_to).
    pub fn leave_world(&self) {
        on_server!(self.is_3d, server => server.area_set_space(self.area, Rid::Invalid));
    }

    pub fn rule_out_reuse(&mut self) {
        self.made_for = None;
    }

    /// The same area around `body` where it is now, if it still fits that.
    pub fn moved_to(self, body: &Body, view: View, is_grounded: bool) -> Option<Self> {
        let (place, (then, _)) = (body.place(), self.made_for?);
        let fits = self.made_for == Some((place.with_origin(view, then.origin(view)), is_grounded));
        (fits && self.mask == body.mask()).then_some(())?;
        self.state.age.take();
        self.state.alert.take();
        self.state.movers.borrow_mut().clear();
        let (offset, own) =
            (place.origin(view) - then.origin(view), either!(body, it => it.get_rid()));
        match self.is_3d {
            true => PhysicsServer3D::singleton().area_set_transform(
                self.area,
                Transform3D::IDENTITY.translated(view.to_world(offset)),
            ),
            false => PhysicsServer2D::singleton().area_set_transform(
                self.area,
                Transform2D::IDENTITY.translated(view.to_screen(offset)),
            ),
        }
        on_server!(self.is_3d, server => {
            let space = server.body_get_space(own);
            server.area_set_space(self.area, space);
        });
        Some(self)
    }

    pub fn advance(&self) {
        self.state.age.set(self.state.age.get().saturating_add(1));
        self.state.alert.set(self.state.alert.get().saturating_sub(1));
    }

    /// Whether nothing nearby could move the body.
    pub fn is_clear(&self) -> bool {
        let State { age, alert, movers } = &*self.state;
        age.get() > SETTLING_TICKS && alert.get() == 0 && movers.borrow().is_empty()
    }
}

/// A new area, and its one shape, which fills `bounds`.
fn area_around(bounds: Bounds, view: View) -> (Rid, Rid) {
    let half = bounds.size() / 2.0;
    if view.is_3d() {
        let mut server = PhysicsServer3D::singleton();
        let (area, shape) = (server.area_create(), server.box_shape_create());
        server.shape_set_data(shape, &view.to_world(half).to_variant());
        let centred = Transform3D::IDENTITY.translated(view.to_world(bounds.middle()));
        server.area_add_shape_ex(area, shape).transform(centred).done();
        (area, shape)
    } else {
        let mut server = PhysicsServer2D::singleton();
        let (area, shape) = (server.area_create(), server.rectangle_shape_create());
        server.shape_set_data(shape, &view.to_screen(half).abs().to_variant());
        let centred = Transform2D::IDENTITY.translated(view.to_screen(bounds.middle()));
        server.area_add_shape_ex(area, shape).transform(centred).done();
        (area, shape)
    }
}

impl State {
    /// Handles a monitor event: the status, the other body's RID, instance id and shape, and the
    /// area's shape. Returns whether the body should wake.
    fn handle(&self, event: &[&Variant], is_3d: bool) -> bool {
        let (other, is_outer) = (event[1].to::<Rid>(), event[4].to::<i32>() == OUTER_SHAPE);
        let mut movers = self.movers.borrow_mut();
        if event[0].to::<AreaBodyStatus>() == AreaBodyStatus::REMOVED {
            let known = movers.iter().position(|mover| is_outer && *mover == other);
            known.map(|index| movers.swap_remove(index));
            return false;
        }
        // Characters come near all the time, and most stop for a body by themselves.
        let is_a_mover = |node: Option<Gd<Node>>| match is_3d {
            true => node.is_some_and(|it| is::<AnimatableBody3D>(&it) || is::<RigidBody3D>(&it)),
            false => node.and_then(Body::of).is_none(),
        };
        let node = InstanceId::try_from_i64(event[2].to())
            .and_then(|it| Gd::try_from_instance_id(it).ok());
        if !is_outer {
            self.alert.set(ALERT_TICKS);
        } else if is_a_mover(node) {
            movers.push(other);
        }
        !movers.is_empty() || self.alert.get() > 0
    }
}

impl Drop for WakeArea {
    fn drop(&mut self) {
        on_server!(self.is_3d, server => {
            server.free_rid(self.area);
            // A call that returns a value blocks until a physics thread has freed the area.
            server.shape_get_type(self.outer_shape);
            server.free_rid(self.outer_shape);
        });
    }
}
