//! What every part of a fight may read, and none may change.

use glam::DVec3;

use crate::definition::{Attack, Definition, Phase};
use crate::math::{Extent, Plane, Shape};
use crate::spec::{AttackIndex, Traits};

/// The pixels by which the region over a fighter's head is wider than its body.
const OVERHEAD_MARGIN: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub def: &'a Definition,
    pub traits: &'a Traits,
    /// The phase in force.
    pub phase: &'a Phase,
    pub plane: Plane,
    pub body: &'a Extent,
    /// The seconds that this tick lasts for the fighter.
    pub tick: f64,
    /// The pixels a second at which the target moves.
    pub target_velocity: DVec3,
}

impl<'a> Context<'a> {
    /// The walking speed, in pixels a second.
    pub fn speed(&self) -> f64 {
        self.phase.spec.move_speed * self.traits.speed_multiplier
    }

    /// The seconds between two attacks.
    pub fn attack_cooldown(&self) -> f64 {
        self.phase.spec.attack_cooldown * self.traits.cooldown_multiplier
    }

    pub fn hover_height(&self) -> f64 {
        self.phase.spec.relocation.hover_height
    }

    /// The attacks that the phase picks from.
    pub fn attacks(&self) -> impl Iterator<Item = (AttackIndex, &'a Attack)> + Clone + use<'a> {
        let def = self.def;
        self.phase.attacks.iter().map(move |index| (*index, def.attack(*index).as_ref()))
    }

    /// From the origin to the middle of the body, where a line of sight clears the floor.
    pub fn eye(&self) -> DVec3 {
        self.plane.flatten(DVec3::Y * self.body.heights.middle())
    }

    /// From the origin to the centre of a blast of `radius` around the fighter.
    pub fn blast_offset(&self, radius: f64) -> DVec3 {
        self.plane.flatten(DVec3::Y * self.body.blast_height(radius))
    }

    /// What an attack also hits when the target stands on the fighter's head.
    pub fn overhead_shape(&self, position: DVec3) -> Shape {
        Shape::disc(position + DVec3::Y * self.body.heights.max, self.body.radius + OVERHEAD_MARGIN)
    }
}
