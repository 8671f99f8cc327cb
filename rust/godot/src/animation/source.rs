//! Finds and inspects the node that holds a fighter's clips.

use std::collections::HashSet;

use bosskit_core::spec::{FighterSpec, RigFacts};
use godot::classes::{AnimationMixer, AnimationPlayer, AnimationTree};
use godot::prelude::*;
use smol_str::SmolStr;

use super::animator::Playback;
use super::keyed::Keyed;
use super::keys;
use super::player::{self, PlayerPlayback};
use super::sprite::{self, AnimatedSprite, SpritePlayback};
use super::tree_graph::{self, Graph};
use super::tree_playback::TreePlayback;
use crate::engine::Watch;
use crate::engine::node_ref::NodeRef;

/// A node with at most this many clips, none of them the fighter's, is an effect such as a flash. A
/// node with more is the rig, with misnamed clips.
const MAX_EFFECT_CLIPS: usize = 2;

#[derive(Clone, PartialEq)]
pub enum ClipSource {
    Tree(NodeRef<AnimationTree>, Graph),
    Player(NodeRef<AnimationPlayer>),
    Sprite(NodeRef<AnimatedSprite>),
}

impl ClipSource {
    pub fn of(node: Gd<Node>) -> Option<Self> {
        match_class! { node,
            tree @ AnimationTree => Some(Self::Tree(NodeRef::new(&tree), Graph::of(&tree))),
            player @ AnimationPlayer => Some(Self::Player(NodeRef::new(&player))),
            node => AnimatedSprite::of(node).map(|sprite| Self::Sprite(sprite.to_ref())),
        }
    }

    /// Picks an AnimationTree that is in use, or else the node with the most of the fighter's
    /// clips, so that a player with only a hit flash loses to the sprite with the attacks.
    pub fn best(nodes: &[Gd<Node>], fighter: &FighterSpec) -> Option<Self> {
        let attacks = fighter
            .attacks
            .iter()
            .flat_map(|it| [&it.animation, &it.animation_windup, &it.animation_active]);
        let phases = fighter.phases.iter().flatten().map(|phase| &phase.animation_idle);
        let wanted: HashSet<_> = attacks.chain(phases).chain([&fighter.animation_death]).collect();
        let rank = |source: &Self| {
            let facts = source.current_facts();
            let found = wanted.iter().filter(|name| facts.find(name).is_some()).count();
            let clips = facts.clips.iter().filter(|clip| clip.path != keys::RESET).count();
            let is_rig = source.is_tree_in_use() || found > 0 || clips > MAX_EFFECT_CLIPS;
            is_rig.then(|| (source.is_tree_in_use(), found, matches!(source, Self::Player(_))))
        };
        let sources = nodes.iter().rev().cloned().filter_map(Self::of);
        let ranked = sources.filter_map(|source| Some((rank(&source)?, source)));
        ranked.max_by_key(|(rank, _)| *rank).map(|(_, source)| source)
    }

    /// A tree that is in use among `nodes`, or else the first player or sprite.
    pub fn among(nodes: &[Gd<Node>]) -> Option<Self> {
        let sources = nodes.iter().cloned().filter_map(Self::of);
        let usable = sources.filter(|it| it.is_tree_in_use() || !matches!(it, Self::Tree(..)));
        usable.min_by_key(|it| !it.is_tree_in_use())
    }

    pub fn is_mixer(&self) -> bool {
        !matches!(self, Self::Sprite(_))
    }

    pub fn node(&self) -> Option<Gd<Node>> {
        match self {
            Self::Tree(tree, _) => tree.get().map(Gd::upcast),
            Self::Player(player) => player.get().map(Gd::upcast),
            Self::Sprite(sprite) => sprite.get().map(|sprite| sprite.node()),
        }
    }

    pub fn has_root_motion(&self) -> bool {
        let mixer = self.node().and_then(|it| it.try_cast::<AnimationMixer>().ok());
        mixer.is_some_and(|it| !it.get_root_motion_track().is_empty())
    }

    pub fn facts(&self, name: SmolStr, watch: &mut Watch) -> RigFacts {
        if let Some(library) = self.library() {
            watch.signal(&library, "animation_list_changed");
            player::animations(&library).for_each(|(_, clip)| watch.signal(&clip, "changed"));
        }
        self.facts_with_speeds(name, watch)
    }

    /// The rig's clips now, with no watch for later edits.
    pub fn current_facts(&self) -> RigFacts {
        self.facts_with_speeds(SmolStr::default(), &mut Watch::default())
    }

    fn facts_with_speeds(&self, name: SmolStr, watch: &mut Watch) -> RigFacts {
        let clips = match self {
            Self::Tree(_, graph) => return graph.facts(name, watch),
            Self::Player(_) => self.library().map(|library| player::clips(&library, watch)),
            Self::Sprite(node) => node.get().map(|node| sprite::clips(&node, watch)),
        };
        RigFacts { name, clips: clips.unwrap_or_default(), ..RigFacts::default() }
    }

    pub fn has(&self, clip: &str) -> bool {
        self.current_facts().clips.iter().any(|it| it.path == clip)
    }

    /// What its clips key.
    pub fn keyed(&self) -> Keyed {
        self.library().map(|it| Keyed::by(&it)).unwrap_or_default()
    }

    /// Takes control of the node's playback.
    pub(super) fn playback(&self) -> Box<dyn Playback> {
        match self {
            Self::Tree(tree, graph) => Box::new(TreePlayback::new(*tree, graph.clone())),
            Self::Player(player) => Box::new(PlayerPlayback::new(*player)),
            Self::Sprite(sprite) => Box::new(SpritePlayback::new(*sprite)),
        }
    }

    fn is_tree_in_use(&self) -> bool {
        let Self::Tree(tree, graph) = self else { return false };
        let plays = |tree: Gd<AnimationTree>| tree.is_active() && tree.get_tree_root().is_some();
        !graph.states.is_empty() || tree.get().is_some_and(plays)
    }

    /// The mixer that owns the Animation resources.
    fn library(&self) -> Option<Gd<AnimationMixer>> {
        match self {
            Self::Tree(tree, _) => Some(tree_graph::library(&tree.get()?)),
            Self::Player(player) => player.get().map(Gd::upcast),
            Self::Sprite(_) => None,
        }
    }
}
