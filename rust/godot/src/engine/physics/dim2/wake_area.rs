//! Wakes a resting body before something can push or lift it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::physics_server_2d::AreaBodyStatus;
use godot::classes::{CharacterBody2D, PhysicsServer2D};
use godot::prelude::*;

use crate::engine::dimension::Either;
use crate::engine::physics::shapes::{self, Placed};

/// Pixels around the body in which a moving platform or wall is noticed. The engine reports one up
/// to two ticks late, so at 60 Hz this is enough for 1,900 px/s.
const MARGIN: real = 64.0;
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
    /// The body's collision mask when the area was created.
    pub mask: u32,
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

impl WakeArea {
    /// The engine calls `on_wake` while iterating over its areas, so `on_wake` must not drop this
    /// one. A grounded body needs no inner shapes, as its floor test finds a character inside it.
    pub fn around(body: &Gd<CharacterBody2D>, is_grounded: bool, on_wake: Rc<dyn Fn()>) -> Self {
        let mut server = PhysicsServer2D::singleton();
        let (area, outer_shape) = (server.area_create(), server.rectangle_shape_create());
        let (own, mask, state) =
            (body.get_rid(), body.get_collision_mask(), Rc::<State>::default());
        let shapes = shapes::enabled(&Either::Dim2(body.clone().upcast())).into_iter();
        let (place, shapes) =
            (body.get_global_transform(), Vec::from_iter(shapes.filter_map(Placed::into_2d)));
        let boxes = shapes.iter().map(|(shape, within)| place * *within * shape.get_rect());
        let outer = boxes.reduce(Rect2::merge).unwrap_or_default().grow(MARGIN);
        server.shape_set_data(outer_shape, &(outer.size / 2.0).to_variant());
        let centred = Transform2D::from_angle_origin(0.0, outer.center());
        server.area_add_shape_ex(area, outer_shape).transform(centred).done();
        for (shape, within) in shapes.into_iter().filter(|_| !is_grounded) {
            server.area_add_shape_ex(area, shape.get_rid()).transform(place * within).done();
        }
        let shared_state = state.clone();
        let callback = Callable::from_fn("trip", move |event| {
            if event[1].to::<Rid>() != own && shared_state.handle(event) {
                on_wake();
            }
        });
        server.area_set_collision_layer(area, 0);
        server.area_set_collision_mask(area, mask);
        // This also stops the area from detecting static bodies.
        server.area_set_monitorable(area, false);
        server.area_set_monitor_callback(area, &callback);
        let space = server.body_get_space(own);
        server.area_set_space(area, space);
        Self { area, outer_shape, mask, state, _callback: callback }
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

impl State {
    /// Handles a monitor event: the status, the other body's RID, instance id and shape, and the
    /// area's shape. Returns whether the body should wake.
    fn handle(&self, event: &[&Variant]) -> bool {
        let (other, is_outer) = (event[1].to::<Rid>(), event[4].to::<i32>() == OUTER_SHAPE);
        let mut movers = self.movers.borrow_mut();
        if event[0].to::<AreaBodyStatus>() == AreaBodyStatus::REMOVED {
            let known = movers.iter().position(|mover| is_outer && *mover == other);
            known.map(|index| movers.swap_remove(index));
            return false;
        }
        // Characters come near all the time, and most stop for a body by themselves.
        let is_character = |id| Gd::<CharacterBody2D>::try_from_instance_id(id).is_ok();
        if !is_outer {
            self.alert.set(ALERT_TICKS);
        } else if !InstanceId::try_from_i64(event[2].to()).is_some_and(is_character) {
            movers.push(other);
        }
        !movers.is_empty() || self.alert.get() > 0
    }
}

impl Drop for WakeArea {
    fn drop(&mut self) {
        let mut server = PhysicsServer2D::singleton();
        server.free_rid(self.area);
        // A call that returns a value blocks until a physics thread has freed the area.
        server.shape_get_type(self.outer_shape);
        server.free_rid(self.outer_shape);
    }
}
