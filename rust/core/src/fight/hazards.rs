//! The fight's side of its hazards: running them, placing what they emit, and the hits on them.

use glam::DVec3;
use rand::SeedableRng;
use rand_pcg::Pcg32;

use super::Fight;
use super::action::Placer;
use super::body::Terrain;
use super::event::{CallError, Event};
use super::observation::Observation;
use super::state::State;
use crate::damage::Outcome;
use crate::definition::{Attack, FactTable, Hazard, Phase, Segment};
use crate::hazard::{HazardTarget, HazardTick, Rebound};
use crate::math::{Frame, Upright, ground, lift};
use crate::world::World;

/// The seconds for which a hazard with no `freeze` holds its owner.
const SELF_TRAP_TIME: f64 = 1.0;

impl Fight {
    /// Ends its hazards and decoys, and runs none of their `end_effects`.
    pub fn clear_hazards(&mut self) {
        self.state.hazards.clear();
        self.hazard_revision += 1;
    }

    /// The highest id that a hazard of the fighter has had. Each new one has a higher id.
    pub fn last_hazard_id(&self) -> u64 {
        self.state.hazards.output.serial
    }

    /// Where each of those that [`hazard_count`](Self::hazard_count) counts is.
    pub fn hazard_positions(&self) -> impl Iterator<Item = DVec3> {
        let (hazards, plane) = (&self.state.hazards, self.config.def.plane);
        let shown = hazards
            .shown()
            .filter_map(move |(group, it)| Some(plane.flatten(it.top(group.source.hazard()?))));
        shown.chain(hazards.ring.iter().flat_map(|it| &it.decoys).map(|(_, shape)| shape.origin()))
    }

    /// Deals `damage` to the hazard whose mark has `id`, with a blow that comes `from` a place, if that
    /// is known. The hazard may be destroyed or sent back.
    pub fn hit_hazard(
        &mut self,
        id: u64,
        damage: f64,
        from: Option<DVec3>,
    ) -> Result<Outcome, CallError> {
        let damage = CallError::check_amount("damage", damage)?;
        let from =
            from.filter(|it| it.is_finite()).or(self.state.senses.target.map(|it| it.position));
        let rebound = Rebound { from, ..self.rebound() };
        self.hazard_revision += 1;
        Ok(if self.state.hazards.take_hit(id, damage, rebound) {
            Outcome::Landed
        } else {
            Outcome::Ignored
        })
    }

    /// The attacks and the other timelines that its hazards and its summons come from.
    pub fn hazard_sources(&self) -> impl Iterator<Item = &Attack> {
        let of_summons = self.state.summons.iter().flat_map(|it| &it.source);
        self.state
            .hazards
            .groups
            .iter()
            .map(|it| &it.source)
            .chain(of_summons)
            .map(|it| &*it.attack)
    }

    pub(super) fn rebound(&self) -> Rebound {
        let def = &self.config.def;
        Rebound {
            plane: def.plane,
            owner: self.state.hazards.owner_position + self.body().middle(),
            from: None,
        }
    }

    /// Moves the hazards on. A fighter that its own hazard hits takes its damage, and may be staggered.
    pub(super) fn run_hazards(&mut self, seen: &Observation, world: &mut dyn World, delta: f64) {
        self.state.hazards.follow_owner(seen.position);
        if self.state.hazards.is_empty() {
            return;
        }
        self.hazard_revision += 1;
        let is_at_risk = self.state.hazards.may_hurt_their_owner()
            && !self.is_invulnerable()
            && !self.is_airborne()
            && self.state() != State::Relocate;
        let facts = &FactTable::of(self, self.state.hazards.reads());
        let ahead = lift(self.facing(), 0.0);
        let (cx, state) = (&self.config.context(&self.state), &mut self.state);
        let (feet, height) =
            (seen.position + DVec3::Y * cx.body.heights.min, cx.body.heights.length());
        let owner = is_at_risk.then_some(Upright { feet, radius: cx.body.radius, height });
        let target = seen.target.map(|it| HazardTarget {
            position: it.position,
            middle: it.middle(),
            velocity: cx.target_velocity,
        });
        let tick = &mut HazardTick {
            delta,
            world,
            traits: cx.traits,
            plane: cx.plane,
            size: cx.size(),
            ahead,
            owner,
            target,
            facts,
        };
        let mut is_full = false;
        let requests = state.hazards.advance(tick, |hazards, tick, release, parent| {
            let mut placer = Placer {
                terrain: Terrain { cx, seen, world: &mut *tick.world },
                body: &mut state.body,
                random: &mut Pcg32::seed_from_u64(parent.seed),
                frame: Frame::new(parent.position, ground(release.aim).normalize_or(ground(ahead))),
                middle: parent.position,
                reach: 0.0,
            };
            is_full |= !placer.release(release, Some(parent), hazards);
        });
        for (source, middle) in &requests.summons {
            let mut placer = Placer {
                terrain: Terrain { cx, seen, world: &mut *tick.world },
                body: &mut state.body,
                random: &mut state.random,
                frame: Frame::new(*middle, ground(ahead)),
                middle: *middle,
                reach: 0.0,
            };
            placer.summon(source, &mut state.summons);
        }
        if is_full || requests.is_full {
            self.events.push_back(Event::TooManyHazards);
        }
        for (cue, place) in requests.cues {
            self.events.push_back(Event::Cued { cue, is_lasting: false, place: Some(place) });
        }
        for source in requests.own_hits {
            let Some(hazard) = source.hazard().filter(|_| !self.is_invulnerable()) else {
                continue;
            };
            self.lose_health(hazard.on_hit.spec.damage);
            let staggers = !hazard.pierces() || hazard.on_hit.spec.freeze > 0.0;
            if staggers && !self.is_invulnerable() && self.state() != State::Punish {
                self.stagger(owner_stagger(&source.attack, hazard, self.phase()));
            }
        }
    }

    /// Whether any release waits for its muzzle.
    pub fn waits_for_muzzles(&self) -> bool {
        !self.state.hazards.at_muzzles.is_empty()
    }

    /// Releases the hazards that start from a muzzle, now that the fighter has moved and its rig is posed.
    pub(super) fn fire_from_muzzles(&mut self, seen: &Observation, world: &mut dyn World) {
        let (cx, state) = (&self.config.context(&self.state), &mut self.state);
        self.hazard_revision += 1;
        for release in std::mem::take(&mut state.hazards.at_muzzles) {
            let mut placer = Placer {
                terrain: Terrain { cx, seen, world: &mut *world },
                frame: state.body.facing.frame(cx.plane, seen.position),
                body: &mut state.body,
                random: &mut state.random,
                middle: seen.position + cx.eye(),
                reach: release.source.attack.range.max,
            };
            let fits = placer.release(release, None, &mut state.hazards);
            self.events.extend((!fits).then_some(Event::TooManyHazards));
        }
    }
}

/// How a fighter in `phase` is staggered by a `hazard` of its own `attack`.
fn owner_stagger(attack: &Attack, hazard: &Hazard, phase: &Phase) -> Segment {
    let (clip, freeze) = (
        attack.cancel_clip.clone().or_else(|| phase.stagger_clip.clone()),
        hazard.on_hit.spec.freeze,
    );
    Segment::stretched(clip, if freeze > 0.0 { freeze } else { SELF_TRAP_TIME })
}
