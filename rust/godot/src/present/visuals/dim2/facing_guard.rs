//! Keeps a node that is mirrored by its scale facing the right way, whatever a script does to that scale.
//!
//! Tweens run after the physics tick and before the frame is drawn, so a correction in the tick
//! would come a frame late. A hidden child is notified of each change in time.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::node::InternalMode;
use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::{Engine, INode2D};
use godot::prelude::*;

use super::scale_tween::ScaleTween;
use crate::engine::node_ref::{KeptNode, NodeRef};

/// A tween counts as finished after this many process and physics frames without a write.
const QUIET_FRAMES: u64 = 2;

pub struct FacingGuard(Rc<RefCell<Guarded>>);

struct Guarded {
    node: NodeRef<Node2D>,
    listener: KeptNode<Node2D>,
    /// The scale that the node should have now, and its authored scale at rest.
    shown: Vector2,
    rest: Vector2,
    is_mirrored: bool,
    is_muted: bool,
    /// The tween in progress, with the frame counts at its last write.
    tween: Option<(ScaleTween, [u64; 2])>,
}

impl FacingGuard {
    pub fn new(node: &Gd<Node2D>) -> Self {
        let (shown, node) = (node.get_scale(), NodeRef::new(node));
        let this = Rc::new(RefCell::new(Guarded {
            node,
            listener: KeptNode::default(),
            shown,
            rest: shown,
            is_mirrored: false,
            is_muted: false,
            tween: None,
        }));
        let guarded = Rc::downgrade(&this);
        // Deferred, because a node that is entering or leaving the tree cannot take children.
        Callable::from_fn("listen_to_scale", move |_| listen(&guarded)).call_deferred(&[]);
        Self(this)
    }

    /// Notes the scale that the look is about to give the node.
    pub fn expect(&self, shown: Vector2, rest: Vector2, is_mirrored: bool) {
        let mut guarded = self.0.borrow_mut();
        (guarded.shown, guarded.rest) = (shown, rest);
        if !std::mem::replace(&mut guarded.is_mirrored, is_mirrored) && is_mirrored {
            guarded.listener.borrow().inspect(|it| rearm(it));
        }
    }

    /// Corrects the node's scale, which is `written`, if a script has changed it since `expect`.
    /// Returns the scale that it has then.
    pub fn correct(&self, written: Vector2) -> Vector2 {
        correct(&self.0, written);
        self.0.borrow().shown
    }

    /// Stops or resumes the notifications. A node that is not mirrored gets none anyway, and one that is
    /// being tweened needs them all.
    pub fn set_muted(&self, is_muted: bool) {
        let mut guarded = self.0.borrow_mut();
        let is_muted = is_muted && guarded.is_mirrored && guarded.tween.is_none();
        if std::mem::replace(&mut guarded.is_muted, is_muted) != is_muted
            && let Some(listener) = guarded.listener.borrow_mut()
        {
            listener.set_notify_transform(!is_muted);
        }
    }

    /// The scale that the node should have, if the guard would not hear of another.
    pub fn scale_while_muted(&self) -> Option<Vector2> {
        let guarded = self.0.borrow();
        guarded.is_muted.then_some(guarded.shown)
    }
}

impl Drop for FacingGuard {
    fn drop(&mut self) {
        if let Some(mut listener) = self.0.borrow().listener.get() {
            listener.queue_free();
        }
    }
}

fn listen(guarded: &Weak<RefCell<Guarded>>) {
    let Some(this) = guarded.upgrade() else { return };
    let Some(mut node) = this.borrow().node.get() else { return };
    let mut listener = BosskitScaleListener::new_alloc();
    listener.bind_mut().guarded = guarded.clone();
    listener.set_notify_transform(true);
    this.borrow_mut().listener = KeptNode::new(NodeRef::from_id(listener.instance_id()));
    node.add_child_ex(&listener).internal(InternalMode::BACK).done();
}

fn frame_counts() -> [u64; 2] {
    let engine = Engine::singleton();
    [engine.get_process_frames(), engine.get_physics_frames()]
}

/// Returns whether a tween is in progress, and so still needs its exact final value.
fn correct(this: &RefCell<Guarded>, written: Vector2) -> bool {
    let mut guarded = this.borrow_mut();
    let Guarded { node, shown, rest, .. } = *guarded;
    if !guarded.is_mirrored && guarded.tween.is_none() {
        guarded.shown = written;
        return false;
    }
    let is_quiet = |since: &[u64; 2]| {
        frame_counts().iter().zip(since).all(|(now, it)| *now > it + QUIET_FRAMES)
    };
    let width = if written != shown {
        let tween = ScaleTween::after(guarded.tween.map(|(tween, _)| tween), shown, written, rest);
        guarded.tween = Some((tween, frame_counts()));
        tween.width(rest)
    } else if let Some((tween, _)) = guarded.tween.take_if(|(_, since)| is_quiet(since))
        && tween.width(rest) != tween.last.x.abs()
    {
        tween.last.x.abs()
    } else {
        return guarded.tween.is_some();
    };
    // A width of 0 keeps its sign, so the node grows back facing the same way.
    let scale = Vector2::new(width.copysign(shown.x), written.y);
    guarded.shown = scale;
    let is_under_way = guarded.tween.is_some();
    drop(guarded);
    if let Some(mut node) = node.get().filter(|_| scale != written) {
        node.set_scale(scale);
    }
    is_under_way
}

#[derive(GodotClass)]
#[class(init, internal, base = Node2D)]
pub struct BosskitScaleListener {
    guarded: Weak<RefCell<Guarded>>,
    is_processing: bool,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for BosskitScaleListener {
    fn on_notification(&mut self, what: Notification) {
        if !matches!(what, Notification::TRANSFORM_CHANGED | Notification::INTERNAL_PROCESS) {
            return;
        }
        let Some(guarded) = self.guarded.upgrade() else { return };
        let Some(node) = guarded.borrow().node.get() else { return };
        let is_under_way = correct(&guarded, node.get_scale());
        if std::mem::replace(&mut self.is_processing, is_under_way) != is_under_way {
            self.base_mut().set_process_internal(is_under_way);
        }
        if is_under_way || guarded.borrow().is_mirrored {
            rearm(&self.base());
        }
    }
}

/// The engine sends no further notification until the global transform is read, which this does. A
/// node that is not mirrored skips it, and so costs nothing.
fn rearm(listener: &Node2D) {
    listener.get_global_transform();
}
