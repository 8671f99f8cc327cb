//! Who is inside a strike, and why each is hit only once.

use glam::DVec3;

use super::grab;
use super::swing::Swing;
use crate::damage::Hit;
use crate::definition::{Carrier, StrikeKind};
use crate::fight::body::{Facing, Terrain};
use crate::math::time::reached;
use crate::math::{Bounds, Shape, lift};
use crate::world::{Contacts, cover};

/// Where some contacts were found.
struct Source {
    /// What their knockback leads away from.
    origin: DVec3,
    /// The shape whose middle line the hits come from, as far as cover goes. With none, they come
    /// from the fighter.
    axis: Option<Shape>,
    /// The middle of what touched them.
    middle: DVec3,
}

impl Swing {
    /// Queues a hit on each receiver that a strike touches and has not hit yet. `time` is the fighter's clock.
    pub fn find_hits(&mut self, facing: &Facing, time: f64, terrain: &mut Terrain) {
        if self.grab.is_some() {
            return;
        }
        let (attack, overhead) = (self.attack.clone(), self.overhead());
        let (plane, position) = (terrain.cx.plane, terrain.seen.position);
        for (index, effect) in attack.effects.iter().enumerate() {
            let (Some(on_hit), track) = (effect.on_hit(), &mut self.tracks[index]) else {
                continue;
            };
            let strike = effect.strike().filter(|_| track.is_in_force());
            if let Some(interval) = strike.map(|it| it.rehit_interval).filter(|it| *it > 0.0) {
                track.already_hit.retain(|(_, then)| !reached(time - *then, interval));
            }
            let mut shapes =
                track.run.as_mut().map(|run| std::mem::take(&mut run.shapes)).unwrap_or_default();
            shapes.extend(strike.and_then(|it| self.lasting_circle(index, it, facing, terrain)));
            shapes.extend((overhead == Some(index)).then(|| terrain.cx.overhead_shape(position)));
            let is_around_the_fighter = effect.strike().is_some_and(|it| {
                matches!(it.kind, StrikeKind::Circle { .. })
                    && !it.carrier.is_some_and(Carrier::is_flight)
            });
            for shape in shapes {
                let axis = Some(shape).filter(|_| !is_around_the_fighter);
                let source = Source { origin: shape.origin(), axis, middle: shape.origin() };
                let contacts = terrain.world.overlaps_shape(on_hit.mask, shape);
                self.queue_hits(index, contacts, source, facing, time, terrain);
            }
            let Some((strike, volume)) = strike.and_then(|it| Some((it, it.volume()?))) else {
                continue;
            };
            let (swept, is_posed) = self.sweep(index, strike, volume, facing, terrain);
            let source = |middle| Source { origin: position, axis: None, middle };
            for hull in swept {
                let contacts = terrain.world.overlaps_hull(on_hit.mask, &hull);
                let middle = hull.bounds().map_or(position, Bounds::middle);
                self.queue_hits(index, contacts, source(middle), facing, time, terrain);
            }
            if is_posed {
                let contacts = terrain.world.overlaps(on_hit.mask, volume, facing.in_plane(plane));
                let middle = strike.coverage().map_or(terrain.cx.eye(), |it| it.bounds().middle());
                let middle = facing.frame(plane, position).to_world(middle);
                self.queue_hits(index, contacts, source(middle), facing, time, terrain);
            }
        }
    }

    fn queue_hits(
        &mut self,
        index: usize,
        contacts: Contacts,
        Source { origin, axis, middle }: Source,
        facing: &Facing,
        time: f64,
        Terrain { cx, seen, world }: &mut Terrain,
    ) {
        let (effect, track) = (&self.attack.effects[index], &mut self.tracks[index]);
        let Some(on_hit) = effect.on_hit() else { return };
        for victim in contacts {
            let on_axis = axis.map(|it| it.nearest_on_axis(victim.position));
            let is_spared = track.already_hit.iter().any(|(it, _)| *it == victim.receiver)
                || !cx.traits.shares_a_lane(cx.plane, victim.position - seen.position)
                || (cx.traits.line_of_sight && world.is_hidden(victim.receiver))
                || cover::is_spared(
                    victim,
                    on_axis.unwrap_or(seen.position + cx.body.middle()),
                    cx.traits,
                    *world,
                );
            if !is_spared {
                let ahead = lift(facing.in_plane(cx.plane), 0.0);
                let mut hit = Hit {
                    by_swing: self.background.is_none(),
                    background: self.background,
                    effect: index,
                    point: world.nearest_point_of(victim, on_axis.unwrap_or(middle)),
                    ..Hit::on(victim, &self.attack, on_hit, cx.traits, origin, ahead)
                };
                effect.strike().inspect(|it| grab::seize(&mut hit, it, victim.position, cx.body));
                track.already_hit.push((victim.receiver, time));
                self.undelivered.push(hit);
            }
        }
    }

    /// Whether [`find_hits`](Self::find_hits) has anything to test.
    pub fn looks_for_hits(&self) -> bool {
        self.grab.is_none() && (self.is_striking() || self.overhead().is_some())
    }

    pub fn next_hit(&mut self) -> Option<Hit> {
        (!self.undelivered.is_empty()).then(|| self.undelivered.remove(0))
    }

    /// Drops the undelivered hits, and looks for their victims again.
    pub fn recall_hits(&mut self) {
        for hit in self.undelivered.drain(..) {
            if let Some(track) = self.tracks.get_mut(hit.effect) {
                track.already_hit.retain(|(it, _)| *it != hit.receiver);
            }
        }
    }
}
