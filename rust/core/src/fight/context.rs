//! What every part of a fight may read, and none may change.

use glam::DVec3;

use crate::definition::{Attack, Definition, Gait, Phase};
use crate::math::{Extent, Plane, Shape};
use crate::spec::{AttackIndex, GaitKind, Traits};

/// The body sizes by which the region over a fighter's head is wider than its body.
const OVERHEAD_MARGIN: f64 = 1.0 / 8.0;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub def: &'a Definition,
    pub traits: &'a Traits,
    /// The phase in force.
    pub phase: &'a Phase,
    /// The gait in force. A fighter with no aggro may have none.
    pub gait: Option<&'a Gait>,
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

    /// The pixels in one [body size](Extent::size).
    pub fn size(&self) -> f64 {
        self.body.size()
    }

    /// The seconds between two attacks.
    pub fn attack_cooldown(&self) -> f64 {
        self.phase.spec.attack_cooldown * self.traits.cooldown_multiplier
    }

    /// The pixels a second at which the gait in force goes. A hop takes its direction from this, and
    /// no speed.
    pub fn gait_speed(&self) -> f64 {
        match self.gait {
            Some(_) if self.hops() => self.jump_speed(),
            Some(gait) => self.speed() * gait.spec.speed_scale,
            None => self.speed(),
        }
    }

    /// Top-down, a flyer is drawn at its gait's height.
    pub fn hover_height(&self) -> f64 {
        let flight = self.flight().filter(|_| !self.plane.has_height());
        self.phase.spec.relocation.hover_height.max(flight.map_or(0.0, |it| it.spec.height))
    }

    pub fn flies(&self) -> bool {
        self.flight().is_some()
    }

    /// A fighter that flies when it has aggro flies all the time.
    fn flight(&self) -> Option<&'a Gait> {
        self.gait.into_iter().chain([&self.phase.gait]).find(|it| it.spec.kind == GaitKind::Fly)
    }

    pub fn hops(&self) -> bool {
        self.gait.is_some_and(Gait::hops) && self.traits.gravity > 0.0 && !self.flies()
    }

    /// The pixels that one whole hop covers.
    pub fn hop_length(&self) -> f64 {
        let length = self.gait.map_or(0.0, |it| it.spec.distance * it.spec.speed_scale);
        length * self.traits.speed_multiplier
    }

    /// The highest step that the fighter can jump onto. One that hops can do that with a hop.
    pub fn jump_height(&self) -> f64 {
        let hop =
            self.gait.filter(|_| self.hops()).map(|it| it.spec.height.max(it.spec.second_height));
        self.traits.jump_height.max(hop.unwrap_or(0.0))
    }

    /// The pixels a second at which a jump goes along the ground.
    pub fn jump_speed(&self) -> f64 {
        match self.gait.filter(|_| self.hops()) {
            Some(gait) => self.hop_length() / (8.0 * gait.spec.height / self.traits.gravity).sqrt(),
            None => self.speed(),
        }
    }

    /// Whether the fighter searches for a way when the straight one does not do.
    pub fn finds_paths(&self) -> bool {
        let jumps = || {
            self.plane.has_height()
                && self.jump_height() > 0.0
                && self.traits.gravity > 0.0
                && self.hover_height() == 0.0
                && self.jump_speed() > 0.0
        };
        self.flies() || jumps()
    }

    pub fn has_lanes(&self) -> bool {
        self.traits.lane_depth > 0.0 && self.plane.has_depth()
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
        Shape::disc(position + DVec3::Y * self.body.heights.max, self.overhead_radius())
    }

    /// How far from the fighter's origin that shape goes.
    pub fn overhead_reach(&self) -> f64 {
        self.body.heights.max.abs() + self.overhead_radius()
    }

    fn overhead_radius(&self) -> f64 {
        self.body.radius + OVERHEAD_MARGIN * self.size()
    }
}
