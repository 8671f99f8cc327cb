//! A node that is 2D or 3D. Godot gives the two families the same methods and no common base, so
//! this lets the rest of the crate be written once.

use std::ops::{Deref, DerefMut};

use glam::DVec3;
use godot::classes::{
    Area2D, Area3D, CharacterBody2D, CharacterBody3D, CollisionObject2D, CollisionObject3D,
    PhysicsBody2D, PhysicsBody3D,
};
use godot::obj::NewAlloc;
use godot::prelude::*;

use crate::engine::node_ref::{Findable, NodeRef};
use crate::engine::{Placement, View};

/// Like a `Gd`, this handle may outlive its node.
pub enum Either<A: GodotClass, B: GodotClass> {
    Dim2(Gd<A>),
    Dim3(Gd<B>),
}

pub type Spatial = Either<Node2D, Node3D>;
pub type Collider = Either<CollisionObject2D, CollisionObject3D>;
pub type Area = Either<Area2D, Area3D>;
pub type Solid = Either<PhysicsBody2D, PhysicsBody3D>;
pub type Body = Either<CharacterBody2D, CharacterBody3D>;

/// Evaluates one expression for whichever node `$either` holds.
macro_rules! either {
    ($either:expr, $node:pat => $result:expr) => {
        match $either {
            $crate::engine::dimension::Either::Dim2($node) => $result,
            $crate::engine::dimension::Either::Dim3($node) => $result,
        }
    };
}
pub(crate) use either;

impl<A: Inherits<Node>, B: Inherits<Node>> Either<A, B> {
    pub fn of(node: Gd<impl Inherits<Node>>) -> Option<Self> {
        let dim2 = node.upcast::<Node>().try_cast().map(Self::Dim2);
        dim2.or_else(|node| node.try_cast().map(Self::Dim3)).ok()
    }

    /// The `nodes` that are an `A` or a `B`.
    pub fn among(nodes: impl IntoIterator<Item = Gd<Node>>) -> impl Iterator<Item = Self> {
        nodes.into_iter().filter_map(Self::of)
    }

    pub fn node(&self) -> Gd<Node> {
        either!(self, node => node.clone().upcast())
    }

    /// Upcasts to a base class.
    pub fn up<C: GodotClass, D: GodotClass>(&self) -> Either<C, D>
    where
        A: Inherits<C>,
        B: Inherits<D>,
    {
        match self {
            Self::Dim2(node) => Either::Dim2(node.clone().upcast()),
            Self::Dim3(node) => Either::Dim3(node.clone().upcast()),
        }
    }

    pub fn as_2d(&self) -> Option<&Gd<A>> {
        if let Self::Dim2(node) = self { Some(node) } else { None }
    }

    pub fn as_3d(&self) -> Option<&Gd<B>> {
        if let Self::Dim3(node) = self { Some(node) } else { None }
    }

    pub fn is_3d(&self) -> bool {
        matches!(self, Self::Dim3(_))
    }

    /// A new node of the same dimension.
    pub fn new_same_dimension<C: NewAlloc, D: NewAlloc>(&self) -> Either<C, D> {
        if self.is_3d() { Either::Dim3(D::new_alloc()) } else { Either::Dim2(C::new_alloc()) }
    }

    pub fn id(&self) -> InstanceId {
        either!(self, node => node.instance_id_unchecked())
    }

    pub fn is_instance_valid(&self) -> bool {
        either!(self, node => node.is_instance_valid())
    }

    pub fn to_ref(&self) -> NodeRef<Self> {
        NodeRef::from_id(self.id())
    }
}

impl<A: Inherits<Node> + Inherits<Node2D>, B: Inherits<Node> + Inherits<Node3D>> Either<A, B> {
    /// The global transform. A 3D node outside the tree has none, so its local transform is used.
    pub fn place(&self) -> Placement {
        match self {
            Self::Dim2(node) => Placement::Dim2(node.upcast_ref::<Node2D>().get_global_transform()),
            Self::Dim3(node) if self.is_inside_tree() => {
                Placement::Dim3(node.upcast_ref::<Node3D>().get_global_transform())
            }
            Self::Dim3(_) => self.local_place(),
        }
    }

    /// The id of the node's 2D or 3D world. The node must be in the tree.
    pub fn world(&self) -> Option<InstanceId> {
        match self {
            Self::Dim2(node) => Some(node.upcast_ref::<Node2D>().get_world_2d()?.instance_id()),
            Self::Dim3(node) => Some(node.upcast_ref::<Node3D>().get_world_3d()?.instance_id()),
        }
    }

    pub fn local_place(&self) -> Placement {
        match self {
            Self::Dim2(node) => Placement::Dim2(node.upcast_ref::<Node2D>().get_transform()),
            Self::Dim3(node) => Placement::Dim3(node.upcast_ref::<Node3D>().get_transform()),
        }
    }

    pub fn position(&self, view: View) -> DVec3 {
        self.place().origin(view)
    }

    pub fn set_position(&mut self, view: View, position: DVec3) {
        match self {
            Self::Dim2(it) => {
                it.upcast_mut::<Node2D>().set_global_position(view.from_core(position))
            }
            Self::Dim3(it) => {
                it.upcast_mut::<Node3D>().set_global_position(view.from_core(position))
            }
        }
    }

    pub fn set_local_place(&mut self, place: Placement) {
        match self {
            Self::Dim2(node) => node.upcast_mut::<Node2D>().set_transform(place.as_2d()),
            Self::Dim3(node) => node.upcast_mut::<Node3D>().set_transform(place.as_3d()),
        }
    }
}

impl Body {
    pub fn velocity(&self, view: View) -> DVec3 {
        either!(self, body => view.to_core(body.get_velocity()))
    }

    pub fn is_on_floor(&self) -> bool {
        either!(self, body => body.is_on_floor())
    }

    /// Its upward speed, and whether it is on a floor.
    pub fn climb_and_floor(&self, view: View) -> (f64, bool) {
        either!(self, body => {
            let body = &**body;
            (view.to_core(body.get_velocity()).y, body.is_on_floor())
        })
    }

    /// Calls `move_and_slide` with this velocity, and returns whether the body ran into anything.
    pub fn slide(&mut self, view: View, velocity: DVec3) -> bool {
        either!(self, body => {
            let body = &mut **body;
            body.set_velocity(view.from_core(velocity));
            body.move_and_slide()
        })
    }

    /// The normal of the wall or the ceiling that the last slide ran into, or zero.
    pub fn bump(&self, view: View) -> DVec3 {
        either!(self, body => match () {
            _ if body.is_on_wall() => view.to_core(body.get_wall_normal()).normalize_or_zero(),
            _ if body.is_on_ceiling() => DVec3::NEG_Y,
            _ => DVec3::ZERO,
        })
    }

    pub fn set_velocity(&mut self, view: View, velocity: DVec3) {
        either!(self, body => body.set_velocity(view.from_core(velocity)));
    }
}

impl<A: Inherits<CollisionObject2D>, B: Inherits<CollisionObject3D>> Either<A, B> {
    pub fn layers(&self) -> u32 {
        match self {
            Self::Dim2(it) => it.upcast_ref::<CollisionObject2D>().get_collision_layer(),
            Self::Dim3(it) => it.upcast_ref::<CollisionObject3D>().get_collision_layer(),
        }
    }

    pub fn mask(&self) -> u32 {
        match self {
            Self::Dim2(it) => it.upcast_ref::<CollisionObject2D>().get_collision_mask(),
            Self::Dim3(it) => it.upcast_ref::<CollisionObject3D>().get_collision_mask(),
        }
    }
}

impl Area {
    pub fn is_monitorable(&self) -> bool {
        either!(self, area => area.is_monitorable())
    }
}

impl<A: Inherits<Node>, B: Inherits<Node>> Deref for Either<A, B> {
    type Target = Node;

    fn deref(&self) -> &Node {
        either!(self, node => node.upcast_ref())
    }
}

impl<A: Inherits<Node>, B: Inherits<Node>> DerefMut for Either<A, B> {
    fn deref_mut(&mut self) -> &mut Node {
        either!(self, node => node.upcast_mut())
    }
}

impl<A: GodotClass, B: GodotClass> Clone for Either<A, B> {
    fn clone(&self) -> Self {
        match self {
            Self::Dim2(node) => Self::Dim2(node.clone()),
            Self::Dim3(node) => Self::Dim3(node.clone()),
        }
    }
}

impl<A: Inherits<Node>, B: Inherits<Node>> PartialEq for Either<A, B> {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl<A: Inherits<Node>, B: Inherits<Node>> Findable for Either<A, B> {
    type Found = Self;

    fn find(id: InstanceId) -> Option<Self> {
        Self::of(Gd::<Node>::try_from_instance_id(id).ok()?)
    }

    fn is_alive(found: &Self) -> bool {
        found.is_instance_valid()
    }
}
