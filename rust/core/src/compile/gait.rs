//! Compiles a gait.

use super::validation::{Fault, Subject, check_anchors};
use crate::definition::{Clip, Gait};
use crate::spec::{GaitKind, GaitSpec, Scene};

/// The `distance` and `height` of the kinds that need one and have none.
const HOP_LENGTH: f64 = 96.0;
const HOP_HEIGHT: f64 = 48.0;
const ROAMING_RADIUS: f64 = 96.0;
const SAFE_DISTANCE: f64 = 192.0;

/// Compiles the gait in the property `field`.
pub(super) fn compile(
    field: &'static str,
    spec: &GaitSpec,
    scene: &Scene,
    subject: &mut Subject,
) -> Gait {
    let subject = &mut subject.in_gait(field);
    let mut spec = subject.checked(&mut spec.clone());
    let fill = |number: &mut f64, usual| *number = if *number > 0.0 { *number } else { usual };
    match spec.kind {
        GaitKind::Hop => {
            fill(&mut spec.distance, HOP_LENGTH);
            fill(&mut spec.height, HOP_HEIGHT);
        }
        GaitKind::Bounce => fill(&mut spec.distance, HOP_LENGTH),
        GaitKind::Wander => fill(&mut spec.distance, ROAMING_RADIUS),
        GaitKind::Flee => fill(&mut spec.distance, SAFE_DISTANCE),
        _ => {}
    }
    if spec.has_route() {
        check_anchors("anchors", &spec.anchors, scene, subject);
        let path = spec.route_path.clone();
        if scene.missing_routes.contains(&path) {
            let expected = format!("a Path{} with two points or more", scene.plane.suffix()).into();
            subject.add(Fault::BrokenLink { field: "route_path", path, expected });
        }
    }
    Gait { clip: Clip::find(scene, "animation", &spec.animation, subject), spec }
}
