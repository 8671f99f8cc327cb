//! Finds the rig and hitboxes among a fighter's children, and sizes up it and its target.

use bosskit_core::compile::misspellings;
use bosskit_core::math::Coverage;
use bosskit_core::spec::{
    BrokenLink, FighterSpec, FormFacts, HitboxFacts, RigFacts, Scene, ScriptHooks, TargetFacts,
};
use godot::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::finder::{Finder, default_hitbox};
use super::parts::{default_visuals, parts};
use super::samples::Sampler;
use super::setup::Setup;
use super::{bodies, routes};
use crate::animation::{ClipSource, PartRig};
use crate::components::{Arena, Hurtbox, Part};
use crate::engine::convert::{sname, text};
use crate::engine::dimension::{Area, Body, Collider, Solid, Spatial, either};
use crate::engine::node_ref::{NodeRef, descendants};
use crate::engine::physics::shapes;
use crate::engine::{Placement, View, Watch, in_editor};

/// Describes the scene to the core, and notes the nodes behind it in `setup`.
pub fn read(body: &Body, fighter: &FighterSpec, setup: &mut Setup, watch: &mut Watch) -> Scene {
    let (root, settings, view) = (body.up(), &setup.settings, setup.view);
    let mut parts = parts(body);
    let part_nodes: Vec<_> = Part::among(parts.iter().cloned()).collect();
    let mut finder = Finder { root: body.clone(), parts: parts.clone(), broken: Vec::new() };
    // What a part holds is never the fighter's own rig.
    parts.retain(|node| !part_nodes.iter().any(|part| part.is_ancestor_of(node)));
    let hurtboxes = Vec::from_iter(Hurtbox::among(parts.iter().cloned()));
    let label = |node: &Gd<Node>| format_smolstr!("{}/{}", fighter.label, root.get_path_to(node));

    let visual =
        finder.follow("visual_path", &settings.visual_path, "a Node#D below it", Spatial::of);
    let visuals = visual.map_or_else(|| default_visuals(body), |visual| vec![visual]);

    let forms = finder.forms(fighter);
    let outside = |part: &&Gd<Node>| !forms.iter().any(|(_, form)| form.contains(part));
    let common: Vec<Gd<Node>> = parts.iter().filter(outside).cloned().collect();
    let expected = "an AnimationPlayer, AnimationTree or AnimatedSprite#D below it";
    let named = finder.follow("animator_path", &settings.animator_path, expected, ClipSource::of);
    let common_clips = named.or_else(|| ClipSource::best(&common, fighter));
    let form_clips = |form: &[Gd<Node>]| {
        let own: Vec<_> = form.iter().filter(|node| parts.contains(node)).cloned().collect();
        ClipSource::best(&own, fighter).or_else(|| common_clips.clone())
    };
    let sources: Vec<_> = forms.iter().map(|(_, parts)| form_clips(parts)).collect();
    let sampler = Sampler { body, fighter, view };
    let mut rig_facts = |clips: &Option<ClipSource>| {
        let clips = clips.as_ref()?;
        let facts = clips.facts(label(&clips.node()?), watch);
        Some(RigFacts { root_motion: sampler.root_motion(clips, &facts), ..facts })
    };
    let paths = fighter.hitbox_paths().chain(&settings.script_hitboxes).collect();

    let mut hitboxes = finder.hitboxes(&settings.hitbox_path, &common, paths);
    let all_sources = sources.iter().chain([&common_clips]).flatten();
    let keyed = Vec::from_iter(all_sources.map(|it| (it, it.keyed())));
    let muzzles = fighter.muzzle_paths().filter_map(|path| {
        let node = Spatial::of(finder.below(&path.as_str().into())?)?;
        let place = body.place().scale_only() * Placement::within(&body.node(), node.node());
        Some((path.clone(), sampler.own(place.origin(view))))
    });
    let muzzles = Some(muzzles.collect());
    let mut broken = std::mem::take(&mut finder.broken);
    let hitbox_facts = |hitbox: &Area| {
        let node = hitbox.node();
        let parts = Vec::from_iter(
            sampler.carriers_of(hitbox).chain(descendants(hitbox)).map(|it| it.instance_id()),
        );
        let movers = || keyed.iter().filter(|(_, keyed)| parts.iter().any(|it| keyed.moves(*it)));
        let bounds = shapes::bounds(&root, &hitbox.up(), view);
        HitboxFacts {
            name: label(&node),
            coverage: bounds.map(|bounds| Coverage::of(bounds, fighter.traits.drawn_facing_left)),
            animated: movers().next().is_some(),
            samples: movers().flat_map(|(source, _)| sampler.hitbox(source, hitbox)).collect(),
            layer: Collider::layers(&hitbox.up()),
            mask: Collider::mask(&hitbox.up()),
        }
    };

    let bodies = Vec::from_iter(forms.iter().map(|(_, parts)| bodies::of_form(body, &parts[0])));
    let form_facts =
        forms.iter().zip(&sources).zip(&bodies).map(|(((path, parts), clips), own)| {
            let body = bodies::extent(body, own.iter().map(|(_, shape)| shape.clone()), view);
            let hitbox = default_hitbox(parts).as_ref().map(hitbox_facts);
            (path.clone(), FormFacts { rig: rig_facts(clips), body, hitbox })
        });
    let form_facts = form_facts.collect();
    let arena =
        arena(body, view, &settings.arena_path, setup.arena.and_then(NodeRef::get), &mut broken);
    let markers = arena.iter().flat_map(|it| it.anchors()).map(|it| text(&it.get_name()));
    let anchors = markers
        .chain(settings.anchors.iter().flat_map(|it| it.keys_shared()).map(|name| text(&name)))
        .collect();
    let group = Some(&settings.target_group).filter(|_| settings.target_path.is_empty());
    let misspelt = group.and_then(|group| misspelt_group(body, group));
    let mut scene = Scene {
        forms: form_facts,
        // A fighter's own scene, open in the editor, has no level around it.
        anchors: (arena.is_some() || (body.is_inside_tree() && !in_editor())).then_some(anchors),
        plane: view.plane(),
        body: bodies::extent(body, bodies::shared(body, &bodies).into_iter(), view),
        missing_routes: Vec::new(),
        collides_with_its_kind: setup.collision.layers & setup.collision.mask != 0,
        is_tilted: view.plane().has_height()
            && either!(body, it => view.to_core(it.get_up_direction())).normalize_or_zero().y
                < 0.999,
        misspelt_group: misspelt.map(|found| [text(&settings.target_group), found]),
        rig: rig_facts(&common_clips),
        hitboxes: hitboxes.iter().map(|(path, it)| (path.clone(), hitbox_facts(it))).collect(),
        muzzles,
        hit_mask: settings.hit_mask,
        passive: settings.passive,
        hooks: ScriptHooks {
            choose_target: body.has_method("_choose_target"),
            choose_attack: body.has_method("_choose_attack"),
            steer: body.has_method("_steer"),
        },
        hurtbox_conditions: hurtboxes
            .iter()
            .map(|it| [label(&it.node()), it.only_if()])
            .filter(|it| !it[1].is_empty())
            .collect(),
        hurtbox_meters: hurtboxes
            .iter()
            .map(|it| [label(&it.node()), it.meter()])
            .filter(|it| !it[1].is_empty())
            .collect(),
        broken_links: broken,
    };

    let shown = forms.iter().position(|(path, _)| *path == setup.form);
    (setup.routes, scene.missing_routes) = routes::read(body, fighter, view, watch);
    setup.form_shapes = bodies.iter().flatten().map(|(node, _)| node.to_ref()).collect();
    let own_shapes = shown.iter().flat_map(|index| &bodies[*index]);
    setup.body_shapes = own_shapes.map(|(node, shape)| (node.to_ref(), shape.clone())).collect();
    let hitbox_facts =
        scene.hitboxes.values().chain(scene.forms.values().flat_map(|it| &it.hitbox));
    setup.hitbox_clips = hitbox_facts.flat_map(|it| it.samples.keys().cloned()).collect();
    let clips = shown.map_or(common_clips.clone(), |index| sources[index].clone());
    hitboxes.extend(
        shown.and_then(|index| Some((SmolStr::default(), default_hitbox(&forms[index].1)?))),
    );
    let roots = forms
        .iter()
        .filter_map(|(path, parts)| Some((Spatial::of(parts[0].clone())?, *path == setup.form)));
    setup.forms = roots.map(|(form, is_shown)| (form.to_ref(), is_shown)).collect();
    setup.arena = arena.as_ref().map(Arena::to_ref);
    setup.hitboxes = hitboxes.into_iter().map(|(path, hitbox)| (path, hitbox.to_ref())).collect();
    setup.visuals = visuals.iter().map(Spatial::to_ref).collect();
    setup.is_drawn_reversed = fighter.traits.drawn_facing_left;
    setup.knows_of_misspelt_group = scene.misspelt_group.is_some();
    setup.weapon_groups = hurtboxes.iter().map(|it| it.weapon_group()).collect();
    let hiding = hurtboxes.iter().filter(|it| it.hides_when_closed());
    setup.hiding_hurtboxes = hiding.map(|it| (it.up().to_ref(), it.only_if())).collect();
    let loose = hurtboxes
        .iter()
        .filter(|hurtbox| !visuals.iter().any(|visual| visual.is_ancestor_of(&hurtbox.node())));
    setup.hurtboxes = loose.map(|hurtbox| hurtbox.up().to_ref()).collect();
    let animated = part_nodes.iter().filter(|part| part.is_animated());
    let rigs = animated.filter_map(|part| ClipSource::among(&descendants(part)));
    setup.part_rigs =
        rigs.filter_map(|rig| Some(PartRig::of(rig, clips.as_ref()?, watch))).collect();
    setup.part_nodes = part_nodes.iter().map(|part| part.up().to_ref()).collect();
    let turned = setup.visuals.iter().chain(&setup.hurtboxes).chain(&setup.part_nodes);
    let hitboxes = setup.hitboxes.values().filter_map(|it| Some(it.get()?.node()));
    let turned = Vec::from_iter(turned.filter_map(|it| Some(it.get()?.node())).chain(hitboxes));
    setup.is_on_a_canvas_layer =
        body.as_2d().is_some_and(|it| it.get_canvas_layer_node().is_some());
    setup.has_notification_handler = [sname!("_notification"), sname!("_Notification")]
        .into_iter()
        .any(|it| body.has_method(it));
    let own = keyed.iter().find(|(source, _)| Some(*source) == clips.as_ref());
    setup.clips_key_look_properties = own.is_some_and(|(_, it)| it.has_look_properties(&turned));
    setup.clips = clips;
    let agent_class = format!("NavigationAgent{}", view.plane().suffix());
    let agent = body.get_children().iter_shared().find(|it| it.is_class(&agent_class));
    setup.agent = agent.as_ref().map(NodeRef::new);

    scene
}

/// A group with members that is spelt almost as `wanted` is, if that has none.
pub fn misspelt_group(body: &Body, wanted: &StringName) -> Option<SmolStr> {
    let tree = (body.is_inside_tree() && !wanted.is_empty()).then(|| body.get_tree())?;
    let has_members = |group: &str| tree.get_node_count_in_group(group) > 0;
    let wanted = Some(wanted.to_string()).filter(|it| !has_members(it))?;
    misspellings(&wanted).find(|it| has_members(it)).map(SmolStr::from)
}

/// A path that leads out of a scene that is not in a level yet is no mistake.
fn arena(
    body: &Body,
    view: View,
    path: &NodePath,
    before: Option<Arena>,
    broken: &mut Vec<BrokenLink>,
) -> Option<Arena> {
    let arena = Arena::around(body, view, path, before);
    if arena.is_none() && !path.is_empty() && body.is_inside_tree() {
        let expected = if view.is_3d() { "a BosskitArena3D" } else { "a BosskitArena" }.into();
        broken.push(BrokenLink { field: "arena_path", path: text(path), expected });
    }
    arena
}

pub fn target_facts(body: &Body, target: &Spatial, view: View) -> TargetFacts {
    let blocks = |other: Solid| Collider::layers(&other.up()) & body.mask() != 0;
    TargetFacts {
        name: text(&target.get_name()),
        extent: shapes::extent(target, view),
        layers: shapes::hittable_parts(target).fold(0, |layers, part| layers | part.layers()),
        solid: Solid::of(target.node()).is_some_and(blocks),
    }
}
