//! Mirrors and rotates one node about the fighter's origin.
//!
//! Engine calls add up in a crowd, so a property is read only if it is, or will be, overridden.

use godot::prelude::*;

use super::facing_guard::FacingGuard;
use crate::animation::Writer;
use crate::engine::convert::sname;
use crate::engine::{Placement, in_editor};
use crate::present::visuals::property_override::PropertyOverride;

/// Position, rotation and skew.
type TransformParts = [f32; 4];

/// In order: move by `y_before` along y, mirror, rotate by `aim` radians, move by `y_after` along y.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub mirrored: bool,
    pub aim: real,
    pub y_before: real,
    pub y_after: real,
}

/// When to read a node's properties, to find what clips and scripts have written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReadPolicy {
    /// Only before changing them.
    BeforeChange,
    /// Also while they differ from their authored values.
    WhileOverridden,
    Always,
}

pub struct FacingNode {
    /// The node may have been freed.
    pub node: Gd<Node2D>,
    /// The fighter, unless that is the node's parent.
    distant_root: Option<Gd<Node>>,
    shown: Turn,
    squashed: bool,
    placement: PropertyOverride<4>,
    scale: PropertyOverride<2>,
    /// A lone sprite is mirrored by `flip_h`, which leaves its scale to the game's tweens.
    flip: Option<PropertyOverride<2>>,
    /// Whether the game may tween the node's scale. If so, a guard keeps its facing once mirrored.
    is_art: bool,
    guard: Option<FacingGuard>,
    /// Set for hitboxes and parts. Games do not shake those, so any write is an authored value.
    is_aimed: bool,
}

impl FacingNode {
    /// The node must have its authored values, and be below `root`.
    pub fn new(root: &Gd<Node>, node: &Gd<Node2D>) -> Self {
        let turned = Self {
            node: node.clone(),
            distant_root: None,
            shown: Turn::default(),
            squashed: false,
            placement: PropertyOverride::over(placement_of(node)),
            scale: PropertyOverride::over(node.get_scale().to_array()),
            flip: None,
            is_art: false,
            guard: None,
            is_aimed: false,
        };
        turned.refitted(root)
    }

    /// Updates for the node's current parent and children. The node must have its authored values.
    pub fn refitted(mut self, root: &Gd<Node>) -> Self {
        let flip =
            || self.flip.take().unwrap_or_else(|| PropertyOverride::over(flip_of(&self.node)));
        self.flip = is_lone_sprite(&self.node).then(flip);
        self.distant_root = (self.node.get_parent().as_ref() != Some(root)).then(|| root.clone());
        self
    }

    pub fn art(self) -> Self {
        Self { is_art: true, ..self }
    }

    pub fn aimed(self) -> Self {
        Self { is_aimed: true, ..self }
    }

    pub fn guard(&self) -> Option<&FacingGuard> {
        self.guard.as_ref()
    }

    pub fn has_missed_a_write(&self) -> bool {
        let expected = self.guard.as_ref().and_then(FacingGuard::scale_while_muted);
        expected.is_some_and(|it| self.node.is_instance_valid() && self.node.get_scale() != it)
    }

    pub fn is_overridden(&self) -> bool {
        self.placement.is_overridden() || self.scale.is_overridden()
    }

    /// Prepares for a clip to write to the node.
    pub fn prepare_for_clips(&mut self) {
        if self.node.is_instance_valid() {
            let (placement, scale) = (self.placement.nudge(), self.scale.nudge());
            let flip =
                self.flip.as_mut().and_then(|flip| flip.apply([1.0; 2], |authored| authored));
            self.write(placement, scale, flip);
        }
    }

    /// Absorbs what `writer` has changed, and shows `turn` and `squash` on top of it. Returns
    /// whether the writer had moved or resized the node.
    pub fn show(
        &mut self,
        turn: Turn,
        squash: Vector2,
        writer: Writer,
        policy: ReadPolicy,
    ) -> bool {
        let before = std::mem::replace(&mut self.shown, turn);
        let was_squashed = std::mem::replace(&mut self.squashed, squash != Vector2::ONE);
        let is_due = |is_overridden: bool| match policy {
            ReadPolicy::BeforeChange => turn != before,
            ReadPolicy::WhileOverridden => turn != before || is_overridden,
            ReadPolicy::Always => true,
        };
        let places = is_due(self.placement.is_overridden());
        let scales = is_due(self.scale.is_overridden()) || was_squashed || self.squashed;
        if !(places || scales) || !self.node.is_instance_valid() {
            return false;
        }
        let (mut changed, mut placement, mut flip) = (false, None, None);
        if places {
            let placer = if self.is_aimed { Writer::Clip } else { writer };
            let parent = self.parent_transform();
            let current = placement_of(&self.node);
            changed |= self.placement.absorb(current, placer, |it| {
                turned(it, Turn { y_before: -before.y_before, ..before }, parent)
            });
            placement = self.placement.apply([1.0; 4], |it| turned(it, turn, parent));
        }
        let flips = self.flip.is_some();
        let mirror_scale =
            |[x, y]: [f32; 2], turn: Turn| [if turn.mirrored && !flips { -x } else { x }, y];
        let sizer = if self.is_aimed && !self.is_art { Writer::Clip } else { writer };
        let mut written = self.node.get_scale();
        if let Some(guard) = self.guard.as_ref().filter(|_| sizer == Writer::Script) {
            written = guard.correct(written);
        } else if self.guard.is_none() && self.is_art && turn.mirrored && !flips && !in_editor() {
            self.guard = Some(FacingGuard::new(&self.node));
        }
        changed |= self.scale.absorb(written.to_array(), sizer, |it| mirror_scale(it, before));
        let scale = self.scale.apply(squash.to_array(), |it| mirror_scale(it, turn));
        let reflips = turn.mirrored != before.mirrored || policy == ReadPolicy::Always;
        if let Some(property) = self.flip.as_mut().filter(|_| reflips) {
            property.absorb(flip_of(&self.node), writer, |it| flipped(it, before.mirrored));
            flip = property.apply([1.0; 2], |it| flipped(it, turn.mirrored));
        }
        self.write(placement, scale, flip);
        changed
    }

    /// The transform from the space of the node's parent to the fighter's.
    fn parent_transform(&self) -> Transform2D {
        let within = |root| Some(Placement::within(root, self.node.get_parent()?).as_2d());
        self.distant_root.as_ref().and_then(within).unwrap_or(Transform2D::IDENTITY)
    }

    fn write(
        &mut self,
        placement: Option<TransformParts>,
        scale: Option<[f32; 2]>,
        flip: Option<[f32; 2]>,
    ) {
        if let Some(guard) = &self.guard {
            guard.expect(
                Vector2::from_array(self.scale.written()),
                Vector2::from_array(self.scale.rest()),
                self.shown.mirrored && self.flip.is_none(),
            );
        }
        if let Some([x, y, rotation, skew]) = placement {
            self.node.set_position(Vector2::new(x, y));
            self.node.set_rotation(rotation);
            self.node.set_skew(skew);
        }
        if let Some(scale) = scale {
            self.node.set_scale(Vector2::from_array(scale));
        }
        if let Some([flip, x]) = flip {
            let offset = Vector2 { x, ..self.node.get(sname!("offset")).to() };
            self.node.set(sname!("flip_h"), &(flip != 0.0).to_variant());
            // Set this last, as a handler of its signal may free the node.
            self.node.set(sname!("offset"), &offset.to_variant());
        }
    }
}

fn is_lone_sprite(node: &Gd<Node2D>) -> bool {
    let is_sprite = node.is_class("Sprite2D") || node.is_class("AnimatedSprite2D");
    is_sprite && node.get("centered").booleanize() && node.get_child_count() == 0
}

fn placement_of(node: &Node2D) -> TransformParts {
    let position = node.get_position();
    [position.x, position.y, node.get_rotation(), node.get_skew()]
}

fn flip_of(sprite: &Node2D) -> [f32; 2] {
    let offset: Vector2 = sprite.get(sname!("offset")).to();
    [f32::from(sprite.get(sname!("flip_h")).booleanize()), offset.x]
}

fn flipped([flip, x]: [f32; 2], mirrored: bool) -> [f32; 2] {
    if mirrored { [1.0 - flip, -x] } else { [flip, x] }
}

/// Applies `turn` about the fighter's origin. `parent` maps into the fighter's space.
fn turned(placement: TransformParts, turn: Turn, parent: Transform2D) -> TransformParts {
    if turn == Turn::default() || parent.determinant() == 0.0 {
        return placement;
    }
    let [x, y, rotation, skew] = placement;
    let side = if turn.mirrored { -1.0 } else { 1.0 };
    let mirror = Transform2D::IDENTITY
        .scaled(Vector2::new(side, 1.0))
        .translated(Vector2::new(0.0, turn.y_before));
    let aim = Transform2D::from_angle_origin(turn.aim, Vector2::new(0.0, turn.y_after));
    let change = parent.affine_inverse() * aim * mirror * parent;
    let position = change * Vector2::new(x, y);
    let rotation = (change.basis_xform(Vector2::from_angle(rotation)) * side).angle();
    [position.x, position.y, rotation, skew * side]
}
