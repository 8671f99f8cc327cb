//! The flat meshes that hazards are drawn with: the built-in looks, and a quad for a texture.

use bosskit_core::spec::BuiltInLook;
use godot::builtin::real_consts::{PI, TAU};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, AtlasTexture, Texture2D};
use godot::prelude::*;

use crate::present::marks::drawing::{EDGE_COLOR, body_color, star};

const OUTLINE_COLOR: Color = Color::from_rgba(0.08, 0.05, 0.12, 1.0);
const EDGES: usize = 20;

/// Triangles with y down, as on the screen.
#[derive(Default)]
pub struct Picture {
    corners: Vec<Vector2>,
    colors: Vec<Color>,
    uvs: Vec<Vector2>,
}

impl Picture {
    /// A look for a radius of 1. Its dark rim and bright core show on any ground.
    pub fn built_in(look: BuiltInLook, color: Color) -> Self {
        let core = if color == Color::WHITE { EDGE_COLOR } else { color.lerp(Color::WHITE, 0.85) };
        let layers = [(1.0, OUTLINE_COLOR), (0.85, body_color(color)), (0.5, core)];
        let mut picture = Self::default();
        for (size, layer) in layers {
            let layer = layer.with_alpha(color.a);
            match look {
                BuiltInLook::Orb => {
                    picture.add_fan(&star(Vector2::ZERO, 0.0, &[size; EDGES]), layer)
                }
                BuiltInLook::Star => picture
                    .add_fan(&star(Vector2::ZERO, 0.0, &[1.5 * size, 0.8 * size].repeat(5)), layer),
                BuiltInLook::Dart => picture.add_fan(
                    &star(Vector2::ZERO, 0.0, &[2.0, 1.0, 2.0, 1.0].map(|it| it * size)),
                    layer,
                ),
                BuiltInLook::Crescent => picture.add_crescent(size, layer),
            }
        }
        picture
    }

    /// A pool of radius 1, through which the floor shows.
    pub fn pool(color: Color) -> Self {
        let (mut picture, color) = (Self::default(), body_color(color));
        let [inner, outer] = [0.92, 1.0].map(|it| star(Vector2::ZERO, 0.0, &[it; 2 * EDGES]));
        picture.add_fan(&inner, color.with_alpha(0.45 * color.a));
        picture.add_strip(inner.iter().copied().zip(outer).cycle().take(2 * EDGES + 1), color);
        picture
    }

    /// A disc of radius 1.
    pub fn spark() -> Self {
        let mut picture = Self::default();
        picture.add_fan(&star(Vector2::ZERO, 0.0, &[1.0; EDGES]), EDGE_COLOR);
        picture
    }

    /// A quad of the size of `texture`, and the texture to draw it with. An atlas is drawn from its sheet.
    pub fn quad(mut texture: Gd<Texture2D>, color: Color) -> (Self, Gd<Texture2D>) {
        let size = texture.get_size();
        let (mut place, mut region) =
            (Rect2::new(-size / 2.0, size), Rect2::new(Vector2::ZERO, size));
        while let Ok(part) = texture.clone().try_cast::<AtlasTexture>()
            && let Some(sheet) = part.get_atlas()
        {
            let own = Some(part.get_region())
                .filter(|it| it.has_area())
                .unwrap_or(Rect2::new(Vector2::ZERO, sheet.get_size()));
            place = Rect2::new(
                place.position + part.get_margin().position,
                place.size.coord_min(own.size),
            );
            (region, texture) = (Rect2::new(region.position + own.position, place.size), sheet);
        }
        let shares = [
            Vector2::ZERO,
            Vector2::RIGHT,
            Vector2::ONE,
            Vector2::ZERO,
            Vector2::ONE,
            Vector2::DOWN,
        ];
        let corners = shares.map(|it| place.position + place.size * it).to_vec();
        let uvs =
            shares.map(|it| (region.position + region.size * it) / texture.get_size()).to_vec();
        (Self { corners, colors: vec![color; shares.len()], uvs }, texture)
    }

    pub fn into_mesh(self, is_3d: bool) -> Gd<ArrayMesh> {
        let corners = match is_3d {
            true => PackedVector3Array::from_iter(
                self.corners.iter().map(|it| Vector3::new(it.x, it.y, 0.0)),
            )
            .to_variant(),
            false => PackedVector2Array::from(self.corners).to_variant(),
        };
        let (mut mesh, mut arrays) = (ArrayMesh::new_gd(), VarArray::new());
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        arrays.set(ArrayType::VERTEX.ord() as usize, &corners);
        arrays.set(
            ArrayType::COLOR.ord() as usize,
            &PackedColorArray::from(self.colors).to_variant(),
        );
        if !self.uvs.is_empty() {
            arrays.set(
                ArrayType::TEX_UV.ord() as usize,
                &PackedVector2Array::from(self.uvs).to_variant(),
            );
        }
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    }

    fn add_fan(&mut self, corners: &[Vector2], color: Color) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        self.corners.extend(edges.flat_map(|(from, to)| [Vector2::ZERO, *from, *to]));
        self.colors.resize(self.corners.len(), color);
    }

    /// Fills the space between two lines, which `rungs` join.
    fn add_strip(&mut self, rungs: impl Iterator<Item = (Vector2, Vector2)> + Clone, color: Color) {
        self.corners.extend(
            rungs.clone().zip(rungs.skip(1)).flat_map(|((a, b), (c, d))| [a, b, d, a, d, c]),
        );
        self.colors.resize(self.corners.len(), color);
    }

    /// A blade whose edge leads. The inner layers are thinner, and shorter.
    fn add_crescent(&mut self, size: real, color: Color) {
        let rung = move |edge: usize| {
            let share = edge as real / EDGES as real - 0.5;
            let (way, width) = (
                Vector2::from_angle(share * TAU * 0.5 * size.sqrt()),
                0.5 * size * size * (share * PI).cos(),
            );
            let middle = way * 1.3 - Vector2::RIGHT * 0.8;
            (middle - way * width, middle + way * width)
        };
        self.add_strip((0..=EDGES).map(rung), color);
    }
}
