//! Keeps track of an encounter's nodes as the game adds and frees them.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use bosskit_core::encounter::Wave;
use godot::prelude::*;

use super::cast::{Cast, Stowed, follow_room};
use super::member::Member;
use crate::components::BosskitWave;
use crate::engine::Watch;
use crate::engine::node_ref::{NodeRef, path_between};
use crate::runtime::driver::{Driver, Keeper};

/// The path from `encounter` to `fighter`. A name that Godot has made up differs from run to run, so
/// such a node goes by its place among its siblings.
fn lasting_path(encounter: &Gd<Node>, fighter: &Gd<Node>) -> String {
    let (path, mut node) =
        (path_between(encounter, fighter).unwrap_or_default(), Some(encounter.clone()));
    let step = |name: &str| {
        node = node.take().and_then(|it| it.get_node_or_null(name));
        node.as_ref()
            .filter(|_| name.starts_with('@'))
            .map_or(name.to_owned(), |it| format!("#{}", it.get_index()))
    };
    Vec::from_iter(path.split('/').map(step)).join("/")
}

#[derive(Default)]
pub struct Roster {
    members: RefCell<Vec<Rc<Member>>>,
    waves: RefCell<Vec<NodeRef<BosskitWave>>>,
    /// The nodes that enter with a wave, and those of them that are out of the game now.
    of_waves: RefCell<Vec<(NodeRef<Node>, usize)>>,
    stowed: RefCell<Vec<Stowed>>,
    /// How many waves had entered when those were last brought in line.
    staged_for: Cell<Option<usize>>,
    /// The nodes that the room's transform does not reach.
    drawn: RefCell<Vec<NodeRef<Node>>>,
    is_settled: Cell<bool>,
    watch: RefCell<Option<Watch>>,
}

impl Roster {
    /// The mistakes in the nodes of `encounter`.
    pub fn problems(encounter: &Gd<Node>, fighter_paths: &Array<NodePath>) -> Vec<String> {
        let cast = Cast::of(encounter, fighter_paths, Vec::new());
        let prefix = |node: &Gd<Node>| {
            if node == encounter { String::new() } else { format!("in {}, ", node.get_name()) }
        };
        let broken = cast.broken_paths.iter().map(|(node, path)| {
            format!("{}`fighter_paths` has \"{path}\", but no boss or enemy is there. Correct it or remove it.", prefix(node))
        });
        let of_waves = cast.waves.iter().flat_map(|wave| {
            let prefix = prefix(&wave.clone().upcast());
            Vec::from_iter(wave.bind().problems.iter().map(|it| format!("{prefix}{it}")))
        });
        broken.chain(of_waves).collect()
    }

    pub fn members(&self) -> Vec<Rc<Member>> {
        self.members.borrow().clone()
    }

    pub fn drivers(&self) -> Vec<Rc<Driver>> {
        self.members.borrow().iter().filter_map(|it| it.driver()).collect()
    }

    pub fn wave(&self, index: usize) -> Option<Wave> {
        Some(
            self.waves
                .borrow()
                .get(index)?
                .get()
                .map(|it| it.bind().wave.clone())
                .unwrap_or_default(),
        )
    }

    /// Whether the encounter or one of its waves has gained or lost children, or `fighter_paths` has changed.
    pub fn is_out_of_date(&self) -> bool {
        self.watch.borrow().as_ref().is_none_or(|it| it.was_edited() || it.has_silent_change())
    }

    /// Takes in the nodes that are new. A fighter that has been freed stays a member, for a reset to bring back.
    pub fn enlist(
        &self,
        encounter: &Gd<Node>,
        fighter_paths: &Array<NodePath>,
        mut summons: Vec<InstanceId>,
        keeper: Weak<dyn Keeper>,
    ) {
        let drivers = Vec::from_iter(self.members().iter().filter_map(|it| it.last_driver()));
        summons.extend(drivers.iter().flat_map(|it| it.summons.family()));
        let (cast, mut watch) = (Cast::of(encounter, fighter_paths, summons), Watch::default());
        watch.signal(encounter, "child_order_changed");
        watch.container(fighter_paths);
        for wave in &cast.waves {
            watch.signal(wave, "child_order_changed");
            watch.container(&wave.bind().fighter_paths);
        }
        watch.take_stock();
        self.watch.replace(Some(watch));
        let known = HashMap::<_, _>::from_iter(
            self.members()
                .into_iter()
                .filter_map(|it| Some((it.last_driver()?.actor.body.id(), it))),
        );
        for (fighter, wave) in &cast.fighters {
            let member = known.get(&fighter.instance_id()).cloned().unwrap_or_else(|| {
                let mut path = lasting_path(encounter, fighter);
                // One that the game has replaced by itself must not come back as well.
                self.members.borrow_mut().retain(|it| it.path != path || it.driver().is_some());
                while self.members.borrow().iter().any(|it| it.path == path) {
                    path.push('+');
                }
                let member = Rc::new(Member::new(path, fighter, keeper.clone()));
                self.members.borrow_mut().push(member.clone());
                member
            });
            member.wave.set(*wave);
        }
        self.waves.replace(cast.waves.iter().map(NodeRef::new).collect());
        self.of_waves
            .replace(cast.of_waves().map(|(node, wave)| (NodeRef::new(node), wave)).collect());
        self.drawn.replace(cast.drawn.iter().map(|(node, _)| NodeRef::new(node)).collect());
        self.staged_for.set(None);
    }

    /// Notes where each new fighter starts. Returns true the first time.
    pub fn settle(&self) -> bool {
        let is_first = !self.is_settled.replace(true);
        if is_first {
            self.drawn.take().into_iter().filter_map(NodeRef::get).for_each(|it| follow_room(&it));
        }
        for member in self.members.borrow().iter().filter(|it| it.start.get().is_none()) {
            member.start.set(member.driver().map(|it| it.actor.body.local_place()));
        }
        is_first
    }

    /// Brings in the nodes of the waves that have `entered`, and takes those of the others out of the game.
    pub fn stage(&self, entered: usize) {
        if self.staged_for.replace(Some(entered)) == Some(entered) {
            return;
        }
        let waiting = Vec::from_iter(
            self.of_waves.borrow().iter().copied().filter(|(_, wave)| *wave >= entered),
        );
        let ids = HashSet::<_>::from_iter(waiting.iter().map(|(node, _)| node.id()));
        let due = Vec::from_iter(
            self.stowed.borrow_mut().extract_if(.., |it| !ids.contains(&it.node.id())),
        );
        due.into_iter().for_each(Stowed::bring_in);
        let stowed = HashSet::<_>::from_iter(self.stowed.borrow().iter().map(|it| it.node.id()));
        for node in waiting
            .into_iter()
            .filter(|(it, _)| !stowed.contains(&it.id()))
            .filter_map(|(it, _)| it.get())
        {
            let stowed = Stowed::stow(node);
            self.stowed.borrow_mut().push(stowed);
        }
    }
}
