//! One fighter of a simulation, and the host that runs its turn.

use std::ops::Deref;
use std::sync::Arc;

use bosskit_core::crowd::{Crowd, Member};
use bosskit_core::damage::{Hit, IncomingHit, Outcome};
use bosskit_core::fight::{Event, Host, Motion, Observation, TargetInfo};
use bosskit_core::math::{Extent, Span};
use bosskit_core::spec::AttackIndex;
use bosskit_core::world::{ReceiverId, World};
use bosskit_core::{Definition, Fight};
use glam::DVec3;

use super::Room;
use super::world::{ITSELF, PLAYER, Surroundings};
use crate::FighterModel;
use crate::level::{SKIN, Slide, Step};
use crate::player::Opponent;

/// A boss, an ally or a summon.
#[derive(Clone, Debug)]
pub struct Fighter<'a> {
    /// Its state.
    pub fight: Fight,
    /// Where its origin is, in its own pixels.
    pub position: DVec3,
    /// The attack that it has begun in its last turn.
    pub started: Option<AttackIndex>,
    pub(crate) model: &'a FighterModel,
    /// Its number in the crowd, which is 0 for the boss.
    pub(super) id: usize,
    /// For a summon: the id of its owner, and its own in the owner's list.
    pub(super) owner: Option<(usize, u64)>,
    pub(super) was_sharing_health: bool,
    /// Where it was before its last move. The engine lets other bodies see a move one tick late.
    pub(super) last_position: DVec3,
    pub(crate) slide: Slide,
    climb: f64,
}

impl<'a> Fighter<'a> {
    pub(super) fn new(
        model: &'a FighterModel,
        def: &Arc<Definition>,
        id: usize,
        seed: u64,
    ) -> Self {
        let mut fight = Fight::new(def.clone(), seed);
        model.facing.inspect(|it| fight.start_facing(*it));
        Self {
            fight,
            position: model.start,
            started: None,
            model,
            id,
            owner: None,
            was_sharing_health: false,
            last_position: model.start,
            slide: Slide::default(),
            climb: 0.0,
        }
    }

    /// The fighter as the player meets it.
    pub fn as_opponent(&self) -> Opponent<'_> {
        Opponent {
            fight: &self.fight,
            model: self.model,
            position: self.position,
            stage_origin: DVec3::ZERO,
        }
    }

    /// Puts it at `position`, at rest.
    pub(crate) fn put(&mut self, position: DVec3) {
        (self.position, self.last_position, self.climb) = (position, position, 0.0);
        self.slide.is_at_rest = false;
    }

    /// Lends its fight, and then acts on the events.
    #[inline]
    pub(crate) fn change<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        let result = act(&mut self.fight);
        while let Some(event) = self.fight.next_event() {
            match event {
                Event::AttackStarted(index) => self.started = Some(index),
                // Another form may have another body.
                Event::PhaseChanged(_) => self.slide.is_at_rest = false,
                Event::Placed(position) => self.put(self.model.scene.plane.flatten(position)),
                _ => {}
            }
        }
        result
    }
}

/// A fighter in the room, for the length of one call to the core.
pub struct Turn<'s, 'a> {
    pub fighter: &'s mut Fighter<'a>,
    pub room: &'s mut Room<'a>,
}

/// The world around `fighter`.
#[inline(always)]
fn surroundings<'s>(fighter: &Fighter<'s>, room: &Room<'s>) -> Surroundings<'s> {
    Surroundings {
        stage: room.stage,
        model: fighter.model,
        position: fighter.position,
        extent: fighter.fight.body(),
        feet: room.player.feet,
        player: room.player_shape.grown(room.slack),
        clip: fighter.fight.waits_for_muzzles().then(|| fighter.fight.pose().clip).flatten(),
        telegraph_detail: room.telegraph_detail,
        strikes: None,
    }
}

impl Host for Turn<'_, '_> {
    fn fight(&self) -> impl Deref<Target = Fight> {
        &self.fighter.fight
    }

    fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
        self.fighter.change(act)
    }

    fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
        let mut world = surroundings(self.fighter, self.room);
        world.strikes = self.room.strikes.as_mut();
        self.fighter.change(|fight| act(fight, &mut world));
    }

    fn position(&self) -> DVec3 {
        self.fighter.position
    }

    fn observe(&self) -> Observation {
        let (fighter, room) = (&*self.fighter, &*self.room);
        let (scale, collision) = (fighter.model.scale, &fighter.model.collision);
        let Extent { radius, heights, center } = room.player.profile.extent(room.stage.plane());
        let extent =
            Extent { radius: radius * scale, heights: Span::new(0.0, heights.max * scale), center };
        let hidden =
            fighter.fight.traits().line_of_sight && surroundings(fighter, room).is_hidden(PLAYER);
        let solid = collision.stops_player || collision.is_stopped_by_player;
        let player = || room.player_shape.shifted(room.player.feet).scaled(scale);
        let may_be_on_top = fighter.slide.is_on_floor
            && fighter.position.y + fighter.fight.body().heights.min
                > room.player.feet.y * scale + 1.0;
        let is_on_player = collision.is_stopped_by_player && may_be_on_top && {
            let gap = fighter
                .model
                .body(fighter.fight.body())
                .shifted(fighter.position)
                .separation_from(player());
            gap.distance < 2.0 * SKIN * scale && gap.normal.y > 0.5
        };
        Observation {
            position: fighter.position,
            climb: fighter.climb,
            flying: collision.floats,
            on_floor: fighter.slide.is_on_floor,
            bump: fighter.slide.bump,
            standing_on: is_on_player.then(|| player().bounds()),
            bounds: room.stage.model.bounds.map(|it| it.scaled(scale)),
            target: Some(TargetInfo { position: room.player.feet * scale, extent, hidden, solid }),
            ..Observation::default()
        }
    }

    fn move_body(&mut self, motion: Motion, delta: f64) {
        let (fighter, room) = (&mut *self.fighter, &*self.room);
        let (model, plane) = (fighter.model, room.stage.plane());
        if motion.through_walls {
            fighter.slide.bump = DVec3::ZERO;
            return fighter.put(plane.flatten(fighter.position + motion.velocity * delta));
        }
        let player = [room.player_shape.shifted(room.player.feet)];
        let slide = room.stage.level().slide(Step {
            body: fighter.as_opponent().body(),
            offset: plane.flatten(motion.velocity + motion.push) * (delta / model.scale),
            mask: model.collision.body_mask,
            characters: if model.collision.is_stopped_by_player { &player } else { &[] },
            last: fighter.slide,
            passes_platforms: motion.is_leaping,
        });
        (fighter.last_position, fighter.slide) = (fighter.position, slide);
        fighter.position += slide.offset * model.scale;
        fighter.climb = slide.climb_after(motion.velocity.y);
    }

    fn deliver(&mut self, hit: &Hit) -> Outcome {
        if hit.receiver == ITSELF {
            let to_source = Some(hit.origin - self.fighter.position);
            let hit = IncomingHit { to_source, tags: hit.tags.clone(), ..hit.damage.into() };
            return self.fighter.change(|it| it.take_hit(hit)).unwrap_or(Outcome::Ignored);
        }
        self.room.hit_player(self.fighter, hit)
    }

    fn with_crowd<R>(&mut self, act: impl FnOnce(&Fight, &mut Crowd, Member) -> R) -> Option<R> {
        Some(act(&self.fighter.fight, self.room.crowd.as_mut()?, Member(self.fighter.id)))
    }

    fn crowd_scale(&self) -> f64 {
        self.fighter.model.scale.recip()
    }

    fn default_target(&mut self) -> Option<ReceiverId> {
        Some(PLAYER)
    }

    fn scripted_attack(&mut self, seen: &Observation) -> Option<AttackIndex> {
        let favourite = self.room.favourite.filter(|_| self.fighter.id == 0);
        favourite.filter(|it| self.fighter.fight.candidates(seen).contains(it))
    }

    fn watches_meters(&self) -> bool {
        false
    }
}
