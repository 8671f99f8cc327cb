//! Finds the looping clips that change only how a rig is drawn. Off screen, those may lag.

use godot::classes::AnimationPlayer;
use godot::classes::animation::TrackType;
use godot::prelude::*;
use indexmap::IndexSet;

use super::keys::{self, Track};
use crate::engine::Watch;
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Spatial, either};
use crate::engine::node_ref::{KeptNode, descendants};

/// The classes that do nothing but draw, or hold what does.
const DRAWN_CLASSES: [&str; 16] = [
    "Node2D",
    "Sprite2D",
    "AnimatedSprite2D",
    "Polygon2D",
    "Line2D",
    "MeshInstance2D",
    "CanvasGroup",
    "Skeleton2D",
    "Bone2D",
    "Node3D",
    "Sprite3D",
    "AnimatedSprite3D",
    "MeshInstance3D",
    "Skeleton3D",
    "BoneAttachment3D",
    "AnimationPlayer",
];

/// Knows whether one AnimationPlayer plays a cosmetic clip, with no call to the engine while nothing changes.
pub struct CosmeticClips {
    /// Whether it plays one, unless that has to be found out again.
    verdict: Option<bool>,
    plays: Watch,
    /// The clips that have been examined, and what would change their results.
    examined: Vec<(GString, bool)>,
    edits: Watch,
}

impl CosmeticClips {
    pub fn of(mut player: Gd<AnimationPlayer>) -> Self {
        let (verdict, mut plays, examined, edits): (_, Watch, _, _) = Default::default();
        plays.signal_with_argument(&mut player, "current_animation_changed");
        Self { verdict, plays, examined, edits }
    }

    /// Call this when the clip that is asked about changes.
    pub fn forget_verdict(&mut self) {
        self.verdict = None;
    }

    /// Whether `player` is on the clip `name`, and that is cosmetic.
    pub fn is_playing(
        &mut self,
        player: &KeptNode<AnimationPlayer>,
        name: &GString,
        fighter: &Body,
    ) -> bool {
        if self.edits.take_edit() {
            self.verdict = None;
            self.examined.clear();
        }
        if self.plays.take_edit() || self.verdict.is_none() {
            let player = player.borrow().filter(|it| it.get_assigned_animation() == *name);
            self.verdict = Some(player.is_some_and(|it| self.is_cosmetic(it, name, fighter)));
        }
        self.verdict == Some(true)
    }

    fn is_cosmetic(&mut self, player: &AnimationPlayer, name: &GString, fighter: &Node) -> bool {
        let known = self.examined.iter().find(|(known, _)| known == name).map(|(_, it)| *it);
        known.unwrap_or_else(|| {
            let is_cosmetic = examine(player, name, fighter, &mut self.edits);
            self.examined.push((name.clone(), is_cosmetic));
            is_cosmetic
        })
    }
}

/// A clip is cosmetic if the game cannot tell where it is, other than by asking. So it loops, calls no
/// method, plays no sound, and keys no node that has a shape, a marker or a script at or below it.
fn examine(player: &AnimationPlayer, name: &GString, fighter: &Node, edits: &mut Watch) -> bool {
    let Some(clip) = keys::clip_named(player, &name.into()) else { return false };
    edits.signal(&clip, "changed");
    let tracks = keys::tracks(player, &clip);
    let only_poses = |index| {
        let kind = clip.track_get_type(index);
        keys::is_pose_track(kind) && kind != TrackType::ANIMATION
    };
    let keyed: IndexSet<_> = tracks.iter().filter_map(|it| it.node.get()).collect();
    let mut nodes = keyed.iter().flat_map(|it| std::iter::once(it.clone()).chain(descendants(it)));
    keys::is_looping(&clip)
        && (0..clip.get_track_count()).all(only_poses)
        && !tracks.iter().any(Track::keys_a_resource)
        && player.get_root_motion_track().is_empty()
        && !player.has_connections(sname!("mixer_applied"))
        && nodes.all(|node| {
            edits.signal(&node, "child_order_changed");
            DRAWN_CLASSES.contains(&node.get_class().to_string().as_str())
                && fighter.is_ancestor_of(&node)
                && !is_top_level(&node)
                && !is_watched(&node)
        })
}

fn is_top_level(node: &Gd<Node>) -> bool {
    Spatial::of(node.clone()).is_some_and(|it| either!(it, it => it.is_set_as_top_level()))
}

/// Whether game code may run when a clip writes to `node`.
fn is_watched(node: &Node) -> bool {
    let signals = [sname!("frame_changed"), sname!("visibility_changed")];
    node.get_script().is_some()
        || signals.into_iter().any(|it| node.has_signal(it) && node.has_connections(it))
}
