//! A fighter's summons: when their nodes are looked at, and who gets them when the fighter is gone.

mod node;
mod nodes;
mod saved;
mod spawner;
mod stray;

use std::rc::{Rc, Weak};

use bosskit_core::summon::{Stage, Summons};

pub use self::nodes::SummonNodes;
pub use self::saved::SavedSummon;
pub use self::spawner::Spawner;
pub use self::stray::Stray;
use super::Driver;
use crate::crowd::Sleeper;
use crate::runtime::signals::Signal;

/// What a fighter belongs to: its summoner, or its encounter.
pub trait Keeper {
    /// Lends the list of its summons.
    fn with_summons(&self, act: &mut dyn FnMut(&mut Summons));

    /// Takes over the summons of one of its fighters.
    fn adopt(&self, strays: Vec<Stray>, ends_with_owner: bool);

    /// Notes that one of its fighters has lost or gained health. It must run no game code.
    fn notice_health(&self) {}
}

/// Where a fighter comes from.
#[derive(Clone, Default)]
pub struct Lineage {
    pub keeper: Option<Weak<dyn Keeper>>,
    /// For a summon: whether it ends with its keeper, and how many summoners it descends from.
    pub ends_with_keeper: bool,
    pub generation: u32,
    pub family: Rc<Family>,
}

/// Counts the nodes that descend from one summoner.
#[derive(Default)]
pub struct Family(Rc<()>);

impl Family {
    /// A node is counted for as long as it keeps the result.
    fn join(&self) -> Rc<()> {
        self.0.clone()
    }

    fn size(&self) -> usize {
        Rc::strong_count(&self.0) - 1
    }
}

impl Driver {
    /// How many fighters that descend from it are standing.
    pub fn standing_summons(&self) -> usize {
        self.summons.standing(self.fight().summons())
    }

    pub(super) fn check_summons(&self) {
        self.summons.check(self);
    }

    /// Makes the nodes match the fight's summons.
    pub(super) fn show_summons(&self) {
        let actor = &*self.actor;
        if self.fight().summons().is_empty() && self.summons.is_empty() {
            return;
        }
        let mut has_run_game_code = self.summons.end_the_dead(self);
        let parent =
            (actor.is_live() && !actor.is_leaving()).then(|| actor.body.get_parent()).flatten();
        // A parent that is getting its children ready takes no more.
        if let Some(parent) = parent.filter(|it| it.is_node_ready()) {
            let lineage =
                Lineage { keeper: Some(self.this.clone()), ..self.lineage.borrow().clone() };
            let spawner =
                Spawner { owner: actor.body.node(), parent, lineage, summoner: Some(actor) };
            has_run_game_code |= self
                .summons
                .spawn(self, &spawner, |node| self.signals.push(Signal::Summoned(node)));
        }
        if has_run_game_code {
            actor.ran_game_code.set(true);
        }
    }

    /// For a fighter that has died: hands all its summons to its keeper.
    fn hand_over_summons(&self) {
        let Lineage { keeper, ends_with_keeper, .. } = self.lineage.borrow().clone();
        let strays = self.summons.take_all(self);
        match keeper.and_then(|it| it.upgrade()) {
            _ if strays.is_empty() => {}
            Some(keeper) => keeper.adopt(strays, ends_with_keeper),
            None => strays.into_iter().for_each(Stray::release),
        }
    }

    /// For a fighter that is being freed: frees the summons that end with it, and hands over the others.
    pub fn give_up_summons(&self) {
        if self.summons.is_empty() {
            return;
        }
        self.with_summons(&mut |summons| {
            summons.end_with_owner();
            let dead =
                Vec::from_iter(summons.iter().filter(|it| it.stage == Stage::Dead).map(|it| it.id));
            dead.into_iter().for_each(|id| _ = summons.remove(id));
        });
        self.summons.free_the_removed(self);
        self.hand_over_summons();
    }

    pub(super) fn tell_keeper(&self) {
        let keeper = self.lineage.borrow().keeper.as_ref().and_then(Weak::upgrade);
        keeper.inspect(|it| it.notice_health());
    }
}

impl Keeper for Driver {
    fn with_summons(&self, act: &mut dyn FnMut(&mut Summons)) {
        act(self.actor.fight_mut().summons_mut());
    }

    fn adopt(&self, strays: Vec<Stray>, ends_with_owner: bool) {
        self.summons.adopt(self, self.this.clone(), strays, ends_with_owner);
        self.wake();
    }
}
