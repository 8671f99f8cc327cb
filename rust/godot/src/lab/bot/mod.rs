//! The `BosskitBot` and `BosskitBot3D` nodes.

mod body;
mod game;
mod opponents;

use std::rc::Rc;

use bosskit_lab::{Bot, Escape};
use godot::builtin::AnyDictionary;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{CharacterBody2D, CharacterBody3D, ICharacterBody2D, ICharacterBody3D};
use godot::global::Error;
use godot::prelude::*;

use self::game::{Controller, Game};
use super::json::from_godot;
use crate::engine::dimension::{Body, Either};
use crate::engine::node_ref::NodeRef;
use crate::engine::ticker::Ticker;
use crate::resources::{BosskitHit, Outcome};

macro_rules! bot_class {
    ($(#[doc = $doc:literal])+ $class:ident, $base:ident, $virtuals:ident, $notification:ident, $side:ident) => {
        $(#[doc = $doc])+
        ///
        /// Give the bot a collision layer, a mask and the group `player`, like any player. If it has no
        /// collision shape, it gets that of the lab's player. It needs 60 physics ticks a second.
        #[derive(GodotClass)]
        #[class(base = $base)]
        pub struct $class {
            game: Option<Game>,
            ticker: Option<Rc<Ticker>>,
            base: Base<$base>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn init(base: Base<$base>) -> Self {
                // As in the lab, the fighters have their turns first.
                base.to_init_gd().set_physics_process_priority(1);
                Self { game: None, ticker: None, base }
            }

            fn on_notification(&mut self, what: $notification) {
                match (what, self.ticker.clone()) {
                    ($notification::READY, None) => {
                        let this = NodeRef::new(&self.to_gd());
                        let ticker = Ticker::below(&mut self.base_mut(), move |_| _ = this.get().map(Self::play));
                        self.ticker = Some(Rc::new(ticker));
                    }
                    ($notification::PREDELETE, Some(ticker)) => ticker.detach(&mut self.base_mut()),
                    _ => {}
                }
            }
        }

        #[godot_api]
        impl $class {
            /// Resets the bot and starts fighting `boss`, with its encounter and its summons. `skill` is
            /// `novice`, `regular` or `expert`. The `options` are those of [method BosskitLab.audit_with].
            #[func(gd_self)]
            fn fight(this: Gd<Self>, boss: Gd<Node>, skill: GString, options: AnyDictionary) -> Error {
                Self::begin(this, "fight", boss, &options, |game| {
                    let skill = skill.to_string().parse().or(Err("the skills are novice, regular and expert"))?;
                    Ok(Controller::Bot(Box::new(Bot::new(skill, game.profile(), game.seed()))))
                })
            }

            /// Resets the bot, waits for the attack of an `escape` from a report, and then performs the escape.
            #[func(gd_self)]
            fn replay(this: Gd<Self>, boss: Gd<Node>, escape: AnyDictionary, options: AnyDictionary) -> Error {
                Self::begin(this, "replay", boss, &options, |_| Ok(Controller::Replay(Box::new(from_godot(&escape.to_variant())?), None)))
            }

            /// Resets the bot, and sets the scene for an `escape`: puts the bot at its place beside `boss`,
            /// turns the boss, and seeds its chance. With an empty `escape`, puts the bot where playtests start.
            #[func(gd_self)]
            fn place(this: Gd<Self>, boss: Gd<Node>, escape: AnyDictionary, options: AnyDictionary) -> Error {
                Self::begin(this, "place", boss, &options, |game| {
                    let escape = (!escape.is_empty()).then(|| from_godot::<Escape>(&escape.to_variant()));
                    game.place(escape.transpose()?.as_ref());
                    Ok(Controller::Still)
                })
            }

            /// Returns the bot's remaining health.
            #[func]
            fn get_health(&self) -> f64 {
                self.game.as_ref().map_or(0.0, Game::health)
            }

            /// Takes, dodges, blocks or parries a hit, and returns the outcome.
            #[func]
            fn receive_hit(&mut self, hit: Gd<BosskitHit>) -> Outcome {
                self.game.as_mut().map_or(Outcome::Ignored, |it| it.receive(&hit.bind()))
            }
        }

        impl $class {
            /// Runs one tick. Nothing is borrowed during a blow, as the handlers of a fighter may free the bot.
            fn play(mut this: Gd<Self>) -> Option<()> {
                let mut game = this.bind_mut().game.take()?;
                let blows = game.step();
                this.bind_mut().game = Some(game);
                blows.into_iter().for_each(|it| it.land());
                Some(())
            }

            fn begin(
                mut this: Gd<Self>,
                method: &str,
                boss: Gd<Node>,
                options: &AnyDictionary,
                controller: impl FnOnce(&mut Game) -> Result<Controller, String>,
            ) -> Error {
                let body: Body = Either::$side(this.clone().upcast());
                let game = Game::new(body, boss, options).and_then(|mut it| controller(&mut it).map(|controller| it.with(controller)));
                match game {
                    Ok(game) => this.bind_mut().game = Some(game),
                    Err(why) => {
                        godot_error!("{}.{method}: {why}.", stringify!($class));
                        return Error::ERR_INVALID_PARAMETER;
                    }
                }
                Error::OK
            }
        }
    };
}

bot_class! {
    /// The lab's simulated player as a 2D node. Put it in your own level to test the scripts and the moving
    /// parts that the lab leaves out.
    BosskitBot, CharacterBody2D, ICharacterBody2D, CanvasItemNotification, Dim2
}
bot_class! {
    /// The lab's simulated player as a 3D node. Put it in your own level to test the scripts and the moving
    /// parts that the lab leaves out.
    BosskitBot3D, CharacterBody3D, ICharacterBody3D, Node3DNotification, Dim3
}
