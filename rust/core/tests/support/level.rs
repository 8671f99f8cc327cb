//! The world of a [`Game`]: one player, and walls and floors that change only along x.

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Hull, Plane, Shape, Span, Upright};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, Surface, World};
use glam::{DVec2, DVec3};
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::query::{Ray, RayCast};
use parry3d_f64::shape::HalfSpace;
use smallvec::SmallVec;

use super::{BODY, Game, PLAYER};

/// Pixels beyond which nothing happens in any test.
const FAR: f64 = 1e12;
/// The pixels that the fighter's body keeps from a wall.
const WALL_GAP: f64 = 0.1;
/// The pixels that a walking body goes up or down in one move without leaving the floor.
const STEP_HEIGHT: f64 = 4.0;

/// A stretch of solid ground.
#[derive(Clone, Copy, Debug)]
pub struct Floor {
    x: Span,
    /// The height at its left end.
    height: f64,
    /// The pixels that it rises for each pixel to the right.
    slope: f64,
}

impl Floor {
    pub const ENDLESS: Self = Self::level(-FAR, FAR, 0.0);

    pub const fn level(left: f64, right: f64, height: f64) -> Self {
        Self::ramp(left, right, height, 0.0)
    }

    pub const fn ramp(left: f64, right: f64, height: f64, slope: f64) -> Self {
        Self { x: Span::new(left, right), height, slope }
    }

    fn height_at(self, x: f64) -> f64 {
        self.height + (x.clamp(self.x.min, self.x.max) - self.x.min) * self.slope
    }

    /// Where `ray` enters the top or a side. A ray that starts underground hits nothing, as in Godot.
    fn cast(self, ray: &Ray) -> Option<f64> {
        let (enters, leaves) = slab(self.x).clip_ray_parameters(ray)?;
        let entry = ray.point_at(enters);
        let above = entry.y - self.height_at(entry.x);
        if above < 0.0 {
            return (enters > 0.0).then_some(enters);
        }
        let top = HalfSpace::new(DVec3::new(-self.slope, 1.0, 0.0).normalize());
        let from_entry = Ray::new(DVec3::Y * above, ray.dir);
        let is_descending = ray.dir.dot(top.normal) < 0.0;
        let rest = top.cast_local_ray(&from_entry, leaves - enters, true);
        Some(enters + rest.filter(|_| is_descending)?)
    }
}

/// Everything within a stretch of x.
fn slab(x: Span) -> Aabb {
    Aabb::new(DVec3::new(x.min.max(-FAR), -FAR, -FAR), DVec3::new(x.max.min(FAR), FAR, FAR))
}

pub struct Level {
    plane: Plane,
    fighter: DVec3,
    player: Option<DVec3>,
    hidden: bool,
    bystanders: Contacts,
    room: Span,
    pillar: Option<Span>,
    floors: &'static [Floor],
    anchors: SmallVec<[Anchor; 4]>,
}

impl Level {
    pub fn of(game: &Game) -> Self {
        let Game { position, player, hidden, room, pillar, floors, .. } = *game;
        let plane = game.fight.definition().plane;
        let floors = if plane.has_height() { floors } else { &[] };
        let (bystanders, anchors) = (game.bystanders[..].into(), game.anchors[..].into());
        Self { plane, fighter: position, player, hidden, bystanders, room, pillar, floors, anchors }
    }

    /// Where the fighter gets to on its way to `goal`, and whether it then stands on a floor. One
    /// that `is_walking` follows the floor down a slope.
    pub fn slide(&self, goal: DVec3, is_walking: bool) -> (DVec3, bool) {
        let from = self.fighter;
        let climbs_to = from.y.max(goal.y) + STEP_HEIGHT;
        let cliffs = self.floors.iter().filter(|it| it.height_at(from.x) > climbs_to);
        let walls = cliffs.map(|it| it.x).chain(self.pillar).map(|it| it.grown(BODY.radius));
        let x = walls.fold(goal.x, |x, wall| match from.x {
            start if start <= wall.min => x.min(wall.min - WALL_GAP),
            start if start >= wall.max => x.max(wall.max + WALL_GAP),
            _ => x,
        });
        let end = goal.with_x(x.clamp(self.room.min, self.room.max));
        let snap = if is_walking { STEP_HEIGHT } else { 0.0 };
        let floor = self.standing_height(end.x).filter(|floor| end.y <= floor + snap);
        (end.with_y(floor.unwrap_or(end.y)), floor.is_some())
    }

    /// The height at which a body at `x` stands: on the highest ground under any part of it.
    pub fn standing_height(&self, x: f64) -> Option<f64> {
        let feet = Span::new(x, x).grown(BODY.radius);
        let under = self.floors.iter().filter(|it| it.x.min < feet.max && feet.min < it.x.max);
        under.map(|it| it.height_at(feet.min).max(it.height_at(feet.max))).reduce(f64::max)
    }

    fn player_bounds(&self) -> Option<Bounds> {
        let corner = |side: f64, height| self.plane.flatten(DVec3::new(side, height, side));
        let (low, high) = (corner(-BODY.radius, 0.0), corner(BODY.radius, BODY.heights.max));
        self.player.map(|feet| Bounds::between(feet + low, feet + high))
    }
    fn contacts(&self, touches: impl Fn(Upright) -> bool) -> Contacts {
        let body = |feet| Upright { feet, radius: BODY.radius, height: BODY.heights.max };
        let touched = self.player.filter(|feet| touches(body(*feet)));
        let player = touched.map(|position| Contact { receiver: PLAYER, position, ally: false });
        player.into_iter().chain(self.bystanders.iter().copied()).collect()
    }
}

impl World for Level {
    fn overlaps(&mut self, mask: Option<u32>, volume: &HitVolume, facing: DVec2) -> Contacts {
        self.overlaps_shape(mask, volume.shape(self.plane, self.fighter, facing))
    }

    fn overlaps_hull(&mut self, _: Option<u32>, hull: &Hull) -> Contacts {
        self.contacts(|body| hull.touches(body, self.plane))
    }

    fn overlaps_shape(&mut self, _: Option<u32>, shape: Shape) -> Contacts {
        self.contacts(|body| shape.distance_to(body, self.plane) <= 0.0)
    }

    fn receiver_bounds(&mut self, _: Option<u32>, _: Bounds) -> SmallVec<[Bounds; 4]> {
        self.player_bounds().into_iter().collect()
    }

    fn bounds_of(&mut self, receiver: ReceiverId) -> Option<Bounds> {
        self.player_bounds().filter(|_| receiver == PLAYER)
    }

    fn is_hidden(&mut self, _: ReceiverId) -> bool {
        self.hidden
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let ray = Ray::new(from, (to - from).try_normalize()?);
        let walls = self.pillar.into_iter().chain([self.room.grown(BODY.radius)]);
        let walls = walls.filter_map(|x| slab(x).cast_local_ray(&ray, FAR, false));
        let floors = self.floors.iter().filter_map(|floor| floor.cast(&ray));
        walls.chain(floors).reduce(f64::min).filter(|it| *it <= from.distance(to))
    }

    fn surface_between(&mut self, from: DVec3, to: DVec3) -> Option<Surface> {
        let distance = self.wall_between(from, to)?;
        let point = from.move_towards(to, distance);
        let is_under =
            |it: &&Floor| it.x.contains(point.x) && (it.height_at(point.x) - point.y).abs() < 1e-6;
        let top =
            self.floors.iter().find(is_under).map(|it| DVec3::new(-it.slope, 1.0, 0.0).normalize());
        Some(Surface { distance, normal: top.unwrap_or(DVec3::X * (from.x - to.x).signum()) })
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        self.room.contains(position.x)
            && !self.pillar.is_some_and(|it| it.grown(BODY.radius).contains(position.x))
            && self.standing_height(position.x).is_none_or(|it| position.y >= it - WALL_GAP)
    }

    fn anchors(&mut self, _: DVec3) -> Vec<Anchor> {
        self.anchors.to_vec()
    }
}
