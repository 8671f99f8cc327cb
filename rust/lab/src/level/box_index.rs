//! Finds which of a level's parts may meet a region.

use bosskit_core::math::Bounds;
use glam::Vec3A;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy};

/// Up to this many boxes are quicker to go through than a tree is.
const FEW: usize = 32;

/// Some things, each with the box around it.
#[derive(Debug)]
pub struct BoxIndex<T> {
    pub items: Vec<(Bounds, T)>,
    /// The corners of each of a few, in single precision so that a test takes a few instructions.
    /// Rounding keeps the order of numbers, so it parts no boxes that meet.
    corners: Vec<[Vec3A; 2]>,
    tree: Option<Bvh>,
}

impl<T> BoxIndex<T> {
    pub fn new(items: Vec<(Bounds, T)>) -> Self {
        let boxes = items.iter().map(|(it, _)| *it);
        if items.len() <= FEW {
            return Self { corners: boxes.map(corners).collect(), tree: None, items };
        }
        let leaves = Vec::from_iter(boxes.map(|it| Aabb::new(it.min, it.max)));
        let tree = Some(Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves));
        Self { items, corners: Vec::new(), tree }
    }

    /// Calls `visit` with each thing whose box may meet `region`.
    #[inline(always)]
    pub fn visit<'a>(&'a self, region: Bounds, mut visit: impl FnMut(&'a T)) {
        if let Some(tree) = &self.tree {
            let region = Aabb::new(region.min, region.max);
            return tree.intersect_aabb(&region).for_each(|it| visit(&self.items[it as usize].1));
        }
        let [low, high] = corners(region);
        for ([min, max], (_, item)) in self.corners.iter().zip(&self.items) {
            if (min.cmple(high) & low.cmple(*max)).all() {
                visit(item);
            }
        }
    }
}

fn corners(Bounds { min, max }: Bounds) -> [Vec3A; 2] {
    [min.as_vec3a(), max.as_vec3a()]
}
