//! Keeps track of an encounter's nodes as the game adds and frees them.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use bosskit_core::encounter::Wave;
use bosskit_core::fight::Role;
use godot::prelude::*;

use super::cast::{Cast, follow_room};
use super::member::Member;
use super::stowed::Stowed;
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
    /// A wave that the game has freed keeps its place, with the settings that it last had.
    waves: RefCell<Vec<(NodeRef<BosskitWave>, Wave)>>,
    /// The nodes that enter with a wave, and those of them that are out of the game now.
    of_waves: RefCell<Vec<(NodeRef<Node>, usize)>>,
    stowed: RefCell<Vec<Stowed>>,
    /// How many waves had entered when those were last brought in line.
    staged_for: Cell<Option<usize>>,
    /// The nodes that the room's transform does not reach.
    drawn: RefCell<Vec<NodeRef<Node>>>,
    is_settled: Cell<bool>,
    /// Whether the encounter has ever run. Fighters that are added from then on do not come back.
    pub has_run: Cell<bool>,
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
        let waves = self.waves.borrow();
        let (node, last) = waves.get(index)?;
        Some(node.get().map_or_else(|| last.clone(), |it| it.bind().wave.clone()))
    }

    /// Whether a node in the encounter has gained or lost children, or `fighter_paths` has changed.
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
        let cast = Cast::of(encounter, fighter_paths, summons);
        self.watch_for_edits(&cast, fighter_paths);
        let slots = self.enlist_waves(&cast.waves);
        let known = HashMap::<_, _>::from_iter(
            self.members()
                .into_iter()
                .filter_map(|it| Some((it.last_driver()?.actor.body.id(), it))),
        );
        let mut by_path =
            HashMap::from_iter(self.members().into_iter().map(|it| (it.path.clone(), it)));
        for (fighter, wave) in &cast.fighters {
            let member = match known.get(&fighter.instance_id()) {
                // It keeps its wave even if it has come back somewhere else.
                Some(_) if self.is_settled.get() => continue,
                Some(member) => member.clone(),
                None => self.add_member(
                    lasting_path(encounter, fighter),
                    fighter,
                    &keeper,
                    &mut by_path,
                ),
            };
            member.wave.set(wave.map(|it| slots[it]));
        }
        // A fighter's own `process_mode` may override that of the node above it.
        let members = self.members();
        let fighters =
            members.iter().filter_map(|it| Some((it.driver()?.actor.body.node(), it.wave.get()?)));
        let of_waves =
            cast.of_waves.iter().map(|(node, wave)| (node.clone(), slots[*wave])).chain(fighters);
        self.of_waves.replace(of_waves.map(|(node, wave)| (NodeRef::new(&node), wave)).collect());
        self.drawn.replace(cast.drawn.iter().map(NodeRef::new).collect());
        self.staged_for.set(None);
    }

    /// Drops the freed fighters that never come back, and returns how many those were.
    pub fn drop_the_gone(&self) -> u32 {
        let is_gone = |it: &mut Rc<Member>| !it.comes_back() && it.last_driver().is_none();
        self.members.borrow_mut().extract_if(.., is_gone).count() as u32
    }

    /// Notes where each new fighter starts. Returns true the first time.
    pub fn settle(&self) -> bool {
        let is_first = !self.is_settled.replace(true);
        if is_first {
            self.drawn.take().into_iter().filter_map(NodeRef::get).for_each(|it| follow_room(&it));
        }
        self.members.borrow().iter().for_each(|it| it.settle());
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
        let mut stowed =
            HashSet::<_>::from_iter(self.stowed.borrow().iter().map(|it| it.node.id()));
        for node in waiting
            .into_iter()
            .filter(|(it, _)| stowed.insert(it.id()))
            .filter_map(|(it, _)| it.get())
        {
            let stowed = Stowed::stow(node);
            self.stowed.borrow_mut().push(stowed);
        }
    }

    /// Lets go of the fighters that are not below `encounter`, which is being freed.
    pub fn release(&self, encounter: &Node) {
        let is_outside = |node: &Gd<Node>| !encounter.is_ancestor_of(node);
        for driver in self.drivers().iter().filter(|it| is_outside(&it.actor.body.node())) {
            driver.set_role(Role::default());
        }
        let stowed = self.stowed.take().into_iter();
        stowed
            .filter(|it| it.node.get().is_some_and(|it| is_outside(&it)))
            .for_each(Stowed::bring_in);
    }

    fn watch_for_edits(&self, cast: &Cast, fighter_paths: &Array<NodePath>) {
        let mut watch = Watch::default();
        cast.containers.iter().for_each(|it| watch.signal(it, "child_order_changed"));
        cast.waves.iter().for_each(|it| watch.container(&it.bind().fighter_paths));
        watch.container(fighter_paths);
        watch.take_stock();
        self.watch.replace(Some(watch));
    }

    /// Returns the index of each of `nodes`. From the first tick on, a new wave comes last.
    fn enlist_waves(&self, nodes: &[Gd<BosskitWave>]) -> Vec<usize> {
        let mut waves = self.waves.borrow_mut();
        if !self.is_settled.get() {
            waves.clear();
        }
        let enlist = |node: &Gd<BosskitWave>| {
            let entry = (NodeRef::new(node), node.bind().wave.clone());
            let index = waves.iter().position(|it| it.0 == entry.0).unwrap_or(waves.len());
            match waves.get_mut(index) {
                Some(slot) => *slot = entry,
                None => waves.push(entry),
            }
            index
        };
        nodes.iter().map(enlist).collect()
    }

    fn add_member(
        &self,
        mut path: String,
        fighter: &Gd<Node>,
        keeper: &Weak<dyn Keeper>,
        by_path: &mut HashMap<String, Rc<Member>>,
    ) -> Rc<Member> {
        // One that the game has replaced by itself must not come back as well.
        let replaced =
            by_path.get(&path).filter(|it| it.comes_back() && it.driver().is_none()).cloned();
        if let Some(replaced) = &replaced {
            self.members.borrow_mut().retain(|it| !Rc::ptr_eq(it, replaced));
            by_path.remove(&path);
        }
        while by_path.contains_key(&path) {
            path.push('+');
        }
        let comes_back = replaced.is_some() || !self.has_run.get();
        let member = Rc::new(Member::new(path.clone(), fighter, comes_back, keeper.clone()));
        self.members.borrow_mut().push(member.clone());
        by_path.insert(path, member.clone());
        member
    }
}
