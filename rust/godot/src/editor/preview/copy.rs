//! Copies a fighter for the preview, so that its clips can change nothing outside the copy.

use godot::classes::node::DuplicateFlags;
use godot::classes::{AnimationLibrary, AnimationMixer};
use godot::prelude::*;

use crate::animation::is_pose_track;
use crate::engine::dimension::{Body, either};
use crate::engine::node_ref::{descendants, only};

/// Classes that are removed from the copy, as they affect the whole viewport or make sound.
const REMOVED_CLASSES: [&str; 8] = [
    "Camera2D",
    "CanvasLayer",
    "CanvasModulate",
    "AudioStreamPlayer",
    "AudioStreamPlayer2D",
    "AudioStreamPlayer3D",
    "Camera3D",
    "WorldEnvironment",
];

/// The copy has no scripts, groups or connections, and is not in the tree.
pub fn of(fighter: &Body) -> Option<Body> {
    let root =
        fighter.node().duplicate_node_ex().flags(DuplicateFlags::from_ord(0)).done_or_null()?;
    let mut copy = Body::of(root.clone())?;
    either!(&mut copy, copy => copy.set_collision_mask(0));
    // Restore the owners, because a path such as `%Arm` is resolved through a node's owner.
    for part in descendants(fighter) {
        let copy_of = |node: &Gd<Node>| root.get_node_or_null(&fighter.get_path_to(node));
        let owner =
            part.get_owner().filter(|it| fighter.is_ancestor_of(it)).and_then(|it| copy_of(&it));
        copy_of(&part).inspect(|copy| copy.clone().set_owner(owner.as_ref().unwrap_or(&root)));
    }
    for part in descendants(&root).into_iter().rev() {
        if REMOVED_CLASSES.iter().any(|class| part.is_class(*class)) {
            part.free();
        }
    }
    only(descendants(&root)).for_each(|mixer| isolate_clips(mixer, &root));
    Some(copy)
}

/// Gives `mixer` copies of its clips, with only the tracks that set a property under `root`.
fn isolate_clips(mut mixer: Gd<AnimationMixer>, root: &Gd<Node>) {
    let within = |from: &Node, path: &NodePath| {
        let node = (!path.is_absolute()).then(|| from.get_node_or_null(path))??;
        (node == *root || root.is_ancestor_of(&node)).then_some(node)
    };
    let base = within(&mixer, &mixer.get_root_node());
    for library_name in mixer.get_animation_library_list().iter_shared() {
        let Some(shared) = mixer.get_animation_library(&library_name) else { continue };
        let mut own = AnimationLibrary::new_gd();
        for name in shared.get_animation_list().iter_shared() {
            let Some(mut clip) = shared.get_animation(&name).map(|it| it.duplicate_resource())
            else {
                continue;
            };
            for track in (0..clip.get_track_count()).rev() {
                let path = clip.track_get_path(track);
                let node = base.as_ref().and_then(|base| within(base, &path));
                match node.filter(|_| is_pose_track(clip.track_get_type(track))) {
                    Some(node) => unshare(node, &path),
                    None => clip.remove_track(track),
                }
            }
            own.add_animation(&name, &clip);
        }
        mixer.remove_animation_library(&library_name);
        mixer.add_animation_library(&library_name, &own);
    }
}

/// Copies each resource on the way from `node` to the property at `path`, such as a shape or a material.
fn unshare(mut node: Gd<Node>, path: &NodePath) {
    let names: Vec<_> =
        (0..path.get_subname_count()).map(|at| path.get_subname(at).to_string()).collect();
    for depth in 1..names.len() {
        let step = NodePath::from(&names[..depth].join(":"));
        if let Ok(resource) = node.get_indexed(&step).try_to::<Gd<Resource>>() {
            node.set_indexed(&step, &resource.duplicate_resource().to_variant());
        }
    }
}
