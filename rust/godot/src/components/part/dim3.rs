//! The `BosskitPart3D` node.

use bosskit_core::math::curve::Spine;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::object::ConnectFlags;
use godot::classes::{INode3D, Path3D, Skeleton3D};
use godot::prelude::*;

use super::bender::BosskitBender;
use crate::engine::View;
use crate::engine::node_ref::{NodeRef, descendants, only};

/// An extra piece of a [Boss3D], such as a horn or a tentacle. It is purely visual.
///
/// Add the part below the boss, and the part's model below the part. With a [Path3D] child, the
/// model's bones are bent along that path: model the piece straight, from its origin along +X.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BosskitPart3D {
    /// Whether an AnimationPlayer, AnimationTree or AnimatedSprite3D below the part plays the
    /// boss's clips in sync.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub animated: bool,

    /// The angle by which the model is rolled around a [Path3D] child.
    #[export(range = (-180.0, 180.0, 0.1, degrees))]
    pub roll: f64,

    /// The animators below the part, or `None` before the first search.
    animators: Option<Vec<InstanceId>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BosskitPart3D {
    fn on_notification(&mut self, what: Notification) {
        // Deferred, as a new child is not ready to be given children of its own.
        if matches!(what, Notification::READY | Notification::CHILD_ORDER_CHANGED) {
            self.base_mut().call_deferred("_fit_benders", &[]);
        }
    }
}

#[godot_api]
impl BosskitPart3D {
    #[func]
    fn set_animated(&mut self, animated: bool) {
        self.animated = animated;
        super::request_scan(&self.base());
    }

    /// Gives each skeleton a bender. Runs again whenever a descendant gains or loses a child.
    #[func(gd_self, rename = _fit_benders)]
    fn fit_benders(mut this: Gd<Self>) {
        let (below, again) = (descendants(&this), this.callable("_fit_benders"));
        for mut node in below.iter().cloned() {
            if !node.is_connected("child_order_changed", &again) {
                node.connect_flags("child_order_changed", &again, ConnectFlags::DEFERRED);
            }
        }
        let animates =
            |node: &&Gd<Node>| node.is_class("AnimationMixer") || node.is_class("AnimatedSprite3D");
        let animators: Vec<_> = below.iter().filter(animates).map(Gd::instance_id).collect();
        let before = this.bind_mut().animators.replace(animators.clone());
        if before.is_some_and(|before| before != animators) {
            super::request_scan(&this);
        }
        // A handler of a skeleton's signals may free the others.
        let skeletons: Vec<_> = only::<Skeleton3D>(below).map(|it| NodeRef::new(&it)).collect();
        for mut skeleton in skeletons.into_iter().filter_map(NodeRef::get) {
            let children = skeleton.get_children_ex().include_internal(true).done();
            if only::<BosskitBender>(children.iter_shared()).next().is_none() {
                skeleton
                    .add_child_ex(&BosskitBender::new_alloc())
                    .internal(InternalMode::BACK)
                    .done();
            }
        }
    }
}

impl BosskitPart3D {
    /// The curve of the Path3D child, in the part's local space.
    pub(super) fn spine(&self) -> Option<Spine> {
        let path = only::<Path3D>(self.base().get_children().iter_shared()).next()?;
        let (points, place) = (path.get_curve()?.get_baked_points(), path.get_transform());
        let points = points.as_slice().iter().map(|it| View::METRES.to_core(place * *it));
        Spine::along(&points.collect::<Vec<_>>(), self.roll.to_radians())
    }
}
