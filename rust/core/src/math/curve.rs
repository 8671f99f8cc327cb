//! The curves that a part's bones are laid along.

use glam::{DMat3, DQuat, DVec3};

/// A tangent that rises more steeply than this takes its first "up" from z, and not from y.
const STEEPEST: f64 = 0.99;
/// Points that are nearer to each other than this are one.
const SAME_POINT: f64 = 1e-6;

/// A point of a Bézier spline, with its two handles measured from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    /// On the curve.
    pub point: DVec3,
    /// Towards the knot before.
    pub handle_in: DVec3,
    /// Towards the knot after.
    pub handle_out: DVec3,
}

/// The open centripetal Catmull-Rom spline through `points`, exactly, as Bézier knots.
pub fn catmull_rom(points: &[DVec3]) -> Vec<Knot> {
    let points = distinct(points);
    let knot = |(index, &point): (usize, &DVec3)| {
        let before = index.checked_sub(1).map(|index| point - points[index]);
        let after = points.get(index + 1).map(|next| *next - point);
        // Beyond an end, the curve is taken to go straight on.
        let Some((before, after)) = before.or(after).zip(after.or(before)) else {
            return Knot { point, handle_in: DVec3::ZERO, handle_out: DVec3::ZERO };
        };
        let [early, late] = [before, after].map(|chord| chord.length().sqrt());
        let velocity = before / early + after / late - (before + after) / (early + late);
        Knot { point, handle_in: -velocity * early / 3.0, handle_out: velocity * late / 3.0 }
    };
    points.iter().enumerate().map(knot).collect()
}

/// A line with a frame at each distance along it. The frames turn no more than the line makes them,
/// so they do not flip where it passes through vertical.
#[derive(Clone, Debug)]
pub struct Spine {
    /// Each point, with its distance from the first and its frame. There are two or more.
    joints: Vec<(f64, DVec3, DQuat)>,
}

impl Spine {
    /// Along `points`, rolled by `roll` radians about itself. It needs two that differ.
    pub fn along(points: &[DVec3], roll: f64) -> Option<Self> {
        let points = distinct(points);
        let chords: Vec<_> = points.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let mut tangent = chords.first()?.normalize();
        let reference = if tangent.y.abs() > STEEPEST { DVec3::Z } else { DVec3::Y };
        let up = reference.reject_from_normalized(tangent).normalize();
        let mut frame = DQuat::from_mat3(&DMat3::from_cols(tangent, up, tangent.cross(up)))
            * DQuat::from_rotation_x(roll);
        let mut joints = vec![(0.0, points[0], frame)];
        for (index, chord) in chords.iter().enumerate() {
            let next = chords.get(index + 1).unwrap_or(chord);
            let onward = (chord.normalize() + next.normalize()).normalize_or(tangent);
            frame = (DQuat::from_rotation_arc(tangent, onward) * frame).normalize();
            tangent = onward;
            joints.push((joints[index].0 + chord.length(), points[index + 1], frame));
        }
        Some(Self { joints })
    }

    /// Where `point` of a straight piece that lies along x goes, and how it is turned there. Beyond
    /// either end the piece goes straight on.
    pub fn bend(&self, point: DVec3) -> (DVec3, DQuat) {
        let after = self.joints.partition_point(|(distance, ..)| *distance < point.x);
        let after = after.clamp(1, self.joints.len() - 1);
        let ((start, from, early), (end, to, late)) = (self.joints[after - 1], self.joints[after]);
        let along = point.x.clamp(start, end);
        let share = (along - start) / (end - start);
        let frame = early.slerp(late, share);
        (from.lerp(to, share) + frame * point.with_x(point.x - along), frame)
    }
}

fn distinct(points: &[DVec3]) -> Vec<DVec3> {
    let mut points = points.to_vec();
    points.dedup_by(|a, b| a.distance(*b) < SAME_POINT);
    points
}
