//! The `BosskitBot` node.

use std::rc::Rc;

use bosskit_core::fight::State;
use bosskit_core::math::Bounds;
use bosskit_lab::{Bot, Escape, Intent, Options, Player, Profile, TICK};
use godot::builtin::AnyDictionary;
use godot::classes::notify::CanvasItemNotification;
use godot::classes::{CharacterBody2D, ICharacterBody2D};
use godot::global::Error;
use godot::prelude::*;

use super::{boss_model, from_godot, read_options};
use crate::engine::View;
use crate::engine::dimension::Either;
use crate::engine::node_ref::NodeRef;
use crate::engine::ticker::Ticker;
use crate::nodes::Boss;
use crate::resources::{BosskitHit, Mirror, Outcome};
use crate::runtime::driver_of;
use crate::scan::Setup;

/// The lab's simulated player as a node. Put it in your own level to test the walls, shapes and
/// scripts that the lab leaves out.
///
/// Give the bot a collision shape, a layer and the group `player`, like any player. In side view,
/// put its origin at its feet. The bot does not jump or fall, and needs 60 physics ticks a second.
#[derive(GodotClass)]
#[class(base = CharacterBody2D)]
pub struct BosskitBot {
    current: Option<Match>,
    ticker: Option<Rc<Ticker>>,
    base: Base<CharacterBody2D>,
}

struct Match {
    boss: NodeRef<Boss>,
    view: View,
    bounds: Option<Bounds>,
    player: Player,
    controller: Controller,
}

/// What the bot does in one tick.
struct Move {
    velocity: Vector2,
    /// The boss and the damage, if a strike lands.
    strike: Option<(Gd<Boss>, f64)>,
}

enum Controller {
    Bot(Box<Bot>),
    /// An escape, and the ticks since the attack began, if it has.
    Replay(Escape, Option<u32>),
}

#[godot_api]
impl ICharacterBody2D for BosskitBot {
    fn init(base: Base<CharacterBody2D>) -> Self {
        // As in the lab, the boss has its turn first.
        base.to_init_gd().set_physics_process_priority(1);
        Self { current: None, ticker: None, base }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        match (what, self.ticker.clone()) {
            (CanvasItemNotification::READY, None) => {
                let this = NodeRef::new(&self.to_gd());
                let ticker =
                    Ticker::below(&mut self.base_mut(), move |_| _ = this.get().map(Self::play));
                self.ticker = Some(Rc::new(ticker));
            }
            (CanvasItemNotification::PREDELETE, Some(ticker)) => {
                ticker.detach(&mut self.base_mut())
            }
            _ => {}
        }
    }
}

#[godot_api]
impl BosskitBot {
    /// Resets the bot and starts fighting `boss`. `skill` is `novice`, `regular` or `expert`. The
    /// `options` are those of [method BosskitLab.audit_with].
    #[func]
    fn fight(&mut self, boss: Gd<Boss>, skill: GString, options: AnyDictionary) -> Error {
        let outcome = self.begin(boss, &options, |options, profile| {
            let skill =
                skill.to_string().parse().or(Err("the skills are novice, regular and expert"))?;
            Ok(Controller::Bot(Box::new(Bot::new(skill, profile, options.seed.into()))))
        });
        to_script_error("fight", outcome)
    }

    /// Resets the bot, waits for the next attack of `boss`, and then performs an `escape` from a
    /// report's frame data.
    #[func]
    fn replay(&mut self, boss: Gd<Boss>, escape: AnyDictionary, options: AnyDictionary) -> Error {
        let replay = |_: &_, _: &_| Ok(Controller::Replay(from_godot(&escape.to_variant())?, None));
        to_script_error("replay", self.begin(boss, &options, replay))
    }

    /// Returns the bot's remaining health.
    #[func]
    fn get_health(&self) -> f64 {
        self.current.as_ref().map_or(0.0, |current| current.player.health.max(0.0))
    }

    /// Takes or dodges a hit, and returns the outcome.
    #[func]
    fn receive_hit(&mut self, hit: Gd<BosskitHit>) -> Outcome {
        let Some(current) = self.current.as_mut().filter(|it| it.player.is_alive()) else {
            return Outcome::Ignored;
        };
        let damage = hit.bind().to_damage(current.view);
        damage.map_or(Outcome::Ignored, |it| Outcome::from_core(current.player.receive(it)))
    }
}

impl BosskitBot {
    /// Runs one tick. Nothing is borrowed during a strike, as the boss's handlers may free the bot.
    fn play(mut this: Gd<Self>) -> Option<()> {
        let position = this.get_global_position();
        let Move { velocity, strike } = this.bind_mut().current.as_mut()?.step(position)?;
        this.set_velocity(velocity);
        this.move_and_slide();
        let (mut boss, damage) = strike?;
        boss.call("take_damage", vslice![damage]);
        Some(())
    }

    fn begin(
        &mut self,
        boss: Gd<Boss>,
        options: &AnyDictionary,
        controller: impl FnOnce(&Options, &Profile) -> Result<Controller, String>,
    ) -> Result<(), String> {
        let options = read_options(options)?;
        let (model, Setup { view, .. }) =
            boss_model::of(&Either::Dim2(boss.clone().upcast())).ok_or("the boss is busy")?;
        let profile = options.profile.against(&model.compile());
        let origin = view.to_core(boss.get_global_position());
        self.current = Some(Match {
            boss: NodeRef::new(&boss),
            view,
            bounds: model.bounds.map(|it| Bounds { min: it.min + origin, max: it.max + origin }),
            player: Player::new(profile),
            controller: controller(&options, &profile)?,
        });
        Ok(())
    }
}

fn to_script_error(method: &str, outcome: Result<(), String>) -> Error {
    let Err(why) = outcome else { return Error::OK };
    godot_error!("BosskitBot.{method}: {why}.");
    Error::ERR_INVALID_PARAMETER
}

impl Match {
    fn step(&mut self, position: Vector2) -> Option<Move> {
        let boss = self.boss.get()?;
        let driver = driver_of(boss.clone().upcast())?;
        let fight = &*driver.fight();
        if fight.state() == State::Dead || !self.player.is_alive() {
            return None;
        }
        let places @ [origin, feet] =
            [boss.get_global_position(), position].map(|it| self.view.to_core(it));
        let intent = match &mut self.controller {
            Controller::Bot(bot) => bot.play(fight, self.bounds, places, &self.player),
            Controller::Replay(escape, turn) => {
                let first =
                    fight.is_swinging().then(|| (fight.attack_time() / TICK).round() as u32);
                *turn = turn.map(|turn| turn + 1).or(first);
                turn.map_or(Intent::default(), |turn| escape.intent(turn))
            }
        };
        let (velocity, strikes) = self.player.step(intent, fight);
        let velocity = self.view.plane().flatten(velocity).with_y(0.0);
        let lands = strikes && self.player.reaches(origin - feet - velocity * TICK, fight);
        let strike = lands.then_some((boss, self.player.profile.attack_damage));
        Some(Move { velocity: self.view.to_screen(velocity), strike })
    }
}
