//! One fight or one replay of a bot in the engine.

use bosskit_core::damage::Damage;
use bosskit_core::math::lift;
use bosskit_lab::{Blow, Bot, Escape, Intent, Opponent, Options, Player, Profile, Sim, Stage};
use glam::DVec3;
use godot::builtin::AnyDictionary;
use godot::prelude::*;

use super::body::BotBody;
use super::opponents::{Known, Opponents};
use crate::engine::View;
use crate::engine::dimension::Body;
use crate::engine::node_ref::NodeRef;
use crate::lab::{fight_model, fighter_body, settings};
use crate::resources::{BosskitHit, Mirror, Outcome};

pub struct Game {
    body: BotBody,
    view: View,
    /// Where the boss was as it began, which the lab's places are measured from.
    origin: DVec3,
    stage: Stage,
    options: Options,
    opponents: Opponents,
    player: Player,
    controller: Controller,
}

pub enum Controller {
    Still,
    Bot(Box<Bot>),
    /// An escape, and the ticks since its attack began, if it has.
    Replay(Box<Escape>, Option<u32>),
}

/// A hit of the bot's, and the node to give it to.
pub struct PendingBlow(NodeRef<Node>, Gd<BosskitHit>);

impl PendingBlow {
    pub fn land(self) {
        self.0.get().map(|mut it| it.call("receive_hit", vslice![self.1]));
    }
}

impl Game {
    pub fn new(body: Body, boss: Gd<Node>, options: &AnyDictionary) -> Result<Self, String> {
        let boss = fighter_body(Some(boss))?;
        if boss.is_3d() != body.is_3d() {
            return Err("a 3D fighter takes a BosskitBot3D, and a 2D one a BosskitBot".into());
        } else if !boss.is_inside_tree() || !body.is_inside_tree() {
            return Err("the bot and the boss have to be in the scene tree".into());
        }
        let (mut model, origin) = fight_model::of(&boss).ok_or("the boss is busy")?;
        let (view, options) = (origin.view, settings::options_for(&boss, options)?);
        model.player_mask = body.mask();
        let (opponents, stage) = (Opponents::new(&model, &boss.node()), Stage::new(model));
        let profile = options.profile.against(stage.definition());
        let body = BotBody::new(body, view, &profile);
        let player = Player::new(profile, body.feet() - origin.position);
        Ok(Self {
            body,
            view,
            origin: origin.position,
            stage,
            options,
            opponents,
            player,
            controller: Controller::Still,
        })
    }

    pub fn with(self, controller: Controller) -> Self {
        Self { controller, ..self }
    }

    pub fn profile(&self) -> &Profile {
        &self.player.profile
    }

    pub fn seed(&self) -> u64 {
        self.options.seed.into()
    }

    pub fn health(&self) -> f64 {
        if self.player.is_alive() { self.player.health } else { 0.0 }
    }

    /// Puts the bot and the boss as they are when `escape` begins, or else a playtest.
    pub fn place(&mut self, escape: Option<&Escape>) {
        let feet = escape.map_or_else(
            || Sim::start_of_player(&self.stage, self.profile()),
            |it| lift(it.place, it.height),
        );
        self.player = Player::new(self.player.profile, feet);
        self.body.put(self.origin + feet);
        if let Some((escape, boss)) = escape.zip(self.opponents.boss()) {
            boss.command(|fight| {
                fight.face(escape.facing);
                fight.reseed(escape.seed.into());
            });
        }
    }

    /// Until the attack of a replay begins, hits pass through the bot, as they do in the lab.
    pub fn receive(&mut self, hit: &BosskitHit) -> Outcome {
        let is_waiting = matches!(&self.controller, Controller::Replay(escape, None) if !self.is_under_way(escape));
        let tags: Vec<_> = hit.tags.to_core();
        let damage =
            hit.to_damage(self.view).ok().filter(|_| self.player.is_alive() && !is_waiting);
        damage.map_or(Outcome::Ignored, |it| Outcome::from_core(self.player.receive(it, &tags)))
    }

    /// Whether the boss is making the attack of `escape`, or else running effects as a script asks.
    fn is_under_way(&self, escape: &Escape) -> bool {
        self.opponents.boss().is_some_and(|boss| escape.turn_of(&boss.fight()).is_some())
    }

    /// Runs one tick, and returns the hits that the bot has made.
    pub fn step(&mut self) -> Vec<PendingBlow> {
        let present = self.opponents.present(self.view);
        let fights = Vec::from_iter(present.iter().map(|(driver, _)| driver.fight()));
        let opponents =
            Vec::from_iter(present.iter().zip(&fights).map(|((driver, known), fight)| Opponent {
                fight,
                model: &known.model,
                position: driver.actor.body.position(known.view) - self.origin * known.model.scale,
                stage_origin: self.origin,
            }));
        // The game may have moved it.
        self.player.feet = self.body.feet() - self.origin;
        let intent = match &mut self.controller {
            Controller::Bot(bot) if self.player.is_alive() => {
                bot.play(&opponents, &self.player, &self.stage)
            }
            Controller::Replay(escape, turn) => {
                *turn = turn.map(|it| it + 1).or_else(|| escape.turn_of(fights.first()?));
                turn.map_or(Intent::default(), |it| escape.intent(it))
            }
            _ => Intent::default(),
        };
        let offset =
            self.player.step(intent, fights.iter().any(|it| it.held().is_some()), &self.stage);
        if self.player.arrive(self.body.slide(offset), &self.stage) {
            self.body.put(self.origin + self.player.feet);
        }
        let blows = self.player.attack(&opponents, &self.stage).into_iter();
        blows
            .map(|it| self.pending(it, &present[it.opponent].0.actor.body, &present[it.opponent].1))
            .collect()
    }

    fn pending(&self, blow: Blow, fighter: &Body, known: &Known) -> PendingBlow {
        let mut hit = BosskitHit::of(
            Damage::of(self.player.profile.attack_damage),
            self.origin + blow.origin,
            self.view,
        );
        hit.bind_mut().tags = Mirror::from_core(self.options.attack_tags.clone());
        PendingBlow(
            blow.hurtbox.map_or(NodeRef::new(&fighter.node()), |it| known.hurtboxes[it]),
            hit,
        )
    }
}
