//! Answers the core's questions about the level and the player, in one fighter's pixels.

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Extent, Frame, Hull, Plane, Shape, Upright, ground};
use bosskit_core::view::ClipState;
use bosskit_core::world::{
    Anchor, Contact, Contacts, FLOOR_SEARCH, Obstacle, Probe, ReceiverId, Surface, TelegraphDetail,
    World,
};
use glam::{DVec2, DVec3};
use smallvec::{SmallVec, smallvec};

use crate::level::RoundedBox;
use crate::{FighterModel, Stage};

pub const PLAYER: ReceiverId = ReceiverId(1);
/// The fighter itself, which its own reflected hazards hit.
pub const ITSELF: ReceiverId = ReceiverId(2);

/// The share of its radius by which a body is raised to ask for room, so that a slope leaves it some.
const SLOPE_CLEARANCE: f64 = 0.3;

/// The world around one fighter, on one tick.
pub struct Surroundings<'a> {
    pub stage: &'a Stage,
    pub model: &'a FighterModel,
    pub position: DVec3,
    pub extent: Extent,
    /// The player's feet, and the shape that is hit around them. Both are in the boss's pixels.
    pub feet: DVec3,
    pub player: RoundedBox,
    /// The clip on show, if a muzzle is about to fire.
    pub clip: Option<ClipState>,
    pub telegraph_detail: TelegraphDetail,
    /// Where to note the volumes that its strikes pass through.
    pub strikes: Option<&'a mut Vec<Hull>>,
}

impl Surroundings<'_> {
    fn plane(&self) -> Plane {
        self.model.scene.plane
    }

    fn body_at(&self, position: DVec3) -> RoundedBox {
        self.model.body(self.extent).shifted(position)
    }

    fn player(&self) -> RoundedBox {
        self.player.shifted(self.feet).scaled(self.model.scale)
    }

    fn player_bounds(&self) -> Bounds {
        let Bounds { min, max } = self.player().bounds();
        Bounds { min: self.plane().flatten(min), max: self.plane().flatten(max) }
    }

    fn player_if(&self, is_touched: bool) -> Contacts {
        let contact =
            Contact { receiver: PLAYER, position: self.feet * self.model.scale, ally: false };
        is_touched.then_some(contact).into_iter().collect()
    }

    fn touches(&self, hull: &Hull) -> bool {
        let (player, hull) = (self.player(), hull.map(|it| self.plane().flatten(it)));
        hull.bounds().is_some_and(|it| it.meets(player.bounds()))
            && player.separation_from_hull(&hull).is_none_or(|it| it.distance <= 0.0)
    }

    fn note(&mut self, hulls: impl FnOnce() -> Vec<Hull>) {
        if let Some(strikes) = &mut self.strikes {
            strikes.extend(hulls().iter().map(|it| scaled(it, self.model.scale.recip())));
        }
    }

    fn ray(&self, from: DVec3, to: DVec3, mask: u32, lands: bool) -> Option<Obstacle> {
        let scale = self.model.scale;
        let found = self.stage.level().ray(from / scale, to / scale, mask, lands)?;
        Some(Obstacle { distance: found.distance * scale, ..found })
    }
}

pub fn scaled(hull: &Hull, factor: f64) -> Hull {
    Hull { radius: hull.radius * factor, ..hull.map(|it| it * factor) }
}

/// The capsule that fills the box around `body`.
fn upright(body: RoundedBox) -> Upright {
    let bounds = body.bounds();
    Upright {
        feet: bounds.middle().with_y(bounds.min.y),
        radius: bounds.size().x / 2.0,
        height: bounds.size().y,
    }
}

impl World for Surroundings<'_> {
    fn telegraph_detail(&self) -> TelegraphDetail {
        self.telegraph_detail
    }

    fn overlaps(&mut self, mask: Option<u32>, volume: &HitVolume, facing: DVec2) -> Contacts {
        let (plane, model) = (self.plane(), self.model);
        let is_a_hitbox = matches!(volume, HitVolume::Hitbox { .. });
        let is_mirrored = is_a_hitbox && plane == Plane::TopDown && facing.x < 0.0;
        let frame = Frame { is_mirrored, ..Frame::new(self.position, facing) };
        let placed = |hulls: &[Hull]| {
            Vec::from_iter(hulls.iter().map(|it| it.map(|point| frame.to_world(point))))
        };
        let known =
            model.hitboxes.iter().find(|(it, _)| is_a_hitbox && Some(*it) == volume.coverage());
        self.note(|| placed(&known.map_or_else(|| volume.hulls(plane), |(_, it)| it.clone())));
        let in_its_box = self.overlaps_shape(mask, volume.shape(plane, self.position, facing));
        match known {
            Some((_, hulls)) if !in_its_box.is_empty() => {
                self.player_if(placed(hulls).iter().any(|it| self.touches(it)))
            }
            _ => in_its_box,
        }
    }

    fn overlaps_hull(&mut self, _: Option<u32>, hull: &Hull) -> Contacts {
        self.note(|| vec![hull.clone()]);
        self.player_if(self.touches(hull))
    }

    fn overlaps_shape(&mut self, _: Option<u32>, shape: Shape) -> Contacts {
        let (plane, mut body) = (self.plane(), upright(self.player()));
        body.feet = plane.flatten(body.feet);
        let distance = shape.distance_to(body, plane);
        self.player_if(match shape {
            // The corners of a box stick out of the capsule.
            Shape::Capsule { from, to, radius }
                if plane == Plane::Side && (0.0..body.radius).contains(&distance) =>
            {
                self.touches(&Hull { points: smallvec![from, to], radius })
            }
            _ => distance <= 0.0,
        })
    }

    fn overlaps_body(&mut self, _: Option<u32>, _: Shape, margin: f64) -> Contacts {
        self.player_if(
            self.player().separation_from(self.body_at(self.position)).distance <= margin,
        )
    }

    fn team_in(&mut self, shape: Shape) -> Contacts {
        let mut body = upright(self.body_at(self.position));
        body.feet = self.plane().flatten(body.feet);
        let contact = Contact { receiver: ITSELF, position: self.position, ally: true };
        (shape.distance_to(body, self.plane()) <= 0.0).then_some(contact).into_iter().collect()
    }

    fn muzzle(&mut self, path: &str, frame: Frame) -> Option<DVec3> {
        let clip = self.clip.as_ref()?;
        let samples = self.model.muzzles.get(path)?.get(&clip.clip)?;
        let at = clip.progress?.clamp(0.0, 1.0) * (samples.len() - 1) as f64;
        Some(frame.to_world(samples[at as usize].lerp(samples[at.ceil() as usize], at.fract())))
    }

    fn receiver_bounds(&mut self, _: Option<u32>, _: Bounds) -> SmallVec<[Bounds; 4]> {
        smallvec![self.player_bounds()]
    }

    fn bounds_of(&mut self, receiver: ReceiverId) -> Option<Bounds> {
        Some(if receiver == PLAYER {
            self.player_bounds()
        } else {
            self.body_at(self.position).bounds()
        })
    }

    fn is_hidden(&mut self, _: ReceiverId) -> bool {
        let (eye, mask) = (self.position + self.extent.middle(), self.model.collision.sight_mask);
        self.ray(eye, self.player().core.middle(), mask, false).is_some()
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let lands = to.y < from.y && ground(to - from) == DVec2::ZERO;
        Some(self.ray(from, to, self.model.collision.body_mask, lands)?.distance)
    }

    fn cover_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        Some(self.surface_between(from, to)?.distance)
    }

    fn surface_between(&mut self, from: DVec3, to: DVec3) -> Option<Surface> {
        let Obstacle { distance, normal, .. } =
            self.ray(from, to, self.model.collision.cover_mask, false)?;
        Some(Surface { distance, normal })
    }

    fn open_distance(&mut self, from: DVec3, to: DVec3, margin: f64) -> f64 {
        let scale = self.model.scale;
        let probe =
            RoundedBox::point(self.plane().flatten(from)).grown(margin).scaled(scale.recip());
        let (level, mask) = (self.stage.level(), self.model.collision.cover_mask);
        match level.has_room(probe, mask) {
            true => level
                .sweep(probe, (to - from) / scale, mask)
                .map_or(f64::INFINITY, |it| it.distance * scale),
            false => 0.0,
        }
    }

    fn probe(&mut self, probe: Probe, _: &Extent) -> Option<Obstacle> {
        let (scale, mask) = (self.model.scale, self.model.collision.body_mask);
        match probe {
            Probe::Floor(point) => self.ray(point, point - DVec3::Y * FLOOR_SEARCH[1], mask, true),
            Probe::Body(from, to) => {
                let body = self.body_at(from).scaled(scale.recip());
                let found = self.stage.level().sweep(body, (to - from) / scale, mask)?;
                Some(Obstacle { distance: found.distance * scale, is_one_way: false, ..found })
            }
        }
    }

    fn route_points(&mut self, path: &str, _: DVec3) -> Vec<DVec3> {
        self.model.routes.get(path).cloned().unwrap_or_default()
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        // Standing on a floor is not being in it.
        let clearance = match self.plane() {
            Plane::Side => 1.0,
            Plane::TopDown => 0.0,
            Plane::ThreeD => 1.0 + self.extent.radius * SLOPE_CLEARANCE,
        };
        let body = self.body_at(position + DVec3::Y * clearance).scaled(self.model.scale.recip());
        self.stage.level().has_room(body, self.model.collision.body_mask)
    }

    fn anchors(&mut self, _: DVec3) -> Vec<Anchor> {
        self.model.anchors.clone()
    }
}
