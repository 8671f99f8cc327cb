//! Where a new summon's node goes, and what it is told.

use bosskit_core::summon::Summon;
use glam::DVec3;
use godot::prelude::*;

use super::Lineage;
use crate::actor::Actor;
use crate::engine::dimension::Spatial;
use crate::engine::physics::shapes;
use crate::runtime::driver::Driver;

/// The most nodes that descend from one summoner, and the most summoners in a line of descent.
const MAX_FAMILY: usize = 256;
const MAX_GENERATIONS: u32 = 8;

/// Where new nodes go, and whose they are.
pub struct Spawner<'a> {
    pub owner: Gd<Node>,
    pub parent: Gd<Node>,
    /// The owner's, with the owner as the keeper.
    pub lineage: Lineage,
    /// The owner, if it is a fighter.
    pub summoner: Option<&'a Actor>,
}

impl Spawner<'_> {
    /// Whether the family may grow. If not, that is logged.
    pub(super) fn has_room_for(&self, scene: &PackedScene) -> bool {
        let has_room =
            self.lineage.family.size() < MAX_FAMILY && self.lineage.generation < MAX_GENERATIONS;
        if let Some(actor) = self.summoner.filter(|_| !has_room) {
            actor.warn_once(format!(
                "A fighter's summons and theirs come to {MAX_FAMILY} nodes or {MAX_GENERATIONS} generations, which \
                 is the limit, so it summons no more of \"{}\". Lower `max_alive`.",
                scene.get_path()
            ));
        }
        has_room
    }

    /// Puts `node` where `summon` appears, before its script is ready. Returns its parent.
    pub(super) fn place(&self, node: &mut Gd<Node>, summon: &Summon) -> Gd<Node> {
        if let Some((mut node, actor)) = Spatial::of(node.clone())
            .zip(self.summoner)
            .filter(|(it, actor)| it.is_3d() == actor.body.is_3d())
        {
            let view = actor.view();
            let feet = if summon.in_air { 0.0 } else { shapes::extent(&node, view).heights.min };
            let position = view.plane().flatten(summon.position - DVec3::Y * feet);
            let parent = Spatial::of(self.parent.clone()).filter(|it| it.is_3d() == node.is_3d());
            let local = parent.map_or(position, |it| it.place().inverse().apply(view, position));
            let place = node.local_place().with_origin(view, local);
            node.set_local_place(place);
        }
        self.parent.clone()
    }

    /// Alerts a new fighter, and gives it a seed if it has none. One on its summoner's team also gets
    /// that one's target, unless it can find it in its own group.
    pub(super) fn brief(&self, driver: &Driver, id: u64) {
        let Some(actor) = self.summoner else { return };
        driver.refresh();
        let (own, summoners) = (&driver.actor.setup().settings, &actor.setup().settings);
        driver.actor.fight_mut().alert();
        if own.random_seed == 0 {
            let seed = actor.fight().seed_for(id);
            driver.actor.fight_mut().reseed(seed);
        }
        let is_unknown =
            |it: &Spatial| own.target_group.is_empty() || !it.is_in_group(&own.target_group);
        let target = actor.target().filter(|it| own.team == summoners.team && is_unknown(it));
        if target.is_some() && !driver.fight().is_target_assigned() {
            driver.assign_target(target);
        }
    }
}
