//! Finds the looping clips that change only how a rig is drawn. Off screen, those may lag.

use godot::classes::AnimationPlayer;
use godot::classes::animation::TrackType;
use godot::prelude::*;
use indexmap::IndexSet;

use super::keys::{self, Track};
use crate::engine::dimension::{Body, Spatial, either};
use crate::engine::node_ref::{KeptNode, NodeRef, descendants};
use crate::engine::{Watch, art};

/// The signals that a write to a drawn node may emit, besides `visibility_changed`.
const POSE_SIGNALS: [&str; 3] = ["frame_changed", "pose_updated", "skeleton_updated"];

/// A fighter that no viewport shows, if its art stays within `reach` of its origin.
#[derive(Clone, Copy)]
pub struct Unseen<'a> {
    pub fighter: &'a Body,
    pub reach: real,
}

/// The signals that a cosmetic clip causes. Nothing announces that one has gained a listener.
type Signals = Vec<(KeptNode<Node>, StringName)>;

/// Knows whether one AnimationPlayer plays a cosmetic clip, with no call to the engine while nothing changes.
pub struct CosmeticClips {
    /// Whether it plays one, unless that has to be found out again.
    verdict: Option<bool>,
    plays: Watch,
    /// The clips that have been examined, and what would change their results.
    examined: Vec<(GString, Option<Signals>)>,
    edits: Watch,
}

impl CosmeticClips {
    pub fn of(mut player: Gd<AnimationPlayer>) -> Self {
        let (mut plays, mut edits) = (Watch::default(), Watch::default());
        plays.signal_with_argument(&mut player, "current_animation_changed");
        edits.signal(&player, "animation_list_changed");
        Self { verdict: None, plays, examined: Vec::new(), edits }
    }

    /// Call this when the clip that is asked about changes.
    pub fn forget_verdict(&mut self) {
        self.verdict = None;
    }

    /// Makes it look for listeners again before the clip next lags.
    pub fn doubt_verdict(&mut self) {
        self.verdict.take_if(|is_cosmetic| *is_cosmetic);
    }

    /// Whether `player` is on the clip `name`, and that is cosmetic.
    pub fn is_playing(
        &mut self,
        player: &KeptNode<AnimationPlayer>,
        name: &GString,
        unseen: Unseen,
    ) -> bool {
        if self.edits.take_edit() {
            self.verdict = None;
            self.examined.clear();
        }
        if self.plays.take_edit() || self.verdict.is_none() {
            let player = player.borrow().filter(|it| it.get_assigned_animation() == *name);
            let signals = player.and_then(|it| self.signals_of(it, name, unseen));
            self.verdict = Some(signals.is_some_and(|it| !it.iter().any(has_listener)));
        }
        self.verdict == Some(true)
    }

    fn signals_of(
        &mut self,
        player: &Gd<AnimationPlayer>,
        name: &GString,
        unseen: Unseen,
    ) -> Option<&Signals> {
        let known = self.examined.iter().position(|(known, _)| known == name);
        let index = known.unwrap_or_else(|| {
            self.examined.push((name.clone(), examine(player, name, unseen, &mut self.edits)));
            self.examined.len() - 1
        });
        self.examined[index].1.as_ref()
    }
}

/// A clip is cosmetic if the game cannot tell where it is, other than by asking. So it loops, calls no
/// method, plays no sound, and keys no node that has a shape, a marker or a script at or below it.
fn examine(
    player: &Gd<AnimationPlayer>,
    name: &GString,
    Unseen { fighter, reach }: Unseen,
    edits: &mut Watch,
) -> Option<Signals> {
    let clip = keys::clip_named(player, &name.into())?;
    edits.signal(&clip, "changed");
    let tracks = keys::tracks(player, &clip);
    let only_poses = |index| {
        let kind = clip.track_get_type(index);
        keys::is_pose_track(kind) && kind != TrackType::ANIMATION
    };
    let is_silent = keys::is_looping(&clip)
        && (0..clip.get_track_count()).all(only_poses)
        && !tracks.iter().any(Track::keys_a_resource)
        && player.get_root_motion_track().is_empty();
    let keyed = tracks.iter().filter(|_| is_silent).filter_map(|it| it.node.get());
    let nodes =
        IndexSet::<_>::from_iter(keyed.flat_map(|it| [descendants(&it), vec![it]].concat()));
    let is_plain_art = |node: &Gd<Node>| {
        edits.signal(node, "child_order_changed");
        edits.signal(node, "script_changed");
        node.get_script().is_none()
            && fighter.is_ancestor_of(node)
            && Spatial::of(node.clone()).is_some_and(|node| {
                !either!(&node, it => it.is_set_as_top_level())
                    && art::reach(&node, fighter.place()).is_some_and(|it| it <= reach)
            })
    };
    (is_silent && nodes.iter().all(is_plain_art)).then_some(())?;
    let hides = tracks.iter().any(|it| it.property == "visible");
    let names = POSE_SIGNALS.into_iter().chain(hides.then_some("visibility_changed"));
    let signals = names.flat_map(|name| nodes.iter().map(move |node| (node.clone(), name)));
    let signals = signals.chain([(player.clone().upcast(), "mixer_applied")]);
    let signals = signals.filter(|(node, name)| node.has_signal(*name));
    Some(signals.map(|(node, name)| (KeptNode::new(NodeRef::new(&node)), name.into())).collect())
}

/// The node and those below it do not count. They are plain art, such as a skeleton's attachments.
fn has_listener((node, signal): &(KeptNode<Node>, StringName)) -> bool {
    let Some(node) = node.borrow().filter(|it| it.has_connections(signal)) else { return false };
    node.get_signal_connection_list(signal).iter_shared().any(|connection| {
        let listener = connection.at("callable").to::<Callable>().object();
        let listener = listener.and_then(|it| it.try_cast::<Node>().ok());
        !listener.is_some_and(|it| it == *node || node.is_ancestor_of(&it))
    })
}
