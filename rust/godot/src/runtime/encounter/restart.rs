//! Puts a whole room into another state, for a reset or a load.

use bosskit_core::encounter::Encounter;
use godot::prelude::*;

use super::EncounterDriver;
use super::member::Member;
use crate::runtime::driver::seed;

impl EncounterDriver {
    pub fn reset(&self) {
        self.start_over("reset", Member::comes_back, |this| {
            let Some(settings) = this.settings() else { return };
            this.replace_state(Encounter::new(seed(settings.random_seed)), Member::reset);
            this.emit("was_reset", &[]);
        });
    }

    /// As soon as it is safe, leaves a node for just those fighters that `exist`, and then calls `finish`.
    pub(super) fn start_over(
        &self,
        method: &str,
        exists: impl Fn(&Member) -> bool + 'static,
        finish: impl FnOnce(&Self) + 'static,
    ) {
        self.when_safe(method, move |this| {
            if this.replace_nodes(&exists) {
                return finish(this);
            }
            // A parent takes no children while one of them is leaving, as the player may be.
            this.later(move |this| {
                this.replace_nodes(&exists);
                finish(this);
            });
        });
    }

    /// Replaces the state with `encounter`, and has `restore` bring each fighter in line.
    pub(super) fn replace_state(&self, encounter: Encounter, restore: impl Fn(&Member)) {
        let syncing = self.syncing.enter();
        self.encounter.replace(encounter);
        self.strays.discard();
        self.trigger.ignore_stale_overlaps();
        // A fighter that is still out of the game could not bring back its summons.
        self.stage_waves();
        let members = self.roster.members();
        for member in &members {
            member.is_sharing.set(false);
            restore(member);
        }
        for member in members.iter().filter(|it| it.is_respawned.take()) {
            member
                .driver()
                .inspect(|it| self.emit("fighter_respawned", vslice![it.actor.body.node()]));
        }
        drop(syncing);
        self.sync();
    }

    /// Frees the fighters that do not `exist`, and brings back those that do. Returns whether all could be.
    fn replace_nodes(&self, exists: &impl Fn(&Member) -> bool) -> bool {
        self.enlist();
        self.settle();
        let _syncing = self.syncing.enter();
        let (kept, gone): (Vec<_>, Vec<_>) =
            self.roster.members().into_iter().partition(|it| exists(it));
        gone.iter().for_each(|it| it.free());
        for member in &kept {
            self.node.get().inspect(|it| member.respawn(it, self.this.clone()));
        }
        self.enlist();
        kept.iter().all(|it| it.driver().is_some() || !it.comes_back())
    }
}
