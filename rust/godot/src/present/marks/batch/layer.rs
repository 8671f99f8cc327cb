//! One mesh, drawn any number of times in one call.

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{Material, Mesh, MultiMesh, RenderingServer, Texture2D};
use godot::prelude::*;

use crate::engine::OwnedRid;

/// The engine's units within which everything is taken to lie, which spares it measuring the instances.
const EVERYWHERE: real = 1e7;

pub struct Layer {
    /// In 3D. It comes first, so that it is freed before what it draws.
    instance: Option<OwnedRid>,
    multimesh: Gd<MultiMesh>,
    texture: Option<Gd<Texture2D>>,
    _material: Option<Gd<Material>>,
    /// The floats for each instance.
    stride: usize,
    /// The instances for this tick and, under physics interpolation, for the one before.
    pub floats: [Vec<f32>; 2],
    buffers: [PackedFloat32Array; 2],
    count: usize,
    is_interpolated: bool,
}

impl Layer {
    pub fn for_2d(mesh: &Gd<Mesh>, texture: Option<Gd<Texture2D>>, has_colors: bool) -> Self {
        Self { texture, ..Self::new(mesh, false, has_colors) }
    }

    /// With no `material`, the mesh's own is used.
    pub fn for_3d(
        mesh: &Gd<Mesh>,
        material: Option<Gd<Material>>,
        has_colors: bool,
        casts_shadows: bool,
    ) -> Self {
        let (layer, mut server) = (Self::new(mesh, true, has_colors), RenderingServer::singleton());
        let instance = server.instance_create();
        server.instance_set_base(instance, layer.multimesh.get_rid());
        server.instance_geometry_set_material_override(
            instance,
            material.as_ref().map_or(Rid::Invalid, |it| it.get_rid()),
        );
        let shadows =
            if casts_shadows { ShadowCastingSetting::ON } else { ShadowCastingSetting::OFF };
        server.instance_geometry_set_cast_shadows_setting(instance, shadows);
        Self { instance: Some(OwnedRid(instance)), _material: material, ..layer }
    }

    fn new(mesh: &Gd<Mesh>, is_3d: bool, has_colors: bool) -> Self {
        let mut multimesh = MultiMesh::new_gd();
        multimesh.set_transform_format(if is_3d {
            TransformFormat::TRANSFORM_3D
        } else {
            TransformFormat::TRANSFORM_2D
        });
        multimesh.set_use_colors(has_colors);
        multimesh.set_mesh(mesh);
        multimesh.set_custom_aabb(Aabb::new(
            Vector3::splat(-EVERYWHERE),
            Vector3::splat(2.0 * EVERYWHERE),
        ));
        let stride = if is_3d { 12 } else { 8 } + if has_colors { 4 } else { 0 };
        let (instance, texture, _material, floats, buffers) = Default::default();
        Self {
            instance,
            multimesh,
            texture,
            _material,
            stride,
            floats,
            buffers,
            count: 0,
            is_interpolated: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Hands the engine the instances in `floats`, and empties that.
    pub fn commit(&mut self) {
        let (length, is_interpolated) = (self.floats[0].len(), !self.floats[1].is_empty());
        let count = length / self.stride;
        if std::mem::replace(&mut self.count, count) == 0 && count == 0 {
            return;
        }
        let (mut server, rid) = (RenderingServer::singleton(), self.multimesh.get_rid());
        let changes_mode = count > 0
            && std::mem::replace(&mut self.is_interpolated, is_interpolated) != is_interpolated;
        // The engine copies the whole buffer, so that keeps near to what is used.
        let capacity = count + count / 8 + 16;
        if length > self.buffers[0].len()
            || 3 * capacity * self.stride < self.buffers[0].len()
            || changes_mode
        {
            self.buffers.iter_mut().for_each(|it| it.resize(capacity * self.stride));
            server.multimesh_set_physics_interpolated(rid, self.is_interpolated);
            self.multimesh.set_instance_count(capacity as i32);
        }
        for (buffer, floats) in self.buffers.iter_mut().zip(&mut self.floats) {
            buffer.as_mut_slice()[..floats.len()].copy_from_slice(floats);
            floats.clear();
        }
        match self.is_interpolated {
            true => self.multimesh.set_buffer_interpolated(&self.buffers[0], &self.buffers[1]),
            false => self.multimesh.set_buffer(&self.buffers[0]),
        }
        self.multimesh.set_visible_instance_count(count as i32);
    }

    pub fn draw_on(&self, item: Rid) {
        if !self.is_empty() {
            let texture = self.texture.as_ref().map_or(Rid::Invalid, |it| it.get_rid());
            RenderingServer::singleton()
                .canvas_item_add_multimesh_ex(item, self.multimesh.get_rid())
                .texture(texture)
                .done();
        }
    }

    pub fn show_in(&self, scenario: Rid) {
        if let Some(instance) = &self.instance {
            RenderingServer::singleton().instance_set_scenario(
                instance.0,
                if self.is_empty() { Rid::Invalid } else { scenario },
            );
        }
    }
}
