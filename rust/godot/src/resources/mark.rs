//! One mark, as scripts see it.

use std::rc::Rc;

use bosskit_core::view::MarkKind;
use godot::prelude::*;

use super::AttackDef;

/// Something in a fight that needs drawing, such as a telegraph, a shot or a trap.
///
/// [signal Boss.mark_added] passes you a mark, which is updated until [signal Boss.mark_removed]. A
/// scene that replaces a mark's drawing is positioned and rotated for you. If the scene's root
/// defines `_show_mark(mark: BosskitMark)`, that is called on each tick. Writing to a mark has no
/// effect.
///
/// In 2D, vectors are Vector2 and distances are pixels. In 3D, they are Vector3 and metres.
#[derive(GodotClass, Default)]
#[class(tool, init, base = RefCounted)]
pub struct BosskitMark {
    /// What the mark represents.
    #[var]
    pub kind: i64,

    /// The attack that the mark belongs to. Null for the fighter's own shadow.
    #[var]
    pub attack: Option<Gd<AttackDef>>,

    /// The global position of the mark's origin.
    #[var(get)]
    pub position: Variant,

    /// The vector from [member position] to the far end of a beam, a lane or an arc. For a shot, it
    /// gives only the direction.
    #[var(get)]
    pub reach: Variant,

    /// The mark's radius, or half its width.
    #[var(get)]
    pub radius: f64,

    /// For a ring and its telegraph, how much of the rim hits. Otherwise 0.
    #[var]
    pub thickness: f64,

    /// The corners of the exact area that the mark covers, as a packed array of global positions.
    /// In 3D they lie on the floor.
    #[var(get)]
    pub outline: Variant,

    /// How far above [member position] to draw the mark.
    #[var(get)]
    pub altitude: f64,

    /// How much of the mark's lifetime has passed, from 0 to 1. A telegraphed attack hits at 1.
    #[var(get)]
    pub progress: f64,

    /// The colour of a hazard, a gem or a heal's telegraph, or the opacity of a decoy. Otherwise white.
    #[var]
    pub color: Color,

    /// True in [signal Boss.mark_removed] if the mark was removed early because the fighter left
    /// the tree, was disabled or loaded a snapshot. Clean up, but play no effect: the level may be
    /// closing.
    #[var]
    pub withdrawn: bool,

    /// For one of thousands: what works out its changing properties when a script reads them.
    pub live: Option<Rc<dyn LiveMark>>,
}

/// The properties that a mark may work out only when they are read.
pub trait LiveMark {
    fn position(&self) -> Variant;
    fn reach(&self) -> Variant;
    fn radius(&self) -> f64;
    fn outline(&self) -> Variant;
    fn altitude(&self) -> f64;
    fn progress(&self) -> f64;
}

#[godot_api]
impl BosskitMark {
    /// [member kind]: the area where a hit is about to land.
    #[constant]
    const TELEGRAPH: i64 = MarkKind::Telegraph as i64;
    /// [member kind]: a projectile in flight.
    #[constant]
    const SHOT: i64 = MarkKind::Shot as i64;
    /// [member kind]: a lob in the air.
    #[constant]
    const LOB: i64 = MarkKind::Lob as i64;
    /// [member kind]: an active beam, spout or laser.
    #[constant]
    const BEAM: i64 = MarkKind::Beam as i64;
    /// [member kind]: a blast that has just gone off, a popped decoy or a heal.
    #[constant]
    const IMPACT: i64 = MarkKind::Impact as i64;
    /// [member kind]: an armed trap.
    #[constant]
    const TRAP: i64 = MarkKind::Trap as i64;
    /// [member kind]: a gem that shows a possible next attack.
    #[constant]
    const GEM: i64 = MarkKind::Gem as i64;
    /// [member kind]: a false copy of the fighter.
    #[constant]
    const DECOY: i64 = MarkKind::Decoy as i64;
    /// [member kind]: the spot on the floor under something airborne, or over something submerged.
    #[constant]
    const SHADOW: i64 = MarkKind::Shadow as i64;
    /// [member kind]: a pool or a ring, which goes on hurting.
    #[constant]
    const ZONE: i64 = MarkKind::Zone as i64;

    #[func]
    fn get_position(&self) -> Variant {
        self.live.as_ref().map_or_else(|| self.position.clone(), |it| it.position())
    }

    #[func]
    fn get_reach(&self) -> Variant {
        self.live.as_ref().map_or_else(|| self.reach.clone(), |it| it.reach())
    }

    #[func]
    fn get_radius(&self) -> f64 {
        self.live.as_ref().map_or(self.radius, |it| it.radius())
    }

    #[func]
    fn get_outline(&self) -> Variant {
        self.live.as_ref().map_or_else(|| self.outline.clone(), |it| it.outline())
    }

    #[func]
    fn get_altitude(&self) -> f64 {
        self.live.as_ref().map_or(self.altitude, |it| it.altitude())
    }

    #[func]
    fn get_progress(&self) -> f64 {
        self.live.as_ref().map_or(self.progress, |it| it.progress())
    }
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
