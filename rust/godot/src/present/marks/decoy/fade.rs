//! Makes a 3D decoy translucent. The Compatibility renderer ignores `transparency`, so there each
//! mesh gets its own copies of its materials to fade.

use godot::classes::base_material_3d::Transparency;
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, RenderingServer, SpriteBase3D,
    StandardMaterial3D,
};
use godot::prelude::*;

use crate::engine::node_ref::{is, only};

/// Skips sprites, which fade through `modulate`.
pub fn fade(copies: impl IntoIterator<Item = Gd<Node>>, alpha: f32) {
    if alpha >= 1.0 {
        return;
    }
    let needs_materials =
        RenderingServer::singleton().get_current_rendering_method() == "gl_compatibility";
    let meshes = copies.into_iter().filter(|it| !is::<SpriteBase3D>(it));
    for mut geometry in only::<GeometryInstance3D>(meshes) {
        geometry.set_transparency(1.0 - alpha);
        if !needs_materials {
            continue;
        }
        let mut own = VarArray::new();
        if let Some(material) = geometry.get_material_override() {
            let material = faded(Some(material), alpha);
            geometry.set_material_override(&material);
            own.push(&material.to_variant());
        } else if let Ok(mut mesh) = geometry.clone().try_cast::<MeshInstance3D>() {
            for surface in 0..mesh.get_surface_override_material_count() {
                let material = faded(mesh.get_active_material(surface), alpha);
                mesh.set_surface_override_material(surface, &material);
                own.push(&material.to_variant());
            }
        }
        // Keep the materials in metadata, which is freed last: the renderer logs an error if a
        // material is freed before its mesh.
        geometry.set_meta("_faded_materials", &own.to_variant());
    }
}

/// A faded copy of `material`. A custom shader material is returned unchanged.
fn faded(material: Option<Gd<Material>>, alpha: f32) -> Gd<Material> {
    let mut copy = match material.map(Gd::try_cast::<BaseMaterial3D>) {
        Some(Ok(material)) => material.duplicate_resource(),
        Some(Err(shader)) => return shader,
        None => StandardMaterial3D::new_gd().upcast(),
    };
    let albedo = copy.get_albedo();
    copy.set_albedo(albedo.with_alpha(albedo.a * alpha));
    copy.set_transparency(Transparency::ALPHA);
    copy.upcast()
}
