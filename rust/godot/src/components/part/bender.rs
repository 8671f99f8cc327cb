//! Bends a skeleton's bones along the path of its part. As a modifier it works on top of any clip,
//! and leaves no pose behind for a scene to save.

use godot::classes::{ISkeletonModifier3D, SkeletonModifier3D};
use godot::prelude::*;

use super::BosskitPart3D;
use crate::engine::node_ref::{only, self_and_ancestors};
use crate::engine::{Placement, View, convert};

#[derive(GodotClass)]
#[class(tool, init, internal, base = SkeletonModifier3D)]
pub struct BosskitBender {
    base: Base<SkeletonModifier3D>,
}

#[godot_api]
impl ISkeletonModifier3D for BosskitBender {
    fn process_modification(&mut self) {
        let Some(mut skeleton) = self.base().get_skeleton() else { return };
        let Some(part) =
            only::<BosskitPart3D>(self_and_ancestors(skeleton.clone().upcast())).next()
        else {
            return;
        };
        let Some(spine) = part.bind().spine() else { return };
        let to_part = Placement::within(&part.upcast(), skeleton.clone().upcast()).as_3d();
        if to_part.basis.determinant() == 0.0 {
            return;
        }
        let (metres, to_skeleton) = (View::METRES, to_part.affine_inverse());
        // Each bone moves its children, so all are read first, and parents are written first.
        let mut bones = skeleton.get_parentless_bones().to_vec();
        for next in 0..skeleton.get_bone_count() as usize {
            bones.extend(skeleton.get_bone_children(bones[next]).as_slice());
        }
        let straight: Vec<_> =
            bones.iter().map(|it| to_part * skeleton.get_bone_global_pose(*it)).collect();
        for (bone, Transform3D { basis, origin }) in bones.into_iter().zip(straight) {
            let (origin, frame) = spine.bend(metres.to_core(origin));
            let turn = convert::basis(frame);
            skeleton.set_bone_global_pose(
                bone,
                to_skeleton * Transform3D::new(turn * basis, metres.to_world(origin)),
            );
        }
    }
}
