//! Finds the looping clips that change only how a rig is drawn. Off screen, those may lag.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer};
use godot::prelude::*;

use super::keys::{self, Track};
use crate::engine::convert::sname;
use crate::engine::dimension::{Spatial, either};
use crate::engine::node_ref::descendants;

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

/// What was true of a clip when it was found to be cosmetic.
pub struct CosmeticClip {
    clip: Gd<Animation>,
    track_count: i32,
    /// The nodes that it keys and all below them, each with its number of children.
    nodes: Vec<(Gd<Node>, i32)>,
}

impl CosmeticClip {
    /// There is none if the game could tell where `clip` is, other than by asking: if it calls a
    /// method, plays a sound, or keys a node that has a shape, a marker or a script at or below it.
    pub fn of(mixer: &AnimationMixer, clip: Gd<Animation>, fighter: &Node) -> Option<Self> {
        let (tracks, track_count) = (keys::tracks(mixer, &clip), clip.get_track_count());
        let only_poses = |index| {
            let kind = clip.track_get_type(index);
            keys::is_pose_track(kind) && kind != TrackType::ANIMATION
        };
        let is_silent = keys::is_looping(&clip)
            && (0..track_count).all(only_poses)
            && !tracks.iter().any(Track::keys_a_resource)
            && mixer.get_root_motion_track().is_empty()
            && !mixer.has_connections(sname!("mixer_applied"));
        let mut nodes: Vec<(Gd<Node>, i32)> = Vec::new();
        for keyed in is_silent.then_some(tracks)?.iter().filter_map(|it| it.node.get()) {
            if nodes.iter().any(|(known, _)| *known == keyed) {
                continue;
            }
            for node in std::iter::once(keyed.clone()).chain(descendants(&keyed)) {
                let is_drawn = DRAWN_CLASSES.contains(&node.get_class().to_string().as_str());
                let is_carried = fighter.is_ancestor_of(&node) && !is_top_level(&node);
                let children = (is_drawn && is_carried && !is_watched(&node)).then(|| node.get_child_count())?;
                nodes.push((node, children));
            }
        }
        Some(Self { clip, track_count, nodes })
    }

    /// Whether the game has added no track and no node since.
    pub fn is_unchanged(&self) -> bool {
        self.clip.get_track_count() == self.track_count
            && self.nodes.iter().all(|(node, children)| {
                node.is_instance_valid() && node.get_child_count() == *children
            })
    }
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
