//! The layers that one look is drawn with: one, or one for each frame of an animation.

use std::cell::Cell;

use bosskit_core::spec::LookSpec;
use bosskit_core::view::{HazardBatch, MarkKind};
use godot::classes::base_material_3d::Flags;
use godot::classes::{
    Material, Mesh, Shader, ShaderMaterial, SpriteFrames, StandardMaterial3D, Texture2D,
};
use godot::prelude::*;

use super::layer::Layer;
use super::pictures::Picture;
use crate::engine::convert::color;
use crate::engine::{View, asset};

thread_local! {
    /// The shader, while any material uses it.
    static BILLBOARD: Cell<Option<InstanceId>> = Cell::default();
}

/// How a flat picture is turned. The shader has the same numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Facing {
    LiesFlat = 0,
    Turns = 1,
    Stretches = 2,
    StaysUpright = 3,
}

/// All that tells one [`Art`] from another.
#[derive(Clone, PartialEq)]
pub struct ArtKey {
    look: LookSpec,
    pub facing: Facing,
    is_a_pool: bool,
}

impl ArtKey {
    pub fn is_the_games_own(&self) -> bool {
        self.look.has_art()
    }

    /// That of `batch`, unless it has no art and its shape has to be drawn for each hazard.
    pub fn of(batch: &HazardBatch, view: View) -> Option<Self> {
        let (spec, look) = (&batch.hazard.spec, &batch.hazard.spec.look);
        let is_round = spec.length == 0.0 && spec.thickness == 0.0;
        let is_low = batch.kind == MarkKind::Trap
            || (batch.kind == MarkKind::Zone && (spec.on_floor || !view.is_side()));
        let facing = match () {
            _ if is_low && (spec.on_floor || !view.is_3d() || !is_round) => Facing::LiesFlat,
            _ if spec.length > 0.0 => Facing::Stretches,
            _ if look.rotates => Facing::Turns,
            _ => Facing::StaysUpright,
        };
        (look.has_art() || (is_round && batch.kind != MarkKind::Trap)).then(|| Self {
            look: look.clone(),
            facing,
            is_a_pool: batch.kind == MarkKind::Zone,
        })
    }
}

pub struct Art {
    pub layers: Vec<Layer>,
    /// The time at which each layer's frame ends, and whether they loop. A still picture has none.
    frame_ends: Vec<f64>,
    loops: bool,
    /// The size of the mesh along its flight and across. A built-in look has none, as it fits the radius.
    pub size: Option<Vector2>,
    /// For a 3D model, the colour of its instances.
    pub model_color: Option<Color>,
}

impl Art {
    pub fn new(key @ ArtKey { look, .. }: &ArtKey, view: View) -> Self {
        let (tint, texture) = (color(look.color), asset::named::<Texture2D>(&look.texture));
        let plain = |layer| Self {
            layers: vec![layer],
            frame_ends: Vec::new(),
            loops: false,
            size: None,
            model_color: None,
        };
        let quad = |texture: Gd<Texture2D>| {
            let (picture, sheet) = Picture::quad(texture, tint);
            flat_layer(picture, Some(sheet), key.facing, view, false)
        };
        if let Some(mesh) = asset::named::<Mesh>(&look.mesh) {
            let Vector3 { x, y, z } = mesh.get_aabb().size;
            let (layer, size) = match view.is_3d() {
                true => (
                    Layer::for_3d(&mesh, tinted_material(&mesh, tint), true, true),
                    Vector2::new(z, x),
                ),
                false => (Layer::for_2d(&mesh, texture, true), Vector2::new(x, y)),
            };
            Self { size: Some(size), model_color: Some(tint), ..plain(layer) }
        } else if let Some((frames, loops)) =
            asset::named::<SpriteFrames>(&look.frames).and_then(|it| animation(&it))
        {
            let (size, (textures, frame_ends)): (_, (Vec<_>, _)) =
                (Some(frames[0].0.get_size()), frames.into_iter().unzip());
            Self {
                layers: textures.into_iter().map(quad).collect(),
                frame_ends,
                loops,
                size,
                model_color: None,
            }
        } else if let Some(texture) = texture {
            Self { size: Some(texture.get_size()), ..plain(quad(texture)) }
        } else {
            let picture = if key.is_a_pool {
                Picture::pool(tint)
            } else {
                Picture::built_in(look.built_in, tint)
            };
            plain(flat_layer(picture, None, key.facing, view, false))
        }
    }

    /// The instances for this `tick` (0) or the last (1), of the layer that a hazard is drawn in at `age`.
    #[inline(always)]
    pub fn floats_at(&mut self, age: f64, tick: usize) -> &mut Vec<f32> {
        let layer = self.frame_ends.last().map_or(0, |length| {
            let time = if self.loops { age % length } else { age };
            self.frame_ends.partition_point(|end| *end <= time).min(self.layers.len() - 1)
        });
        &mut self.layers[layer].floats[tick]
    }
}

pub fn flat_layer(
    picture: Picture,
    texture: Option<Gd<Texture2D>>,
    facing: Facing,
    view: View,
    has_colors: bool,
) -> Layer {
    let mesh = picture.into_mesh(view.is_3d()).upcast();
    if !view.is_3d() {
        return Layer::for_2d(&mesh, texture, has_colors);
    }
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&billboard());
    material.set_shader_parameter("picture", &texture.to_variant());
    material.set_shader_parameter("facing", &(facing as i32).to_variant());
    // Pools come before the telegraphs on them, and those before what flies over them.
    material.set_render_priority(if facing == Facing::LiesFlat { -1 } else { 1 });
    Layer::for_3d(&mesh, Some(material.upcast()), has_colors, false)
}

fn billboard() -> Gd<Shader> {
    BILLBOARD.get().and_then(|id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(|| {
        let mut shader = Shader::new_gd();
        shader.set_code(include_str!("billboard.gdshader"));
        BILLBOARD.set(Some(shader.instance_id()));
        shader
    })
}

/// A material that shows the instances' `tint`, for a mesh with none or with one standard material.
fn tinted_material(mesh: &Mesh, tint: Color) -> Option<Gd<Material>> {
    let own = (tint != Color::WHITE && mesh.get_surface_count() == 1)
        .then(|| mesh.surface_get_material(0))?;
    let mut material = match own {
        Some(own) => own.try_cast::<StandardMaterial3D>().ok()?.duplicate_resource(),
        None => StandardMaterial3D::new_gd(),
    };
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    Some(material.upcast())
}

/// Each texture of the animation to play with the time at which it ends, and whether it loops.
#[expect(clippy::type_complexity)]
fn animation(frames: &SpriteFrames) -> Option<(Vec<(Gd<Texture2D>, f64)>, bool)> {
    let mut names =
        Vec::from_iter(frames.get_animation_names().as_slice().iter().map(StringName::from));
    names.retain(|it| frames.get_frame_count(it) > 0);
    let name = names.iter().find(|it| **it == "default").or(names.first())?;
    let (speed, mut end) = (frames.get_animation_speed(name).max(f64::MIN_POSITIVE), 0.0);
    let timed = (0..frames.get_frame_count(name)).filter_map(|index| {
        end += f64::from(frames.get_frame_duration(name, index)) / speed;
        Some((frames.get_frame_texture(name, index)?, end))
    });
    Some((Vec::from_iter(timed), frames.get_animation_loop(name))).filter(|(it, _)| !it.is_empty())
}
