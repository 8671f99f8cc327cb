//! Reads a clip's keys and writes them to nodes without playing the clip, so no signal, method
//! track or sound is triggered.

use godot::classes::animation::{InterpolationType, LoopMode, TrackType, UpdateMode};
use godot::classes::{Animation, AnimationMixer, AnimationPlayer, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use crate::engine::node_ref::NodeRef;

/// The clip in which Godot keeps the resting value of each property that other clips key.
pub const RESET: &str = "RESET";
/// The properties through which a clip changes where a hitbox reaches.
pub const TRANSFORM_PROPERTIES: [&str; 8] =
    ["position", "rotation", "quaternion", "scale", "skew", "transform", "shape", "polygon"];
/// The key with which a clip stops another AnimationPlayer.
const STOP: &str = "[stop]";

/// A track that sets a property or a pose, as opposed to a method or audio track.
#[derive(Clone)]
pub struct Track {
    clip: Gd<Animation>,
    pub index: i32,
    pub kind: TrackType,
    pub node: NodeRef<Node>,
    /// The property, bone or blend shape. It is empty for a node's own 3D transform.
    pub property: GString,
}

/// Finds the copy of a node, if it has one.
pub type CopyOf<'a> = &'a dyn Fn(NodeRef<Node>) -> Option<NodeRef<Node>>;

pub fn length(clip: &Animation) -> f64 {
    f64::from(clip.get_length())
}

pub fn is_looping(clip: &Animation) -> bool {
    clip.get_loop_mode() != LoopMode::NONE
}

pub fn is_pose_track(kind: TrackType) -> bool {
    !matches!(kind, TrackType::METHOD | TrackType::AUDIO)
}

pub fn clip_named(mixer: &AnimationMixer, name: &StringName) -> Option<Gd<Animation>> {
    mixer.has_animation(name).then(|| mixer.get_animation(name))?
}

/// The tracks of `clip` that pose the nodes of `mixer`.
pub fn tracks(mixer: &AnimationMixer, clip: &Gd<Animation>) -> Vec<Track> {
    let Some(root) = mixer.get_node_or_null(&mixer.get_root_node()) else { return Vec::new() };
    let root_motion = mixer.get_root_motion_track();
    let track = |index: i32| {
        let (kind, path) = (clip.track_get_type(index), clip.track_get_path(index));
        let poses = is_pose_track(kind) && path != root_motion;
        let is_in_use = clip.track_is_enabled(index) && clip.track_get_key_count(index) > 0;
        let node = NodeRef::new(&(poses && is_in_use).then(|| root.get_node_or_null(&path))??);
        let property = match path.get_subname_count() {
            0 => GString::new(),
            _ => GString::from(&path.get_concatenated_subnames()),
        };
        Some(Track { clip: clip.clone(), index, kind, node, property })
    };
    (0..clip.get_track_count()).filter_map(track).collect()
}

pub fn resting_tracks(mixer: &AnimationMixer) -> Vec<Track> {
    clip_named(mixer, &RESET.into()).map(|reset| tracks(mixer, &reset)).unwrap_or_default()
}

/// Undoes what any clip has done. Imported models often have no `RESET`, so the bones that the
/// `current` clip keys go back to their rest pose too.
pub fn rewind(mixer: &AnimationMixer, current: Option<&Gd<Animation>>) {
    let resting = resting_tracks(mixer);
    current.map(|clip| tracks(mixer, clip)).iter().flatten().for_each(Track::rest_bone);
    resting.iter().for_each(Track::show_last_key);
}

impl Track {
    /// Whether both tracks key the same property of the same node.
    pub fn matches(&self, other: &Self) -> bool {
        let is_property = |it: &Self| matches!(it.kind, TrackType::VALUE | TrackType::BEZIER);
        (self.node == other.node && self.property == other.property)
            && (self.kind == other.kind || (is_property(self) && is_property(other)))
    }

    /// The same track on the copy of its node.
    pub fn moved_to(self, copy_of: CopyOf) -> Option<Self> {
        Some(Self { node: copy_of(self.node)?, ..self })
    }

    /// Whether the track keys a property of a resource, which other nodes may share.
    pub fn keys_a_resource(&self) -> bool {
        let property = self.property.to_string();
        let holder = property.split_once(':').zip(self.node.get());
        holder.is_some_and(|((holder, _), node)| node.get(holder).get_type() == VariantType::OBJECT)
    }

    /// Whether the track moves or resizes its node, or a bone that its node has.
    pub fn moves_a_shape(&self) -> bool {
        match self.kind {
            TrackType::POSITION_3D | TrackType::ROTATION_3D | TrackType::SCALE_3D => {
                self.property.is_empty() || self.bone().is_some()
            }
            TrackType::VALUE | TrackType::BEZIER => {
                TRANSFORM_PROPERTIES.iter().any(|it| self.property.begins_with(*it))
            }
            _ => false,
        }
    }

    /// Whether the value jumps from key to key.
    pub fn is_stepped(&self) -> bool {
        self.clip.track_get_interpolation_type(self.index) == InterpolationType::NEAREST
            || (self.kind == TrackType::VALUE
                && self.clip.value_track_get_update_mode(self.index) == UpdateMode::DISCRETE)
    }

    /// The last key at or before `time`.
    pub fn key_at(&self, time: f64) -> i32 {
        self.clip.track_find_key(self.index, time)
    }

    /// A hash of all that the track's values depend on.
    pub fn hash(&self) -> u32 {
        let stored = ["keys", "interp", "loop_wrap", "path"]
            .map(|it| self.clip.get(&format!("tracks/{}/{it}", self.index)));
        let whole = varray![
            length(&self.clip),
            is_looping(&self.clip),
            self.last_key_time(),
            self.clip.instance_id().to_i64()
        ];
        VarArray::from_iter(whole.iter_shared().chain(stored)).hash_u32()
    }

    /// The length of the largest of its keys that is a number or a Vector2.
    pub fn largest_key(&self) -> real {
        let length = |key| match self.kind {
            TrackType::BEZIER => Some(self.clip.bezier_track_get_key_value(self.index, key).abs()),
            _ => {
                let value = self.clip.track_get_key_value(self.index, key);
                let number = || value.try_to_relaxed::<real>().ok().map(real::abs);
                value.try_to::<Vector2>().ok().map(Vector2::length).or_else(number)
            }
        };
        (0..=self.last_key()).filter_map(length).fold(0.0, real::max)
    }

    pub fn last_key_time(&self) -> f64 {
        self.clip.track_get_key_time(self.index, self.last_key())
    }

    pub fn show_last_key(&self) {
        let (clip, key) = (&self.clip, self.last_key());
        self.write(&match self.kind {
            TrackType::BEZIER => clip.bezier_track_get_key_value(self.index, key).to_variant(),
            _ => clip.track_get_key_value(self.index, key),
        });
    }

    /// Applies the track's value at `time` seconds.
    pub fn show_at(&self, time: f64) {
        let (clip, index) = (&self.clip, self.index);
        self.write(&match self.kind {
            TrackType::VALUE => clip.value_track_interpolate(index, time),
            TrackType::BEZIER => clip.bezier_track_interpolate(index, time).to_variant(),
            TrackType::POSITION_3D => clip.position_track_interpolate(index, time).to_variant(),
            TrackType::ROTATION_3D => clip.rotation_track_interpolate(index, time).to_variant(),
            TrackType::SCALE_3D => clip.scale_track_interpolate(index, time).to_variant(),
            TrackType::BLEND_SHAPE => clip.blend_shape_track_interpolate(index, time).to_variant(),
            _ => return,
        });
    }

    fn last_key(&self) -> i32 {
        self.clip.track_get_key_count(self.index) - 1
    }

    fn bone(&self) -> Option<(Gd<Skeleton3D>, i32)> {
        let skeleton = self.node.get()?.try_cast::<Skeleton3D>().ok()?;
        let bone = skeleton.find_bone(&self.property);
        (bone >= 0).then_some((skeleton, bone))
    }

    fn rest_bone(&self) {
        if let Some((mut skeleton, bone)) = self.bone() {
            skeleton.reset_bone_pose(bone);
        }
    }

    /// A setter may run game code, so the node is looked up for each write.
    fn write(&self, value: &Variant) {
        let Some(mut node) = self.node.get().filter(|_| !value.is_nil()) else { return };
        match self.kind {
            TrackType::VALUE | TrackType::BEZIER => {
                node.set_indexed(&NodePath::from(&self.property), value)
            }
            TrackType::BLEND_SHAPE => self.blend(node, value.to()),
            TrackType::ANIMATION => play_on(node, &value.to()),
            TrackType::POSITION_3D if self.property.is_empty() => node.set("position", value),
            TrackType::ROTATION_3D if self.property.is_empty() => node.set("quaternion", value),
            TrackType::SCALE_3D if self.property.is_empty() => node.set("scale", value),
            _ => self.pose_bone(value),
        }
    }

    fn blend(&self, node: Gd<Node>, amount: f32) {
        let Ok(mut mesh) = node.try_cast::<MeshInstance3D>() else { return };
        let shape = mesh.find_blend_shape_by_name(&StringName::from(&self.property));
        if shape >= 0 {
            mesh.set_blend_shape_value(shape, amount);
        }
    }

    fn pose_bone(&self, value: &Variant) {
        let Some((mut skeleton, bone)) = self.bone() else { return };
        match self.kind {
            TrackType::POSITION_3D => {
                let position = value.to::<Vector3>() * skeleton.get_motion_scale();
                skeleton.set_bone_pose_position(bone, position)
            }
            TrackType::ROTATION_3D => skeleton.set_bone_pose_rotation(bone, value.to()),
            _ => skeleton.set_bone_pose_scale(bone, value.to()),
        }
    }
}

fn play_on(node: Gd<Node>, clip: &StringName) {
    let Ok(mut player) = node.try_cast::<AnimationPlayer>() else { return };
    if *clip == STOP || !player.has_animation(clip) {
        player.stop();
    } else {
        player.play_ex().name(clip).done();
    }
}
