//! The Godot objects behind a compiled definition.

use std::collections::BTreeMap;

use bosskit_core::definition::HitVolume;
use bosskit_core::math::{Bounds, Frame};
use bosskit_core::world::arena::merge_anchors;
use bosskit_core::world::{Anchor, cover};
use glam::{DVec2, DVec3};
use godot::classes::Script;
use godot::prelude::*;
use smol_str::SmolStr;

use super::properties::Settings;
use super::routes::Route;
use crate::animation::{ClipSource, PartRig};
use crate::components::Arena;
use crate::engine::convert::text;
use crate::engine::dimension::{Area, Body, Spatial};
use crate::engine::node_ref::NodeRef;
use crate::engine::physics::shapes::{self, Placed};
use crate::engine::physics::{Collision, Polled, volume};
use crate::engine::{Placement, View};
use crate::resources::AttackDef;

/// What a scan found, for the binding to act on.
#[derive(Clone, Default)]
pub struct Setup {
    pub settings: Settings,
    pub view: View,
    /// The global scale at which the shapes were measured.
    pub size: Vector3,
    pub collision: Collision,
    /// The groups that its hurtboxes take for weapons.
    pub weapon_groups: Vec<StringName>,
    pub knows_of_misspelt_group: bool,
    /// Whether its art is drawn facing left or backwards.
    pub is_drawn_reversed: bool,
    /// By attack index.
    pub attacks: Vec<Gd<AttackDef>>,
    /// By phase slot.
    pub behaviors: Vec<Option<Gd<Script>>>,
    /// By the path that attacks name them with.
    pub hitboxes: BTreeMap<SmolStr, NodeRef<Area>>,
    pub visuals: Vec<NodeRef<Spatial>>,
    /// The hurtboxes that are not below a visual.
    pub hurtboxes: Vec<NodeRef<Spatial>>,
    /// The hurtboxes that show only while they take hits, each with its `only_if`.
    pub hiding_hurtboxes: Vec<(NodeRef<Spatial>, SmolStr)>,
    /// The `BosskitPart` nodes, and the rigs in them that play its clips in step.
    pub part_nodes: Vec<NodeRef<Spatial>>,
    pub part_rigs: Vec<PartRig>,
    pub clips: Option<ClipSource>,
    pub clips_key_look_properties: bool,
    pub is_on_a_canvas_layer: bool,
    /// Whether its script handles notifications, and so may count on one for each move.
    pub has_notification_handler: bool,
    /// A navigation agent.
    pub agent: Option<NodeRef<Node>>,
    pub arena: Option<NodeRef<Arena>>,
    /// The path of the form that the clips and the default hitbox above belong to.
    pub form: SmolStr,
    /// Each form, with whether it is that one.
    pub forms: Vec<(NodeRef<Spatial>, bool)>,
    /// The shape nodes of all its forms, and the shapes of the form on show if that has any.
    pub form_shapes: Vec<NodeRef<Spatial>>,
    pub body_shapes: Vec<(NodeRef<Spatial>, Placed)>,
    /// By the path that gaits name them with.
    pub routes: BTreeMap<SmolStr, Route>,
    /// The clips that move a hitbox.
    pub hitbox_clips: Vec<SmolStr>,
    /// Whether any attack has a scene for its telegraph or its gem.
    pub has_mark_scenes: bool,
    pub has_phases: bool,
}

impl Setup {
    /// Whether the body still has the layers and the size that were scanned.
    pub fn fits(&self, body: &Polled) -> bool {
        self.collision == body.collision && (self.size - body.place.size()).is_zero_approx()
    }

    pub fn shows_form(&self, path: &str) -> bool {
        // Most fighters have no form, and `memcmp` is slow on the dangling pointers of empty strings.
        if path.is_empty() { self.form.is_empty() } else { self.form == path }
    }

    /// The boxes around the shapes of `body` and of each hitbox, wherever those stand.
    pub fn shape_sizes(&self, body: &Body) -> Vec<Bounds> {
        let hitboxes = self.hitboxes.values().filter_map(|it| Some(it.get()?.up()));
        let bounds = |it| shapes::bounds_at(&it, Placement::default(), self.view);
        hitboxes.chain([body.up()]).filter_map(bounds).collect()
    }

    /// Whether a scan would still choose the same arena for `body`.
    pub fn is_in_its_arena(&self, body: &Body) -> bool {
        let scanned = self.arena.and_then(NodeRef::get);
        Arena::around(body, self.view, &self.settings.arena_path, scanned.clone()) == scanned
    }

    /// The layers of the walls that stop the attacks of `body`.
    pub fn wall_layers(&self, body: &Body, target_layers: u32) -> u32 {
        let Settings { wall_mask, sight_mask, .. } = self.settings;
        cover::wall_layers(wall_mask, body.mask(), sight_mask, target_layers)
    }

    /// The physics shapes of `hit_volume`, with `body` aiming along `facing`.
    pub fn volume_shapes(&self, body: &Body, hit_volume: &HitVolume, facing: DVec2) -> Vec<Placed> {
        let HitVolume::Hitbox { path, .. } = hit_volume else {
            let shape = hit_volume.shape(self.view.plane(), body.position(self.view), facing);
            return volume::of_shape(shape, self.view);
        };
        let hitbox = self.hitboxes.get(path).and_then(|it| it.get());
        hitbox.as_ref().map(volume::of_area).unwrap_or_default()
    }

    /// Where the muzzle at `path` is, on a `body` in `frame`. One that the rig does not turn is turned
    /// here, as a hitbox is.
    pub fn muzzle(&self, body: &Body, path: &str, frame: Frame) -> Option<DVec3> {
        let node =
            Spatial::of(body.get_node_or_null(path)?).filter(|it| it.is_3d() == body.is_3d())?;
        let art = self
            .visuals
            .iter()
            .chain(&self.part_nodes)
            .chain(&self.hurtboxes)
            .filter_map(|it| it.get());
        let mut turned = art.chain(self.hitboxes.values().filter_map(|it| Some(it.get()?.up())));
        if body.is_3d() || turned.any(|it| it == node || it.is_ancestor_of(&node.node())) {
            volume::follow_bones(node.node());
            return Some(node.position(self.view));
        }
        let own = node.position(self.view) - body.position(self.view);
        Some(frame.to_world(if self.is_drawn_reversed { own.with_x(-own.x) } else { own }))
    }

    /// The arena's markers and the fighter's own anchors. With no arena, those are measured from `home`.
    pub fn anchors(&self, home: DVec3) -> Vec<Anchor> {
        let (arena, view) = (self.arena.and_then(NodeRef::get), self.view);
        let marker =
            |it: Spatial| Anchor { name: text(&it.get_name()), position: it.position(view) };
        let markers = arena.iter().flat_map(|arena| arena.anchors()).map(marker).collect();
        let frame = arena.map(|arena| arena.place());
        let own = self.settings.anchors.iter().flat_map(|own| own.iter_shared());
        let own = own.filter_map(|(name, offset)| {
            let offset = view.of_script(&offset)? * view.scale();
            let position = frame.map_or(home + offset, |frame| frame.apply(view, offset));
            Some(Anchor { name: text(&name), position })
        });
        merge_anchors(markers, own.collect())
    }
}
