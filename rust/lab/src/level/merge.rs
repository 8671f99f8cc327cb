//! Joins the boxes of tiles into long ones, which have no seams and are far fewer.

use bosskit_core::math::Bounds;

use super::{Collider, RoundedBox, Solid};

/// Edges within a hundredth of a pixel count as the same.
const PRECISION: f64 = 100.0;

/// A box, with its layers and whether it is one-way.
type Tile = (Bounds, u32, bool);

/// The same space as `colliders`, with each row and then each stack of like boxes as one.
pub fn merge_boxes(colliders: impl IntoIterator<Item = Collider>) -> Vec<Collider> {
    let (mut tiles, mut others) = (Vec::<Tile>::new(), Vec::new());
    for it in colliders {
        match it.solid {
            Solid::Box(RoundedBox { core, radius: 0.0 }) => {
                tiles.push((core, it.layers, it.is_one_way))
            }
            _ => others.push(it),
        }
    }
    for axis in [0, 2, 1] {
        let line = |(bounds, layers, is_one_way): &Tile| {
            let mut corners = [bounds.min, bounds.max]
                .map(|it| (it * PRECISION).round().to_array().map(|it| it as i64));
            corners.iter_mut().for_each(|it| it[axis] = 0);
            (corners, *layers, *is_one_way)
        };
        tiles.sort_by(|a, b| line(a).cmp(&line(b)).then(a.0.min[axis].total_cmp(&b.0.min[axis])));
        tiles.dedup_by(|next, last| {
            // Each of a stack of platforms can be stood on.
            let joins = line(next) == line(last)
                && next.0.min[axis] <= last.0.max[axis] + PRECISION.recip()
                && !(last.2 && axis == 1);
            last.0 = if joins { last.0.union(next.0) } else { last.0 };
            joins
        });
    }
    others.extend(tiles.into_iter().map(|(core, layers, is_one_way)| Collider {
        solid: Solid::Box(RoundedBox { core, radius: 0.0 }),
        layers,
        is_one_way,
    }));
    others
}
