//! The Animation behind one of a rig's clips, to read without playing it.

use godot::classes::animation::TrackType;
use godot::classes::{Animation, AnimationMixer, Skeleton3D};
use godot::prelude::*;

use super::keys::{self, Track};
use super::loop_ending::LOOP_END;
use super::{ClipSource, tree_graph};
use crate::engine::Placement;
use crate::engine::convert::name;

pub struct PlayedClip {
    /// The mixer that owns the animation, and from which its paths lead.
    pub library: Gd<AnimationMixer>,
    animation: Gd<Animation>,
    root_track: NodePath,
    is_backward: bool,
    /// Whether it is only the first animation of a blend.
    pub is_blend: bool,
}

impl PlayedClip {
    /// A sprite's clips have none.
    pub fn of(source: &ClipSource, clip: &str) -> Option<Self> {
        let (mixer, library, animation, is_backward, is_blend): (Gd<AnimationMixer>, _, _, _, _) =
            match source {
                ClipSource::Sprite(_) => return None,
                ClipSource::Player(player) => {
                    (player.get()?.upcast(), player.get()?.upcast(), name(clip), false, false)
                }
                ClipSource::Tree(tree, graph) => {
                    let (tree, it) = (tree.get()?, graph.state(clip)?.timeline.as_ref()?);
                    (
                        tree.clone().upcast(),
                        tree_graph::library(&tree),
                        it.animation.clone(),
                        it.is_backward,
                        it.is_blend,
                    )
                }
            };
        let (animation, root_track) =
            (keys::clip_named(&library, &animation)?, mixer.get_root_motion_track());
        Some(Self { library, animation, root_track, is_backward, is_blend })
    }

    pub fn length(&self) -> f64 {
        keys::length(&self.animation)
    }

    /// The time in the animation when `share` of the clip has played.
    pub fn time_at(&self, share: f64) -> f64 {
        let share = if self.is_backward { 1.0 - share } else { share };
        self.length() * if keys::is_looping(&self.animation) { share.min(LOOP_END) } else { share }
    }

    /// The tracks that pose nodes. That of the root motion poses none.
    pub fn tracks(&self) -> Vec<Track> {
        let mut tracks = keys::tracks(&self.library, &self.animation);
        tracks.retain(|it| self.animation.track_get_path(it.index) != self.root_track);
        tracks
    }

    /// If the clip keys the root's position: the space of those keys within `body`, and the key at each time.
    pub fn root_motion(&self, body: &Gd<Node>) -> Option<(Transform3D, impl Fn(f64) -> Vector3)> {
        let track = self.animation.find_track(&self.root_track, TrackType::POSITION_3D);
        if track < 0
            || self.animation.track_get_key_count(track) == 0
            || !self.animation.track_is_enabled(track)
        {
            return None;
        }
        let node = self
            .library
            .get_node_or_null(&self.library.get_root_node())?
            .get_node_or_null(&self.root_track)?;
        let place = match node
            .clone()
            .try_cast::<Skeleton3D>()
            .ok()
            .filter(|_| self.root_track.get_subname_count() > 0)
        {
            Some(skeleton) => {
                let bone =
                    Some(skeleton.find_bone(&GString::from(&self.root_track.get_subname(0))))
                        .filter(|it| *it >= 0)?;
                let parent = Some(skeleton.get_bone_parent(bone)).filter(|it| *it >= 0);
                let rest =
                    parent.map_or(Transform3D::IDENTITY, |it| skeleton.get_bone_global_rest(it));
                Placement::within(body, node).as_3d()
                    * rest.scaled_local(Vector3::ONE * skeleton.get_motion_scale())
            }
            None if node == *body => Transform3D::IDENTITY,
            None => Placement::within(body, node.get_parent()?).as_3d(),
        };
        Some((place, move |time| self.animation.position_track_interpolate(track, time)))
    }
}
