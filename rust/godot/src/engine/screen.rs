//! What part of a world each viewport shows.

use godot::classes::{SceneTree, Viewport};
use godot::prelude::*;

use super::Placement;
use super::convert::sname;
use super::node_ref::only;

pub enum Screen {
    /// The box around what is shown.
    Dim2(Rect2),
    /// The camera's frustum.
    Dim3(Vec<Plane>),
}

impl Screen {
    /// A 3D viewport with no camera has none.
    pub fn of(viewport: &Viewport, is_3d: bool) -> Option<Self> {
        if is_3d {
            let camera = viewport.get_camera_3d()?;
            return Some(Self::Dim3(camera.get_frustum().iter_shared().collect()));
        }
        let to_screen = viewport.get_canvas_transform();
        (to_screen.determinant() != 0.0)
            .then(|| Self::Dim2(to_screen.affine_inverse() * viewport.get_visible_rect()))
    }

    /// How far the origin of `place` is from what it shows, at least. That is negative inside.
    pub fn gap_to(&self, place: Placement) -> real {
        match self {
            Self::Dim2(rect) => {
                let gaps = (place.as_2d().origin - rect.center()).abs() - rect.size / 2.0;
                gaps.x.max(gaps.y)
            }
            Self::Dim3(sides) => {
                let gaps = sides.iter().map(|it| it.distance_to(place.as_3d().origin));
                gaps.fold(real::MIN, real::max)
            }
        }
    }
}

/// The group in which the engine keeps every viewport.
fn viewport_group() -> &'static StringName {
    sname!("_viewports")
}

pub fn count_viewports(tree: &SceneTree) -> i32 {
    tree.get_node_count_in_group(viewport_group())
}

/// The viewports that draw `world`. A split screen or a minimap makes several.
pub fn viewports_of(tree: &SceneTree, world: InstanceId) -> Vec<Gd<Viewport>> {
    let draws_it = |viewport: &Gd<Viewport>| {
        viewport.find_world_2d().is_some_and(|it| it.instance_id() == world)
            || viewport.find_world_3d().is_some_and(|it| it.instance_id() == world)
    };
    let viewports = tree.get_nodes_in_group(viewport_group());
    only::<Viewport>(viewports.iter_shared()).filter(draws_it).collect()
}
