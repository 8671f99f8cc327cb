//! Applies the telegraph to a 3D rig. Facing is not handled here, because the whole body turns.

use bosskit_core::spec::Tint;
use godot::classes::base_material_3d::{BlendMode, ShadingMode};
use godot::classes::{
    CollisionObject3D, GeometryInstance3D, Material, SpriteBase3D, StandardMaterial3D,
};
use godot::prelude::*;

use super::property_override::{HISTORY_TICKS, PropertyOverride};
use super::{Appearance, Look};
use crate::animation::Writer;
use crate::engine::convert::{color, tint};
use crate::engine::dimension::Either;
use crate::engine::node_ref::{NodeRef, descendants, is, only};
use crate::scan::Setup;

/// The scale of a fully hidden fighter. A fighter shrinks as it fades, because the Compatibility
/// renderer shows no fade.
const MIN_SCALE: real = 0.01;
/// How much of a tint's excess over 1 is added as light.
const GLOW: f32 = 0.6;

#[derive(Default)]
pub struct Look3D {
    shown: Appearance,
    visuals: Vec<Visual>,
    meshes: Vec<NodeRef<GeometryInstance3D>>,
    tint_overlay: Option<TintOverlay>,
    /// An overlay would paint a sprite's whole quad, so its `modulate` carries the tint.
    sprites: Vec<(NodeRef<SpriteBase3D>, PropertyOverride<4>)>,
    /// How many more updates check the sprites' colours, as a hit flash may outlast a telegraph.
    watch_updates: usize,
}

struct Visual {
    node: NodeRef<Node3D>,
    /// Whether the node holds a body or an area, which 3D physics cannot scale unevenly.
    is_rigid: bool,
    position: PropertyOverride<3>,
    scale: PropertyOverride<3>,
}

/// The tint, as an overlay in two passes: one multiplies by it, and one adds what is above 1.
struct TintOverlay([Gd<StandardMaterial3D>; 2]);

impl Look for Look3D {
    fn track_nodes(&mut self, _: &Gd<Node>, setup: &Setup) {
        let mut roots: Vec<Gd<Node3D>> = Vec::new();
        for root in setup.visuals.iter().chain(&setup.part_nodes).filter_map(|it| it.get()) {
            if let Either::Dim3(root) = root
                && !roots.iter().any(|it| it.is_ancestor_of(&root))
            {
                roots.push(root);
            }
        }
        let visual = |node: &Gd<Node3D>| Visual {
            node: NodeRef::new(node),
            is_rigid: only::<CollisionObject3D>(descendants(node)).next().is_some(),
            position: PropertyOverride::over(node.get_position().to_array()),
            scale: PropertyOverride::over(node.get_scale().to_array()),
        };
        self.visuals = roots.iter().map(visual).collect();
        let nodes =
            roots.iter().flat_map(|it| descendants(it).into_iter().chain([it.clone().upcast()]));
        let (sprites, meshes): (Vec<_>, Vec<_>) = nodes.partition(is::<SpriteBase3D>);
        self.meshes = only(meshes).map(|mesh| NodeRef::new(&mesh)).collect();
        let outer = sprites.into_iter().filter(is_outer_3d_sprite);
        let mut old = std::mem::take(&mut self.sprites);
        let tinted = |sprite: Gd<SpriteBase3D>| {
            let known = NodeRef::new(&sprite);
            let kept = old.extract_if(.., |it| it.0 == known).next();
            kept.unwrap_or_else(|| (known, PropertyOverride::over(color_of(&sprite))))
        };
        self.sprites = only(outer).map(tinted).collect();
    }

    fn shown(&self) -> Appearance {
        self.shown
    }

    fn show(&mut self, appearance: Appearance, writer: Writer) {
        let before = std::mem::replace(&mut self.shown, appearance);
        if !(is_plain(appearance) && is_plain(before)) {
            self.visuals.iter_mut().for_each(|it| it.show(before, appearance, writer));
        }
        if appearance.tint != before.tint {
            self.show_tint(before.tint, appearance.tint);
        }
        if !self.sprites.is_empty() {
            self.tint_sprites(before.tint, appearance.tint, writer);
        }
    }
}

impl Look3D {
    fn tint_sprites(&mut self, before: Tint, tint: Tint, writer: Writer) {
        let is_tinted = before != Tint::ONE || tint != Tint::ONE;
        self.watch_updates =
            if is_tinted { HISTORY_TICKS } else { self.watch_updates.saturating_sub(1) };
        if self.watch_updates == 0 {
            return;
        }
        for (sprite, property) in &mut self.sprites {
            let Some(mut sprite) = sprite.get() else { continue };
            property.absorb(color_of(&sprite), writer, |it| it);
            if let Some(tinted) = property.apply(tint.into(), |it| it) {
                sprite.set_modulate(color(tinted.into()));
            }
        }
    }

    /// A mesh that has one of the game's overlays, such as a hit flash, keeps it.
    fn show_tint(&mut self, before: Tint, tint: Tint) {
        let tint_overlay = self.tint_overlay.get_or_insert_with(TintOverlay::new).painted(tint);
        let wanted = (tint.with_w(1.0) != Tint::ONE).then_some(&tint_overlay);
        for mut mesh in self.meshes.iter().filter_map(|mesh| mesh.get()) {
            let overlay = mesh.get_material_overlay();
            if overlay.as_ref() != wanted && overlay.is_none_or(|it| it == tint_overlay) {
                mesh.set_material_overlay(wanted);
            }
            if tint.w != before.w {
                mesh.set_transparency(1.0 - tint.w.clamp(0.0, 1.0));
            }
        }
    }
}

/// A sprite's `modulate` also applies to its child sprites, so only the outermost is tinted.
pub fn is_outer_3d_sprite(node: &Gd<Node>) -> bool {
    is::<SpriteBase3D>(node) && !node.get_parent().is_some_and(|it| is::<SpriteBase3D>(&it))
}

fn color_of(sprite: &SpriteBase3D) -> [f32; 4] {
    tint(sprite.get_modulate()).into()
}

/// Whether `look` leaves the rig's position and scale alone.
fn is_plain(look: Appearance) -> bool {
    look.squash == Vector2::ONE && look.concealment == 0.0 && look.altitude == 0.0
}

impl Visual {
    fn show(&mut self, before: Appearance, now: Appearance, writer: Writer) {
        let Some(mut node) = self.node.get() else { return };
        // Nothing was overridden, so the node's current values are authored ones.
        let writer = if is_plain(before) { Writer::Clip } else { writer };
        let squash = if self.is_rigid { Vector2::ONE } else { now.squash };
        let size =
            Vector3::new(squash.x, squash.y, squash.x) * (1.0 - now.concealment).max(MIN_SCALE);
        let raised = |[x, y, z]: [real; 3], altitude: real| [x, y + altitude, z];
        self.position
            .absorb(node.get_position().to_array(), writer, |it| raised(it, -before.altitude));
        self.scale.absorb(node.get_scale().to_array(), writer, |it| it);
        if let Some(position) = self.position.apply([1.0; 3], |it| raised(it, now.altitude)) {
            node.set_position(Vector3::from_array(position));
        }
        if let Some(scale) = self.scale.apply(size.to_array(), |it| it) {
            node.set_scale(Vector3::from_array(scale));
        }
    }
}

impl TintOverlay {
    fn new() -> Self {
        let [mut multiply, add] = [BlendMode::MUL, BlendMode::ADD].map(|mode| {
            let mut pass = StandardMaterial3D::new_gd();
            pass.set_shading_mode(ShadingMode::UNSHADED);
            pass.set_blend_mode(mode);
            pass
        });
        multiply.set_next_pass(&add);
        Self([multiply, add])
    }

    fn painted(&mut self, tint: Tint) -> Gd<Material> {
        let [multiply, add] = &mut self.0;
        multiply.set_albedo(color(tint.min(Tint::ONE).with_w(1.0)));
        add.set_albedo(color(((tint - Tint::ONE).max(Tint::ZERO) * GLOW).with_w(1.0)));
        multiply.clone().upcast()
    }
}
