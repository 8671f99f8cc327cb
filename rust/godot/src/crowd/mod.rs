//! What the fighters of one world share. It exists while any of them does, and adds no node.

mod groups;
mod probes;
mod screens;
mod sleepers;
mod wall_sources;
mod walls;
mod weapons;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use bosskit_core::crowd::{LARGE_CROWD, Member};
use godot::classes::SceneTree;
use godot::prelude::*;
pub use groups::Group;
use slab::Slab;
pub use sleepers::{Sleeper, Watched};

use self::walls::Walls;
use self::weapons::KnownWeapons;
use crate::engine::dimension::Body;
use crate::engine::node_ref::descendants;

/// The most members that read an edited resource again in one frame. The rest wait their turn.
const SCANS_IN_A_FRAME: u64 = LARGE_CROWD as u64;

thread_local! {
    /// By the id of their world.
    static CROWDS: RefCell<HashMap<InstanceId, Weak<Crowd>>> = RefCell::default();
}

/// Receives the signals for each physics frame and for new nodes. Freeing it disconnects it.
#[derive(GodotClass)]
#[class(tool, init, internal, base = RefCounted)]
struct BosskitCrowdTicker {
    crowd: Weak<Crowd>,
}

#[godot_api]
impl BosskitCrowdTicker {
    #[func(gd_self)]
    fn tick(this: Gd<Self>) {
        let crowd = this.bind().crowd.upgrade();
        crowd.inspect(|crowd| crowd.begin_frame());
    }

    #[func]
    fn notice_node(&self, node: Gd<Node>) {
        if let Some(crowd) = self.crowd.upgrade() {
            crowd.walls.borrow_mut().get_or_insert_default().add(node);
        }
    }
}

pub struct Crowd {
    tree: Gd<SceneTree>,
    world: InstanceId,
    ticker: Gd<BosskitCrowdTicker>,
    /// It exists once a top-down member has fallen asleep. A fighter on a floor tests that floor instead.
    walls: RefCell<Option<Walls>>,
    weapons: RefCell<KnownWeapons>,
    probes: RefCell<probes::Probes>,
    screens: RefCell<screens::Screens>,
    /// Physics frames since it formed.
    frame: Cell<u64>,
    /// Whether a fighter has stepped in this frame. While the game is paused none does, and no
    /// token's lease runs out.
    has_stepped: Cell<bool>,
    /// The next free turn to scan, counted over all frames.
    next_scan: Cell<u64>,
    /// An entry for each member, which is filled while that one sleeps.
    members: RefCell<Slab<Option<Watched>>>,
    targets: RefCell<groups::Targets>,
    wall_sources: RefCell<wall_sources::WallSources>,
    logged: RefCell<HashSet<String>>,
    /// The tokens and the spacing.
    pub rules: RefCell<bosskit_core::crowd::Crowd>,
}

impl Crowd {
    fn new(mut tree: Gd<SceneTree>, world: InstanceId) -> Rc<Self> {
        Rc::new_cyclic(|crowd| {
            let ticker = Gd::from_object(BosskitCrowdTicker { crowd: crowd.clone() });
            tree.connect("physics_frame", &ticker.callable("tick"));
            Self {
                tree,
                world,
                ticker,
                walls: RefCell::default(),
                weapons: RefCell::default(),
                probes: RefCell::default(),
                screens: RefCell::default(),
                frame: Cell::default(),
                has_stepped: Cell::default(),
                next_scan: Cell::default(),
                members: RefCell::default(),
                targets: RefCell::default(),
                wall_sources: RefCell::default(),
                logged: RefCell::default(),
                rules: RefCell::default(),
            }
        })
    }

    pub fn frame(&self) -> u64 {
        self.frame.get()
    }

    /// The frame in which a member that asks now may read its edited resources again.
    pub fn book_scan(&self) -> u64 {
        let turn = self.next_scan.get().max(self.frame.get() * SCANS_IN_A_FRAME);
        self.next_scan.set(turn + 1);
        turn / SCANS_IN_A_FRAME
    }

    pub fn is_large(&self) -> bool {
        self.members.borrow().len() >= LARGE_CROWD
    }

    /// Whether no member has logged `message` before.
    pub fn is_news(&self, message: &str) -> bool {
        self.logged.borrow_mut().insert(message.to_owned())
    }

    /// Begins a round of tokens, if this is the frame's first step.
    pub fn note_step(&self) {
        if !self.has_stepped.replace(true) {
            self.rules.borrow_mut().tokens.next_round();
        }
    }

    fn watch_walls(&self) {
        self.walls.borrow_mut().get_or_insert_with(|| {
            let mut walls = Walls::default();
            let nodes = self.tree.get_root().map(|root| descendants(&root));
            nodes.into_iter().flatten().for_each(|it| walls.add(it));
            // Where they stand now is no news.
            walls.moved();
            self.tree.clone().connect("node_added", &self.ticker.callable("notice_node"));
            walls
        });
    }

    fn begin_frame(&self) {
        self.frame.set(self.frame.get() + 1);
        self.has_stepped.set(false);
        self.targets.borrow_mut().clear();
        self.look_at_weapons();
        self.watch_sleepers();
    }
}

/// One fighter's part in a crowd. Dropping it gives back its token and its room.
pub struct Membership {
    pub crowd: Rc<Crowd>,
    pub member: Member,
}

impl Membership {
    /// Joins the crowd of the world that `body` is in.
    pub fn new(body: &Body) -> Option<Self> {
        let world = body.world()?;
        let crowd = CROWDS.with_borrow_mut(|crowds| {
            crowds.get(&world).and_then(Weak::upgrade).unwrap_or_else(|| {
                let crowd = Crowd::new(body.get_tree(), world);
                crowds.retain(|_, crowd| crowd.strong_count() > 0);
                crowds.insert(world, Rc::downgrade(&crowd));
                crowd
            })
        });
        let member = Member(crowd.members.borrow_mut().insert(None));
        Some(Self { crowd, member })
    }

    /// Starts or ends the crowd's watch for the fighter.
    pub fn set_watch(&self, sleeper: Option<Watched>) {
        if sleeper.as_ref().is_some_and(|it| !it.is_grounded) {
            self.crowd.watch_walls();
        }
        self.crowd.members.borrow_mut()[self.member.0] = sleeper;
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.crowd.rules.borrow_mut().remove(self.member);
        self.crowd.members.borrow_mut().remove(self.member.0);
    }
}
