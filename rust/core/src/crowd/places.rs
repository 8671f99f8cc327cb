//! Where the members of a group stand, so that a fighter finds the nearest without asking each.

use glam::DVec3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};

/// Positions, each known by its index.
#[derive(Clone, Debug)]
pub struct Places(Bvh);

impl Places {
    /// Leaves out those that have no position, or are parked at infinity.
    pub fn new(positions: impl IntoIterator<Item = Option<DVec3>>) -> Self {
        let leaves = positions.into_iter().enumerate().filter_map(|(index, position)| {
            position.filter(|it| it.is_finite()).map(|it| (index, Aabb::new(it, it)))
        });
        Self(Bvh::from_iter(BvhBuildStrategy::Binned, leaves))
    }

    /// The nearest to `point` that is within `radius` of it and `is_wanted`.
    pub fn nearest(
        &self,
        point: DVec3,
        radius: f64,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let gap = |node: &BvhNode| point.clamp(node.mins(), node.maxs()).distance_squared(point);
        let of_leaf =
            |index, _| self.0.leaf_node(index).filter(|_| is_wanted(index as usize)).map(gap);
        let most = (radius * radius).next_up().min(f64::MAX);
        Some(self.0.find_best(most, |node, _| gap(node), of_leaf)?.0 as usize)
    }
}
