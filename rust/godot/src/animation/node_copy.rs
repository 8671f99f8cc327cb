//! A bare copy of a hitbox or a muzzle, and of the nodes and bones that carry it. A clip can pose this, and leave the rig alone.

use std::collections::HashMap;

use godot::classes::{Area2D, Area3D, BoneAttachment3D, Skeleton3D};
use godot::prelude::*;

use super::keys::{self, Track};
use super::played_clip::PlayedClip;
use crate::engine::Placement;
use crate::engine::dimension::{Area, Either, Spatial, either};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes::{self, Placed};

/// `node`, and each node below `body` whose transform moves it, from the inside out. A skeleton comes
/// with the bone that does, if one does.
pub fn carriers(body: &Gd<Node>, node: Gd<Node>) -> Vec<(Gd<Node>, Option<i32>)> {
    let mut found: Vec<(Gd<Node>, Option<i32>)> = Vec::new();
    let mut next = Some((node, None));
    while let Some((node, bone)) =
        next.filter(|(it, _)| body.is_ancestor_of(it) && found.iter().all(|known| known.0 != *it))
    {
        let attachment =
            node.clone().try_cast::<BoneAttachment3D>().ok().and_then(|it| attached_bone(&it));
        // An attachment is wherever its bone is.
        found.extend(attachment.is_none().then(|| (node.clone(), bone)));
        next = attachment
            .filter(|(it, _)| !node.is_ancestor_of(it))
            .or_else(|| Some((node.get_parent()?, None)));
    }
    found
}

fn attached_bone(attachment: &BoneAttachment3D) -> Option<(Gd<Node>, Option<i32>)> {
    let node = match attachment.get_use_external_skeleton() {
        true => attachment.get_node_or_null(&attachment.get_external_skeleton()),
        false => attachment.get_parent(),
    };
    let skeleton =
        node?.try_cast::<Skeleton3D>().ok().filter(|_| !attachment.get_override_pose())?;
    let bone = skeleton.find_bone(&attachment.get_bone_name());
    (bone >= 0).then(|| (skeleton.upcast(), Some(bone)))
}

pub struct NodeCopy {
    node: Spatial,
    /// The copies of what carries it, from the inside out. A skeleton has only the bones that do.
    carriers: Vec<Spatial>,
    tracks: Vec<Track>,
}

impl NodeCopy {
    /// The copy at rest, unless `clip` moves nothing of it.
    pub fn of(body: &Gd<Node>, original: &Spatial, clip: &PlayedClip) -> Option<Self> {
        let node = original.new_same_dimension::<Area2D, Area3D>().up();
        let mut copy = Self { node, carriers: Vec::new(), tracks: Vec::new() };
        let mut copies = HashMap::from([(original.id(), copy.node.id())]);
        let hitbox = Area::of(original.node());
        for (_, owner) in hitbox.iter().flat_map(|it| shapes::owners(&it.up())) {
            let mut shape = owner
                .node()
                .duplicate_node_ex()
                .flags(godot::classes::node::DuplicateFlags::from_ord(0))
                .done();
            if let Ok(resource) = shape.get("shape").try_to::<Gd<Resource>>() {
                shape.set("shape", &resource.duplicate_resource().to_variant());
            }
            copies.insert(owner.id(), shape.instance_id());
            copy.node.add_child(&shape);
        }
        for (node, bone) in carriers(body, original.node()) {
            // A bone attachment is not among its own carriers, and adds nothing to its bone's place.
            if node == original.node() {
                copy.node.set_local_place(original.local_place());
                continue;
            }
            let Some(node) = Spatial::of(node) else { continue };
            let mut bare = bone
                .and_then(|it| bones_above(&node, it))
                .unwrap_or_else(|| node.new_same_dimension());
            bare.set_local_place(node.local_place());
            copies.insert(node.id(), bare.id());
            copy.carriers.push(bare);
        }
        let copy_of = |node: NodeRef<Node>| {
            copies.get(&node.get()?.instance_id()).copied().map(NodeRef::from_id)
        };
        let on_copy = |tracks: Vec<Track>| {
            Vec::from_iter(
                tracks
                    .into_iter()
                    .filter_map(|it| it.moved_to(&copy_of))
                    .filter(Track::moves_a_shape),
            )
        };
        copy.tracks = on_copy(clip.tracks());
        on_copy(keys::resting_tracks(&clip.library)).iter().for_each(Track::show_last_key);
        Some(copy).filter(|it| !it.tracks.is_empty())
    }

    /// A hitbox's shapes at `time` in the clip, for a fighter at `place`.
    pub fn shapes_at(&self, time: f64, place: Placement) -> Vec<Placed> {
        let place = place * self.place_at(time);
        Area::of(self.node.node()).map(|it| shapes::at(&it.up(), place)).unwrap_or_default()
    }

    /// Where the node is on its fighter, at `time` in the clip.
    pub fn place_at(&self, time: f64) -> Placement {
        self.tracks.iter().for_each(|track| track.show_at(time));
        let carry = |inner: Placement, carrier: &Spatial| {
            let skeleton = carrier.node().try_cast::<Skeleton3D>().ok();
            let bones = skeleton
                .iter()
                .flat_map(|it| (0..it.get_bone_count()).map(|bone| it.get_bone_pose(bone)));
            carrier.local_place() * bones.fold(inner, |inner, pose| Placement::Dim3(pose) * inner)
        };
        self.carriers.iter().fold(self.node.local_place(), carry)
    }

    /// The key at `time` of each track that jumps from key to key.
    pub fn steps_at(&self, time: f64) -> Vec<i32> {
        self.tracks.iter().filter(|it| it.is_stepped()).map(|it| it.key_at(time)).collect()
    }

    pub fn hash_of_keys(&self) -> Vec<u32> {
        self.tracks.iter().map(Track::hash).collect()
    }
}

impl Drop for NodeCopy {
    fn drop(&mut self) {
        self.carriers
            .drain(..)
            .chain([self.node.clone()])
            .for_each(|it| either!(it, it => it.free()));
    }
}

/// A skeleton with only `bone` and the bones above it, at rest and from the inside out.
fn bones_above(node: &Spatial, bone: i32) -> Option<Spatial> {
    let (original, mut copy) =
        (node.node().try_cast::<Skeleton3D>().ok()?, Skeleton3D::new_alloc());
    copy.set_motion_scale(original.get_motion_scale());
    for bone in std::iter::successors(Some(bone), |it| {
        Some(original.get_bone_parent(*it)).filter(|it| *it >= 0)
    }) {
        let own = copy.add_bone(&original.get_bone_name(bone));
        copy.set_bone_pose(own, original.get_bone_rest(bone));
    }
    Some(Either::Dim3(copy.upcast()))
}
