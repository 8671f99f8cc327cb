//! A decoy's art: a copy of the fighter's, which either loops a clip or mimics the fighter's pose.

use std::collections::HashMap;

use godot::classes::Skeleton3D;
use godot::classes::node::DuplicateFlags;
use godot::prelude::*;

use super::fade;
use crate::animation::{AnimatedSprite, CopiedClip};
use crate::engine::convert::sname;
use crate::engine::dimension::{Body, Collider, Spatial, either};
use crate::engine::node_ref::{NodeRef, descendants};
use crate::present::visuals::is_outer_3d_sprite;
use crate::scan::Setup;

/// The properties that a decoy copies from each drawn node that has them: colours first, then the
/// pose. `animation` must be set before `frame`.
const COPIED_PROPERTIES: [&str; 10] = [
    "modulate",
    "self_modulate",
    "material_overlay",
    "transform",
    "visible",
    "texture",
    "animation",
    "frame",
    "flip_h",
    "offset",
];
const COLOR_PROPERTIES: usize = 3;

pub struct DecoyArt {
    pub root: NodeRef<Spatial>,
    /// Each drawn node of the fighter, with its copy.
    pairs: Vec<[NodeRef<Node>; 2]>,
    properties: [StringName; COPIED_PROPERTIES.len()],
    /// The clip on each copied rig and part. With none, the decoy mimics the fighter.
    clips: Vec<CopiedClip>,
    is_colored: bool,
}

impl DecoyArt {
    /// Copies the fighter's art into `root`, to loop `clip` if the rig has that.
    pub fn of(body: &Body, setup: &Setup, clip: Option<&str>, mut root: Spatial) -> Self {
        let visuals = setup.visuals.iter().filter_map(|visual| visual.get());
        let is_loose = |part: &Spatial| part.get_parent() == Some(body.node());
        let part_nodes = setup.part_nodes.iter().filter_map(|it| it.get()).filter(is_loose);
        let pairs: Vec<_> = visuals
            .chain(part_nodes)
            .flat_map(|visual| copy_into(visual.node(), &mut root))
            .collect();
        let clips = clip.and_then(|clip| clips(setup, clip, &pairs)).unwrap_or_default();
        let properties = COPIED_PROPERTIES.map(StringName::from);
        Self { root: root.to_ref(), pairs, properties, clips, is_colored: false }
    }

    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn has_a_clip(&self) -> bool {
        !self.clips.is_empty()
    }

    /// Shows the decoy in `color`, at that `share` of its clip.
    pub fn show(&mut self, color: Color, share: f64) {
        if let Some(mut root) = self.root.get().and_then(|root| root.as_2d().cloned()) {
            root.set_modulate(color);
        }
        let is_new = !std::mem::replace(&mut self.is_colored, true);
        if is_new {
            fade::fade(self.pairs.iter().filter_map(|[_, copy]| copy.get()), color.a);
        }
        if !self.has_a_clip() {
            self.copy(&self.properties, color.a);
            self.copy_bones();
        } else if is_new {
            self.copy(&self.properties[..COLOR_PROPERTIES], color.a);
        }
        self.clips.iter().for_each(|clip| clip.show(share));
    }

    fn living_pairs(&self) -> impl Iterator<Item = (Gd<Node>, Gd<Node>)> {
        self.pairs.iter().filter_map(|[original, copy]| original.get().zip(copy.get()))
    }

    fn copy(&self, properties: &[StringName], alpha: f32) {
        for (original, mut copy) in self.living_pairs() {
            for property in properties {
                let mut value = original.get(property);
                if property == sname!("modulate") && is_outer_3d_sprite(&copy) {
                    let color: Color = value.to();
                    value = color.with_alpha(color.a * alpha).to_variant();
                }
                if value != copy.get(property) {
                    copy.set(property, &value);
                }
            }
        }
    }

    fn copy_bones(&self) {
        for (original, copy) in self.living_pairs() {
            if let (Ok(posed), Ok(mut copy)) =
                (original.try_cast::<Skeleton3D>(), copy.try_cast::<Skeleton3D>())
            {
                for bone in 0..posed.get_bone_count() {
                    copy.set_bone_pose(bone, posed.get_bone_pose(bone));
                }
            }
        }
    }
}

fn clips(setup: &Setup, clip: &str, pairs: &[[NodeRef<Node>; 2]]) -> Option<Vec<CopiedClip>> {
    let copies: HashMap<_, _> = pairs
        .iter()
        .filter_map(|[original, copy]| Some((original.get()?.instance_id(), *copy)))
        .collect();
    let copy_of = |original: NodeRef<Node>| copies.get(&original.get()?.instance_id()).copied();
    let own = CopiedClip::of(setup.clips.as_ref()?, clip, &copy_of)?;
    // Restart self-playing sprites, such as a flame. A copied clip pauses its own sprite.
    for [original, copy] in pairs {
        if let [Some(original), Some(mut copy)] =
            [original, copy].map(|it| AnimatedSprite::of(it.get()?))
            && original.is_playing()
        {
            either!(&mut copy, it => it.play());
        }
    }
    let parts = setup
        .part_rigs
        .iter()
        .filter_map(|it| CopiedClip::of(&it.source, it.counterpart(clip)?, &copy_of));
    Some(std::iter::once(own).chain(parts).collect())
}

/// Copies just the drawing of `visual`: no script, signal, group, area or sound.
fn copy_into(visual: Gd<Node>, parent: &mut Node) -> Vec<[NodeRef<Node>; 2]> {
    let copy = visual.duplicate_node_ex().flags(DuplicateFlags::from_ord(0)).done();
    // Some versions of Godot copy a hidden child as an ordinary one.
    let is_ours =
        |it: &Gd<Node>| it.is_class("BosskitScaleListener") || it.is_class("BosskitBender");
    let family = |root: &Gd<Node>| {
        std::iter::once(root.clone()).chain(descendants(root)).filter(|it| !is_ours(it))
    };
    let members: Vec<_> = family(&visual).zip(family(&copy)).collect();
    let mut pairs = Vec::new();
    for (original, member) in members.into_iter().filter(|(_, member)| member.is_instance_valid()) {
        let is_sound = member.get_class().begins_with("AudioStreamPlayer");
        if Spatial::of(member.clone()).is_some()
            && Collider::of(member.clone()).is_none()
            && !is_sound
        {
            pairs.push([NodeRef::new(&original), NodeRef::new(&member)]);
        } else {
            member.free();
        }
    }
    if copy.is_instance_valid() {
        parent.add_child(&copy);
    }
    pairs
}
