//! A host for the core that has no engine: a level, its fighters and one player, a tick at a time.

mod fighter;
mod group;
mod world;

use std::sync::Arc;

use bosskit_core::Definition;
use bosskit_core::crowd::Crowd;
use bosskit_core::damage::{Damage, Hit, IncomingHit, Outcome};
use bosskit_core::encounter::{Encounter, Member};
use bosskit_core::fight::{Host, Observation, step};
use bosskit_core::math::Hull;
use bosskit_core::spec::AttackIndex;
use bosskit_core::view::Presence;
use bosskit_core::world::TelegraphDetail;
pub use fighter::Fighter;
use glam::{DVec2, DVec3};
use smallvec::SmallVec;
use smol_str::SmolStr;
pub use world::scaled;

use self::fighter::Turn;
use crate::level::{RoundedBox, Slide, Step};
use crate::player::{Blow, Intent, Opponent, Player};
use crate::{Profile, Stage, TICK};

/// The pixels from the boss at which the player starts, by preference.
const START_DISTANCES: [f64; 5] = [300.0, 220.0, 150.0, 100.0, 60.0];

/// One fight. On each tick the fighters have their turns, and then the player.
#[derive(Clone, Debug)]
pub struct Sim<'a> {
    /// The boss, the others of its encounter, and then the summons.
    pub fighters: Vec<Fighter<'a>>,
    /// What they share.
    pub room: Room<'a>,
    encounter: Option<Encounter>,
    /// The encounter's fighters, as it last saw them.
    members: Vec<Member>,
    /// Whether summoned scenes appear.
    has_summons: bool,
}

/// What the fighters of a simulation share.
#[derive(Clone, Debug)]
pub struct Room<'a> {
    /// The player.
    pub player: Player,
    /// The hits that have landed on the player in the fighters' last turns.
    pub hits: Vec<LandedHit<'a>>,
    /// The tags of the player's own hits.
    pub attack_tags: &'a [SmolStr],
    pub(crate) stage: &'a Stage,
    /// An attack for the boss to pick whenever it may.
    pub(crate) favourite: Option<AttackIndex>,
    /// The pixels by which the player is larger for the fighters' hits.
    pub(crate) slack: f64,
    /// Which hits can reach the player.
    pub(crate) exposure: Exposure,
    /// How closely anyone looks at the telegraphs after the fighters' next turns.
    pub(crate) telegraph_detail: TelegraphDetail,
    /// While a replay is recorded: the volumes that strikes have passed through.
    pub(crate) strikes: Option<Vec<Hull>>,
    player_shape: RoundedBox,
    crowd: Option<Crowd>,
}

/// Which hits can reach the player. The others pass through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exposure {
    All,
    /// All but those of touching a fighter.
    Attacks,
    Nothing,
}

/// A hit that has landed on the player.
#[derive(Clone, Debug, PartialEq)]
pub struct LandedHit<'a> {
    /// The hit.
    pub hit: Hit,
    /// The name of the fighter that dealt it, unless that is the boss.
    pub dealer: Option<&'a SmolStr>,
    /// Whether that fighter was summoned.
    pub is_by_a_summon: bool,
}

/// Whether `hit` comes from touching a fighter.
pub fn is_contact(hit: &Hit) -> bool {
    !hit.by_swing && hit.background.is_none() && hit.hazard.is_none() && hit.attack.is_empty()
}

impl<'a> Room<'a> {
    fn hit_player(&mut self, dealer: &Fighter<'a>, hit: &Hit) -> Outcome {
        if self.exposure == Exposure::Nothing
            || (self.exposure == Exposure::Attacks && is_contact(hit))
        {
            return Outcome::Ignored;
        }
        let damage = Damage { knockback: hit.damage.knockback / dealer.model.scale, ..hit.damage };
        let outcome = self.player.receive(damage, &hit.tags);
        if outcome == Outcome::Landed {
            let is_by_a_summon = dealer.owner.is_some();
            let dealer = (dealer.id > 0).then_some(&dealer.model.spec.label);
            self.hits.push(LandedHit { hit: hit.clone(), dealer, is_by_a_summon });
        }
        outcome
    }
}

impl<'a> Sim<'a> {
    /// The whole fight as it begins, with the player at [`start_of_player`](Self::start_of_player).
    pub fn new(stage: &'a Stage, profile: Profile, seed: u64) -> Self {
        let mut sim = Self::alone(stage, stage.definition(), profile, seed);
        sim.room.player = Player::new(profile, Self::start_of_player(stage, &profile));
        (sim.has_summons, sim.room.telegraph_detail) = (true, TelegraphDetail::Full);
        if stage.model.encounter.is_some() {
            let allies = stage.members().enumerate().skip(1);
            sim.fighters.extend(
                allies.map(|(id, (model, def))| {
                    Fighter::new(model, def, id, seed ^ (id as u64) << 56)
                }),
            );
            sim.room.crowd = (sim.fighters.len() > 1).then(Crowd::default);
            sim.encounter.insert(Encounter::new(!seed)).start();
            sim.run_encounter(0.0);
        }
        sim
    }

    /// The boss as `def`, with no encounter, no summons and no telegraphs. The player stands at the origin too.
    pub(crate) fn alone(
        stage: &'a Stage,
        def: &Arc<Definition>,
        profile: Profile,
        seed: u64,
    ) -> Self {
        let room = Room {
            player: Player::new(profile, DVec3::ZERO),
            hits: Vec::new(),
            attack_tags: &[],
            stage,
            favourite: None,
            slack: 0.0,
            exposure: Exposure::All,
            telegraph_detail: TelegraphDetail::None,
            strikes: None,
            player_shape: profile.shape(stage.plane()),
            crowd: None,
        };
        let fighters = vec![Fighter::new(&stage.model.boss, def, 0, seed)];
        Self { fighters, room, encounter: None, members: Vec::new(), has_summons: false }
    }

    /// Lets the scenes that the boss summons appear.
    pub(crate) fn with_summons(self) -> Self {
        Self { has_summons: true, ..self }
    }

    /// Where the player's feet are as a fight begins: 300 px from the boss if there is room, on the
    /// side that has more.
    pub fn start_of_player(stage: &Stage, profile: &Profile) -> DVec3 {
        let def = stage.definition();
        let (feet, middle) = (DVec3::Y * def.body.heights.min, def.body.middle());
        let side = stage.model.bounds.map_or(1.0, |it| (it.max.x + it.min.x + 1.0).signum());
        let ways = [DVec2::X * side, DVec2::NEG_X * side, DVec2::Y, DVec2::NEG_Y];
        let ways = &ways[..if def.plane.has_depth() { 4 } else { 2 }];
        let gap = def.body.radius + profile.radius;
        let offsets = START_DISTANCES
            .iter()
            .flat_map(|it| ways.iter().map(move |way| way * it.max(gap + 1.0)));
        let mut places = offsets.filter_map(|it| stage.standing_place(feet, it, profile));
        let is_in_sight = |place: &DVec3| {
            stage.wall_between(middle, *place + profile.extent(def.plane).middle()).is_none()
        };
        places.clone().find(is_in_sight).or_else(|| places.next()).unwrap_or(feet)
    }

    /// The fighter that is being examined.
    pub fn boss(&self) -> &Fighter<'a> {
        &self.fighters[0]
    }

    pub(crate) fn boss_mut(&mut self) -> &mut Fighter<'a> {
        &mut self.fighters[0]
    }

    /// What the boss sees.
    pub fn observe(&mut self) -> Observation {
        Turn { fighter: &mut self.fighters[0], room: &mut self.room }.observe()
    }

    /// The fighters, as the player meets them.
    pub fn opponents(&self) -> SmallVec<[Opponent<'_>; 4]> {
        let mut opponents = SmallVec::new();
        self.fighters.iter().for_each(|it| opponents.push(it.as_opponent()));
        opponents
    }

    /// The fighters' turns.
    pub fn step_fighters(&mut self) {
        self.room.hits.clear();
        for index in 0..self.fighters.len() {
            let fighter = &mut self.fighters[index];
            fighter.started = None;
            if !fighter.fight.role().is_waiting {
                step(&mut Turn { fighter, room: &mut self.room }, TICK)
                    .expect("a tick is a valid delta");
            }
            if self.has_summons && !self.fighters[index].fight.summons().is_empty() {
                self.follow_summons(index);
            }
        }
        if self.fighters.len() > 1 || self.encounter.is_some() {
            self.step_group();
        }
    }

    /// The player's turn.
    pub fn step_player(&mut self, intent: Intent) {
        let Room { player, stage, player_shape, .. } = &mut self.room;
        let (mut characters, mut is_held) = (SmallVec::<[RoundedBox; 4]>::new(), false);
        for it in &self.fighters {
            is_held |= it.fight.held().is_some();
            let seen = Opponent { position: it.last_position, ..it.as_opponent() };
            if it.model.collision.stops_player
                && seen.is_standing()
                && it.fight.presence(false) == Presence::Solid
            {
                characters.push(seen.body());
            }
        }
        let offset = player.step(intent, is_held, stage);
        let slide = stage.level().slide(Step {
            body: player_shape.shifted(player.feet),
            offset,
            mask: stage.model.player_mask,
            characters: &characters,
            last: Slide {
                is_on_floor: player.is_on_floor && stage.plane().has_height(),
                is_at_rest: player.is_at_rest,
                ..Slide::default()
            },
            passes_platforms: false,
        });
        player.arrive(slide, stage);
        if player.has_attack_due() {
            let opponents =
                SmallVec::<[_; 4]>::from_iter(self.fighters.iter().map(Fighter::as_opponent));
            let blows = player.attack(&{ opponents }, stage);
            blows.into_iter().for_each(|it| self.land(it));
        }
    }

    fn land(&mut self, Blow { opponent, hurtbox, origin }: Blow) {
        let fighter = &mut self.fighters[opponent];
        let hurtbox = hurtbox.map(|it| &fighter.model.hurtboxes[it]);
        let hit = IncomingHit {
            damage: Damage::of(
                self.room.player.profile.attack_damage * hurtbox.map_or(1.0, |it| it.multiplier),
            ),
            to_source: Some(origin * fighter.model.scale - fighter.position),
            tags: self.room.attack_tags.to_vec(),
            meter: hurtbox.map(|it| it.meter.clone()).unwrap_or_default(),
        };
        _ = fighter.change(|it| it.take_hit(hit));
    }
}
