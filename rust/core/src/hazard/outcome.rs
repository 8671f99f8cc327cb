//! What becomes of a hazard when its hit is answered, or when it is hit itself.

use glam::DVec3;

use super::Hazards;
use super::instance::{Instance, Status};
use super::path::Path;
use super::source::{Nested, Source};
use super::step::end;
use crate::damage::{Hit, Outcome};
use crate::math::Plane;
use crate::math::time::reached;
use crate::spec::{Flight, ReflectTo};

/// What a reflected hazard flies to, and away from.
#[derive(Clone, Copy)]
pub struct Rebound {
    pub plane: Plane,
    /// The middle of the fighter.
    pub owner: DVec3,
    /// Where the blow came from, if that is known.
    pub from: Option<DVec3>,
}

impl Hazards {
    /// Ends the hazard that waits for the `outcome` of `hit`, sends it back if it was parried, or lets
    /// it fly on past one who dodged or ignored it.
    pub fn resolve_hit(&mut self, hit: &Hit, outcome: Outcome, rebound: Rebound) {
        let Some((source, it)) = hit.hazard.and_then(|id| self.find(id)) else { return };
        let Some(hazard) = source.hazard() else { return };
        it.details.iter_mut().for_each(|it| it.landed_hit |= outcome == Outcome::Landed);
        let flies_on = hazard.flight != Flight::Stays
            && !reached(it.age, hazard.life)
            && matches!(outcome, Outcome::Dodged | Outcome::Ignored);
        let (id, from) = (it.id, Some(hit.point));
        match it.status {
            Status::Live | Status::Struck
                if outcome == Outcome::Parried && hazard.spec.reflectable =>
            {
                self.reflect(id, Rebound { from, ..rebound });
            }
            Status::Struck if flies_on => it.status = Status::Live,
            Status::Struck => _ = self.destroy(id, rebound.plane),
            Status::Live | Status::Ended => {}
        }
    }

    /// Deals `damage` to the hazard with `id`, and returns whether that could be hit. One that it does
    /// not destroy is sent back, if it is reflectable.
    pub fn take_hit(&mut self, id: u64, damage: f64, rebound: Rebound) -> bool {
        let Some((source, it)) = self.find(id) else { return false };
        let can_be_hit = it.status != Status::Ended && it.is_armed();
        let Some(spec) =
            source.hazard().filter(|it| can_be_hit && it.is_hittable()).map(|it| &it.spec)
        else {
            return false;
        };
        it.details().damage_taken += damage;
        if spec.health > 0.0
            && it.details().damage_taken >= spec.health * (1.0 - f64::EPSILON.sqrt())
        {
            self.destroy(id, rebound.plane);
        } else if spec.reflectable {
            self.reflect(id, rebound);
        }
        true
    }

    /// Drops the hits that have not been delivered, and lets their hazards try again.
    pub fn recall_hits(&mut self) {
        while let Some(hit) = self.output.undelivered.pop_front() {
            let Some((_, it)) = hit
                .hazard
                .and_then(|id| self.find(id))
                .filter(|(_, it)| it.status != Status::Ended)
            else {
                continue;
            };
            it.status = Status::Live;
            let passed = (it.volley, hit.receiver);
            self.output.passed.retain(|(it, _)| *it != passed);
        }
    }

    fn destroy(&mut self, id: u64, plane: Plane) -> Option<()> {
        let (group, index) = self.place_of(id)?;
        let group = &mut self.groups[group];
        let (source, it) = (&group.source, &mut group.instances[index]);
        self.output.show_impact(&source.attack, it.shape(source.hazard()?, plane).tail());
        let (source, remains) = end(it, source, plane, it.owed, &mut self.output)?;
        self.add(&source, [remains], false);
        Some(())
    }

    /// It flies back as fast as it came, and no slower than a new shot.
    fn reflect(&mut self, id: u64, Rebound { plane, owner, from }: Rebound) -> Option<()> {
        let (source, it) = self.find(id)?;
        let hazard = source.hazard()?;
        let (reflection, position) = (hazard.reflection.as_deref()?, plane.flatten(it.top(hazard)));
        let velocity = it.path.velocity(&hazard.trajectory, it.flight_time());
        // One that was on the floor has to clear it.
        let position = if hazard.spec.on_floor || reached(it.age, hazard.life) {
            plane.flatten(position + DVec3::Y * hazard.spec.radius)
        } else {
            position
        };
        let way = match (hazard.spec.reflect_to, from) {
            (ReflectTo::Away, Some(from)) => (position - from).with_y(0.0),
            _ => owner - position,
        };
        let way = plane.flatten(way).normalize_or(plane.flatten(-velocity).normalize_or(DVec3::X));
        let scale = (velocity.length() / reflection.spec.speed).max(1.0);
        // One that grows keeps its age, and so its size.
        let age = if hazard.spec.growth == 0.0 { 0.0 } else { it.flight_time() };
        let mut path = Path::new(position, way, scale, plane, false);
        path.pass_through(&reflection.trajectory, age, position);
        let reflected =
            Instance { age, position, ..Instance::new(reflection, path, it.swing_id, 0.0) };
        it.status = Status::Ended;
        let source = source.then(Nested::Reflection);
        self.add(&source, [reflected], false);
        Some(())
    }

    fn find(&mut self, id: u64) -> Option<(&Source, &mut Instance)> {
        let (group, index) = self.place_of(id)?;
        let group = &mut self.groups[group];
        Some((&group.source, &mut group.instances[index]))
    }

    /// The index of the group that has the hazard with `id`, and its index there.
    fn place_of(&self, id: u64) -> Option<(usize, usize)> {
        let mut groups = self.groups.iter().enumerate();
        groups.find_map(|(index, it)| {
            Some((index, it.instances.binary_search_by_key(&id, |it| it.id).ok()?))
        })
    }
}
