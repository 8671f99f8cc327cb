//! A world of plain geometry: one round player, and walls that run across x.

use bosskit_core::definition::Attack;
use bosskit_core::fight::{Observation, Sighting};
use bosskit_core::math::{Bounds, Span, Zone, ground};
use bosskit_core::world::{Anchor, Contact, Contacts, ReceiverId, World};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::bout::{BODY, Bout, PLAYER};

pub struct Flat {
    seen: Observation,
    bystanders: Contacts,
    room: Span,
    pillar: Option<Span>,
    anchors: Vec<Anchor>,
}

impl Flat {
    pub fn of(bout: &Bout) -> Self {
        let Bout { room, pillar, .. } = *bout;
        Self {
            seen: bout.observe(),
            bystanders: bout.bystanders[..].into(),
            room,
            pillar,
            anchors: bout.anchors.clone(),
        }
    }

    /// Where the fighter gets to on its way to `goal`.
    pub fn slide(&self, goal: DVec3) -> DVec3 {
        let x = match self.pillar.map(|pillar| pillar.grown(BODY.radius + 0.1)) {
            Some(pillar) if self.seen.position.x <= pillar.min + 0.1 => goal.x.min(pillar.min),
            Some(pillar) if self.seen.position.x >= pillar.max - 0.1 => goal.x.max(pillar.max),
            _ => goal.x,
        };
        goal.with_x(x.clamp(self.room.min, self.room.max))
    }

    fn player_if(&self, is_inside: impl Fn(&Sighting) -> bool) -> Contacts {
        let player = self.seen.target.filter(is_inside);
        let player =
            player.map(|at| Contact { receiver: PLAYER, position: at.position, ally: false });
        player.into_iter().chain(self.bystanders.iter().copied()).collect()
    }
}

impl World for Flat {
    /// A volume is the stretch of ground that its box covers.
    fn overlaps(&mut self, attack: &Attack, facing: DVec2) -> Contacts {
        let covered = attack.volume.as_ref().and_then(|volume| volume.coverage()).unwrap().forward;
        self.player_if(|it| {
            covered
                .grown(it.extent.radius)
                .contains(ground(it.position - self.seen.position).dot(facing))
        })
    }

    fn overlaps_zone(&mut self, _: &Attack, zone: Zone) -> Contacts {
        let Zone::Strip { from, to, radius } = zone else { panic!("{zone:?} was tested") };
        self.player_if(|it| {
            let along = (it.position - from).dot((to - from).normalize_or_zero());
            ground(from.move_towards(to, along.max(0.0)) - it.position).length()
                <= radius + it.extent.radius
        })
    }

    fn receiver_bounds(&mut self, _: &Attack, _: Bounds) -> SmallVec<[Bounds; 4]> {
        let around = |it: Sighting| {
            Bounds::between(it.position.with_y(0.0), it.position).grown(it.extent.radius)
        };
        self.seen.target.map(around).into_iter().collect()
    }

    fn bounds_of(&mut self, _: ReceiverId) -> Option<Bounds> {
        None
    }

    fn is_hidden(&mut self, _: ReceiverId) -> bool {
        self.seen.target.is_some_and(|target| target.hidden)
    }

    fn wall_between(&mut self, from: DVec3, to: DVec3) -> Option<f64> {
        let faces = self
            .pillar
            .into_iter()
            .chain([self.room.grown(BODY.radius)])
            .flat_map(|it| [it.min, it.max]);
        let shares =
            faces.map(|x| (x - from.x) / (to.x - from.x)).filter(|it| (0.0..=1.0).contains(it));
        Some(shares.min_by(f64::total_cmp)? * from.distance(to))
    }

    fn has_room(&mut self, position: DVec3) -> bool {
        self.room.contains(position.x)
            && !self.pillar.is_some_and(|it| it.grown(BODY.radius).contains(position.x))
    }

    fn anchors(&mut self, _: DVec3) -> Vec<Anchor> {
        self.anchors.clone()
    }
}
