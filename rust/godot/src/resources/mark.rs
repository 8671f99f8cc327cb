//! One mark, as scripts see it.

use bosskit_core::mark::MarkKind;
use godot::prelude::*;

use super::AttackDef;

/// Something to show of a fight: a telegraph, a shot, a trap and so on.
///
/// [signal Boss.mark_added] hands one out, and it is kept up to date until
/// [signal Boss.mark_removed]. A scene that stands in for a mark is placed and turned for you; if its
/// root has `_show_mark(mark: BosskitMark)`, that is called on each tick. Writing to a mark does nothing.
///
/// In 2D its vectors are Vector2 and its distances pixels. In 3D they are Vector3 and metres.
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BosskitMark {
    /// What it stands for: [constant TELEGRAPH] or one of the constants after it.
    #[var]
    pub kind: i64,

    /// The attack that it belongs to. Null for the fighter's own shadow.
    #[var]
    pub attack: Option<Gd<AttackDef>>,

    /// The global position that it spreads from.
    #[var]
    pub position: Variant,

    /// From there to the far end of a beam, a lane or an arc. For a shot it only gives the
    /// direction.
    #[var]
    pub reach: Variant,

    /// Its radius, or half its width.
    #[var]
    pub radius: f64,

    /// The global corners of exactly what it covers, as a packed array. In 3D they lie on the floor.
    #[var]
    pub outline: Variant,

    /// How far above [member position] at which to draw it.
    #[var]
    pub altitude: f64,

    /// How far through its life it is, from 0 to 1. A telegraph hits at 1.
    #[var]
    pub progress: f64,

    /// The colour of a gem or of a heal's telegraph, or the opacity of a decoy. Otherwise white.
    #[var]
    pub color: Color,

    /// True in [signal Boss.mark_removed] if it goes only because the fighter has left the tree, been
    /// disabled or loaded a snapshot. Clean up after it, but play no effect: the level may be closing.
    #[var]
    pub withdrawn: bool,
}

#[godot_api]
impl BosskitMark {
    /// Where a hit is about to land.
    #[constant]
    const TELEGRAPH: i64 = MarkKind::Telegraph as i64;
    /// A projectile in flight.
    #[constant]
    const SHOT: i64 = MarkKind::Shot as i64;
    /// A lob in the air.
    #[constant]
    const LOB: i64 = MarkKind::Lob as i64;
    /// A beam or spout that is on.
    #[constant]
    const BEAM: i64 = MarkKind::Beam as i64;
    /// A blast that has just gone off, a popped decoy or a heal.
    #[constant]
    const IMPACT: i64 = MarkKind::Impact as i64;
    /// An armed trap.
    #[constant]
    const TRAP: i64 = MarkKind::Trap as i64;
    /// One of a caster's gems.
    #[constant]
    const GEM: i64 = MarkKind::Gem as i64;
    /// A false copy of the fighter.
    #[constant]
    const DECOY: i64 = MarkKind::Decoy as i64;
    /// The floor under something aloft, or over something submerged.
    #[constant]
    const SHADOW: i64 = MarkKind::Shadow as i64;
}

/// How to show one kind of mark.
#[derive(Clone, Default)]
pub struct MarkStyle {
    /// Whether the mark gets the default drawing.
    pub is_drawn: bool,
    pub scene: Option<Gd<PackedScene>>,
}

impl MarkStyle {
    /// A scene replaces the default drawing.
    pub fn new(draws: bool, scene: &Option<Gd<PackedScene>>) -> Self {
        Self { is_drawn: draws && scene.is_none(), scene: scene.clone() }
    }
}
