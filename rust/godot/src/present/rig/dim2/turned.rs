//! One node, mirrored and turned about the fighter's origin.
//!
//! Each call into the engine counts in a crowd, so a property is read only while something is laid
//! over it or about to be.

use godot::classes::{AnimatedSprite2D, Sprite2D};
use godot::prelude::*;

use super::facing_guard::FacingGuard;
use crate::animation::Writer;
use crate::engine::convert::sname;
use crate::engine::{Placement, in_editor};
use crate::present::rig::layer::Layer;

/// Position, rotation and skew.
type TransformParts = [f32; 4];

/// How a node is turned: moved by `lift` along `y`, mirrored, turned by `aim` radians, and then
/// moved by `rise` along `y`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub mirrored: bool,
    pub aim: real,
    pub lift: real,
    pub rise: real,
}

/// How hard to look for what others have written to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vigilance {
    /// Only before changing it.
    Lax,
    /// Also wherever it differs from the way it was authored.
    Usual,
    Thorough,
}

pub struct Turned {
    /// It may have been freed.
    pub node: Gd<Node2D>,
    /// The fighter, unless that is the node's parent.
    distant_root: Option<Gd<Node>>,
    shown: Turn,
    squashed: bool,
    placement: Layer<4>,
    scale: Layer<2>,
    /// A lone sprite is mirrored by `flip_h`, which leaves its scale to the game's tweens.
    flip: Option<Layer<2>>,
    /// Whether the game may tween its scale, and what then keeps its facing once it has been mirrored.
    is_art: bool,
    guard: Option<FacingGuard>,
    /// Nobody shakes a hitbox or a part, so whoever places one means it as drawn, as a clip does.
    is_aimed: bool,
}

impl Turned {
    /// The node must be as authored, and below `root`.
    pub fn new(root: &Gd<Node>, node: &Gd<Node2D>) -> Self {
        let turned = Self {
            node: node.clone(),
            distant_root: None,
            shown: Turn::default(),
            squashed: false,
            placement: Layer::over(placement_of(node)),
            scale: Layer::over(node.get_scale().to_array()),
            flip: None,
            is_art: false,
            guard: None,
            is_aimed: false,
        };
        turned.refitted(root)
    }

    /// Takes account of the parent and children that the node has now. It must be as authored.
    pub fn refitted(mut self, root: &Gd<Node>) -> Self {
        let flip = || self.flip.take().unwrap_or_else(|| Layer::over(flip_of(&self.node)));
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

    pub fn is_laid(&self) -> bool {
        self.placement.is_laid() || self.scale.is_laid()
    }

    /// Prepares for a clip to write to the node.
    pub fn yield_to_clips(&mut self) {
        if self.node.is_instance_valid() {
            let (placement, scale) = (self.placement.nudge(), self.scale.nudge());
            let flip = self.flip.as_mut().and_then(|flip| flip.lay([1.0; 2], |authored| authored));
            self.write(placement, scale, flip);
        }
    }

    /// Takes in what `writer` has changed and shows `turn` and `squash` over it. Returns whether
    /// the writer had moved or resized the node.
    pub fn show(
        &mut self,
        turn: Turn,
        squash: Vector2,
        writer: Writer,
        vigilance: Vigilance,
    ) -> bool {
        let before = std::mem::replace(&mut self.shown, turn);
        let was_squashed = std::mem::replace(&mut self.squashed, squash != Vector2::ONE);
        let is_due = |is_laid: bool| match vigilance {
            Vigilance::Lax => turn != before,
            Vigilance::Usual => turn != before || is_laid,
            Vigilance::Thorough => true,
        };
        let places = is_due(self.placement.is_laid());
        let scales = is_due(self.scale.is_laid()) || was_squashed || self.squashed;
        if !(places || scales) || !self.node.is_instance_valid() {
            return false;
        }
        let (mut changed, mut placement, mut flip) = (false, None, None);
        if places {
            let placer = if self.is_aimed { Writer::Clip } else { writer };
            let parent = self.parent_transform();
            let current = placement_of(&self.node);
            changed |= self.placement.absorb(current, placer, |it| {
                turned(it, Turn { lift: -before.lift, ..before }, parent)
            });
            placement = self.placement.lay([1.0; 4], |it| turned(it, turn, parent));
        }
        let flips = self.flip.is_some();
        let sided =
            |[x, y]: [f32; 2], turn: Turn| [if turn.mirrored && !flips { -x } else { x }, y];
        let sizer = if self.is_aimed && !self.is_art { Writer::Clip } else { writer };
        if let Some(guard) = self.guard.as_ref().filter(|_| sizer == Writer::Script) {
            guard.correct();
        } else if self.guard.is_none() && self.is_art && turn.mirrored && !flips && !in_editor() {
            self.guard = Some(FacingGuard::new(&self.node));
        }
        changed |=
            self.scale.absorb(self.node.get_scale().to_array(), sizer, |it| sided(it, before));
        let scale = self.scale.lay(squash.to_array(), |it| sided(it, turn));
        let reflips = turn.mirrored != before.mirrored || vigilance == Vigilance::Thorough;
        if let Some(layer) = self.flip.as_mut().filter(|_| reflips) {
            layer.absorb(flip_of(&self.node), writer, |it| flipped(it, before.mirrored));
            flip = layer.lay([1.0; 2], |it| flipped(it, turn.mirrored));
        }
        self.write(placement, scale, flip);
        changed
    }

    /// From the space that the node is placed in to the fighter's.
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
            // Last, as a handler of its signal may free the node.
            self.node.set(sname!("offset"), &offset.to_variant());
        }
    }
}

fn is_lone_sprite(node: &Gd<Node2D>) -> bool {
    let is_sprite = node.clone().try_cast::<Sprite2D>().is_ok()
        || node.clone().try_cast::<AnimatedSprite2D>().is_ok();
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

/// `placement` turned about the fighter's origin, to which `parent` leads.
fn turned(placement: TransformParts, turn: Turn, parent: Transform2D) -> TransformParts {
    if turn == Turn::default() || parent.determinant() == 0.0 {
        return placement;
    }
    let [x, y, rotation, skew] = placement;
    let side = if turn.mirrored { -1.0 } else { 1.0 };
    let mirror = Transform2D::IDENTITY
        .scaled(Vector2::new(side, 1.0))
        .translated(Vector2::new(0.0, turn.lift));
    let aim = Transform2D::from_angle_origin(turn.aim, Vector2::new(0.0, turn.rise));
    let change = parent.affine_inverse() * aim * mirror * parent;
    let position = change * Vector2::new(x, y);
    let rotation = (change.basis_xform(Vector2::from_angle(rotation)) * side).angle();
    [position.x, position.y, rotation, skew * side]
}
