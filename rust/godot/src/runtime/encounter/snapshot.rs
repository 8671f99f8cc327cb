//! An encounter's `save_state` and `load_state`: its own state, and the snapshot of each fighter.

use std::collections::BTreeMap;

use bosskit_core::encounter::{Encounter, Stage};
use bosskit_core::save::LoadError;
use godot::global::Error;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::EncounterDriver;
use super::member::Member;
use crate::runtime::driver::{SavedSummon, error_code};

/// Part of the format of snapshots.
#[derive(Serialize, Deserialize)]
struct SceneState {
    /// By their paths from the encounter. One that the game has freed has no snapshot.
    fighters: BTreeMap<String, Option<String>>,
    strays: Vec<SavedSummon>,
}

impl EncounterDriver {
    pub fn save_state(&self) -> String {
        self.follow_edits();
        if self.node.get().is_some_and(|it| it.is_inside_tree()) {
            self.settle();
        }
        self.strays.check(self);
        let members = self.roster.members();
        // What a freed fighter has summoned is the encounter's from now on.
        members
            .iter()
            .filter(|it| it.driver().is_none())
            .filter_map(|it| it.last_driver())
            .for_each(|it| it.give_up_summons());
        let fighters = members.iter().map(|member| {
            let fight = member.driver().inspect(|it| it.refresh()).map(|it| it.save_state());
            (member.path.clone(), fight)
        });
        let fighters = fighters.collect();
        let strays = self.node.get().map(|it| self.strays.save(&it)).unwrap_or_default();
        self.encounter.borrow().to_text(&SceneState { fighters, strays })
    }

    pub fn load_state(&self, text: &str) -> Error {
        let Some(node) = self.node.get() else { return Error::ERR_UNCONFIGURED };
        let (encounter, scene) = match self.read(text) {
            Ok(read) => read,
            Err((path, why)) => {
                godot_error!("{}.load_state: {path}{why}.", node.get_name());
                return error_code(&why);
            }
        };
        let result = if node.is_inside_tree() { Error::OK } else { Error::ERR_UNCONFIGURED };
        let is_there = BTreeMap::from_iter(
            scene.fighters.iter().map(|(path, it)| (path.clone(), it.is_some())),
        );
        let exists = move |it: &Member| is_there.get(&it.path).copied().unwrap_or(it.comes_back());
        self.start_over("load_state", exists, move |this| {
            this.roster
                .has_run
                .set(this.roster.has_run.get() || encounter.stage() != Stage::Waiting);
            this.replace_state(encounter, |member| {
                match (scene.fighters.get(&member.path), member.driver()) {
                    (Some(Some(fight)), Some(driver)) => {
                        driver.refresh();
                        driver.load_state(fight);
                        member.is_sharing.set(this.encounter.borrow().shares(&member.describe()));
                    }
                    // The designer has added it since.
                    _ => member.reset(),
                }
            });
            this.strays.load(scene.strays);
            this.show_strays();
            this.emit("state_loaded", &[]);
        });
        result
    }

    /// The snapshot, if every fighter would take its part. An error comes with the fighter that would not.
    fn read(&self, text: &str) -> Result<(Encounter, SceneState), (String, LoadError)> {
        let (encounter, scene) =
            Encounter::from_text::<SceneState>(text).map_err(|why| (String::new(), why))?;
        self.follow_edits();
        let members = self.roster.members();
        if !scene.fighters.is_empty()
            && members.iter().all(|it| !scene.fighters.contains_key(&it.path))
        {
            let paths = Vec::from_iter(scene.fighters.into_keys()).join(", ");
            return Err((String::new(), LoadError::OtherEncounter(paths)));
        }
        for member in &members {
            if let Some((Some(fight), driver)) =
                scene.fighters.get(&member.path).zip(member.driver_or_template())
            {
                driver
                    .check_snapshot(fight)
                    .map_err(|why| (format!("for {}, ", member.path), why))?;
            }
        }
        Ok((encounter, scene))
    }
}
