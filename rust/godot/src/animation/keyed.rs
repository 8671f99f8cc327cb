//! The nodes and properties that any of a rig's clips keys.

use godot::classes::animation::TrackType;
use godot::classes::{AnimationMixer, SpriteBase3D};
use godot::prelude::*;
use indexmap::IndexSet;

use super::keys::TRANSFORM_PROPERTIES;
use super::player;
use crate::engine::node_ref::is;

/// The properties by which a lone sprite is mirrored.
const MIRRORING_PROPERTIES: [&str; 2] = ["flip_h", "offset"];

/// Each property, with its node if that exists.
#[derive(Default)]
pub struct Keyed(Vec<(String, Option<Gd<Node>>)>);

impl Keyed {
    pub fn by(library: &AnimationMixer) -> Self {
        // A 3D transform track keys a position, a rotation or a scale, and does not say so in its path.
        let is_3d = |kind| {
            matches!(kind, TrackType::POSITION_3D | TrackType::ROTATION_3D | TrackType::SCALE_3D)
        };
        let tracks = player::animations(library).flat_map(|(_, clip)| {
            (0..clip.get_track_count())
                .map(move |it| (is_3d(clip.track_get_type(it)), clip.track_get_path(it)))
        });
        let root = library.get_node_or_null(&library.get_root_node());
        let look_up = |(is_3d, path): (bool, NodePath)| {
            let property = if is_3d {
                "transform".into()
            } else {
                path.get_concatenated_subnames().to_string()
            };
            (property, root.as_ref().and_then(|it| it.get_node_or_null(&path)))
        };
        Self(IndexSet::<_>::from_iter(tracks).into_iter().map(look_up).collect())
    }

    /// Whether some clip moves or resizes the node with this `id`.
    pub fn moves(&self, id: InstanceId) -> bool {
        self.with(&TRANSFORM_PROPERTIES).flatten().any(|it| it.instance_id() == id)
    }

    /// Whether some clip keys a property that facing or the telegraph also write. They tint any node,
    /// but move only the `turned` ones.
    pub fn has_look_properties(&self, turned: &[Gd<Node>]) -> bool {
        let moves_a_turned_node = |node: Option<&Gd<Node>>| {
            node.is_none_or(|node| turned.iter().any(|it| it == node || node.is_ancestor_of(it)))
        };
        self.with(&TRANSFORM_PROPERTIES).chain(self.with(&MIRRORING_PROPERTIES)).any(moves_a_turned_node)
            || self.with(&["self_modulate"]).next().is_some()
            // A 3D sprite has no `self_modulate` to carry the tint.
            || self.with(&["modulate"]).flatten().any(is::<SpriteBase3D>)
    }

    /// The node of each property that has one of `words` in its name.
    fn with(&self, words: &[&str]) -> impl Iterator<Item = Option<&Gd<Node>>> {
        let wanted =
            self.0.iter().filter(|(property, _)| words.iter().any(|it| property.contains(it)));
        wanted.map(|(_, node)| node.as_ref())
    }
}
