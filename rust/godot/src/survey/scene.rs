//! Finds the rig and hitboxes among a fighter's children, and sizes up it and its target.

use std::collections::{BTreeSet, HashSet};

use bosskit_core::authored::{FighterSpec, HitShape};
use bosskit_core::scene::{BrokenLink, FormFacts, HitboxFacts, Scene, TargetFacts};
use godot::classes::{
    AnimatedSprite2D, Area2D, CanvasGroup, CanvasItem, CharacterBody2D, PhysicsBody2D, Polygon2D,
    Skeleton2D, Sprite2D,
};
use godot::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::{Stage, Watch};
use crate::in_editor;
use crate::node_ref::{NodeRef, descendants, lineage, only};
use crate::nodes::{BosskitArena, BosskitHurtbox};
use crate::physics::{View, shapes};
use crate::properties::text;
use crate::rig::ClipSource;

/// Describes the scene to the core, and notes the nodes behind it in `stage`.
pub fn read(
    body: &Gd<CharacterBody2D>,
    fighter: &FighterSpec,
    target: Option<&Gd<Node2D>>,
    stage: &mut Stage,
    watch: &mut Watch,
) -> Scene {
    let (root, settings, view) = (body.clone().upcast::<Node2D>(), &stage.settings, stage.view);
    let mut finder = Finder { root: root.clone().upcast(), parts: parts(body), broken: Vec::new() };
    let label = |node: &Gd<Node>| format_smolstr!("{}/{}", fighter.label, root.get_path_to(node));

    let visual = finder.follow("visual_path", &settings.visual_path, "a Node2D below it", cast);
    let visuals = visual.map_or_else(|| default_visuals(body), |visual| vec![visual]);

    let forms = finder.forms(fighter);
    let outside = |part: &&Gd<Node>| !forms.iter().any(|(_, form)| form.contains(part));
    let common: Vec<Gd<Node>> = finder.parts.iter().filter(outside).cloned().collect();
    let expected = "an AnimationPlayer, AnimationTree or AnimatedSprite2D below it";
    let named = finder.follow("animator_path", &settings.animator_path, expected, ClipSource::of);
    let common_clips = named.or_else(|| ClipSource::best(&common, fighter));
    let form_clips =
        |parts: &[Gd<Node>]| ClipSource::best(parts, fighter).or_else(|| common_clips.clone());
    let sources: Vec<_> = forms.iter().map(|(_, parts)| form_clips(parts)).collect();
    let mut rig_facts = |clips: &Option<ClipSource>| {
        clips.as_ref().and_then(|clips| Some(clips.facts(label(&clips.node()?), watch)))
    };

    let mut hitboxes = finder.hitboxes(&settings.hitbox_path, &common, fighter);
    let all_sources = sources.iter().chain([&common_clips]).flatten();
    let moved: HashSet<_> = all_sources.flat_map(ClipSource::moved_nodes).collect();
    let mut broken = std::mem::take(&mut finder.broken);
    let hitbox_facts = |hitbox: &Gd<Area2D>| {
        let node = hitbox.clone().upcast::<Node>();
        let above = lineage(node.clone()).take_while(|above| *above != finder.root);
        let bounds = shapes::bounds(&root, &hitbox.clone().upcast());
        HitboxFacts {
            name: label(&node),
            coverage: bounds.map(|bounds| view.coverage(bounds, fighter.traits.drawn_facing_left)),
            animated: above
                .chain(descendants(hitbox))
                .any(|part| moved.contains(&part.instance_id())),
            layer: hitbox.get_collision_layer(),
            mask: hitbox.get_collision_mask(),
        }
    };

    let form_facts = forms.iter().zip(&sources).map(|((path, parts), clips)| {
        (
            path.clone(),
            FormFacts {
                rig: rig_facts(clips),
                hitbox: default_hitbox(parts).as_ref().map(hitbox_facts),
            },
        )
    });
    let form_facts = form_facts.collect();
    let arena = arena(body, &settings.arena_path, stage.arena.and_then(NodeRef::get), &mut broken);
    let markers = arena.iter().flat_map(|it| it.bind().anchors()).map(|it| it.get_name());
    let anchors = markers.chain(settings.anchors.keys_shared()).map(|name| text(&name)).collect();
    let scene = Scene {
        forms: form_facts,
        // A fighter's own scene, open in the editor, has no level around it.
        anchors: (arena.is_some() || (body.is_inside_tree() && !in_editor())).then_some(anchors),
        plane: view.plane(),
        body: shapes::bounds(&root, &body.clone().upcast()).map(|bounds| view.extent(bounds)),
        rig: rig_facts(&common_clips),
        hitboxes: hitboxes
            .iter()
            .map(|(path, hitbox)| (path.clone(), hitbox_facts(hitbox)))
            .collect(),
        hit_mask: settings.hit_mask,
        passive: settings.passive,
        target: target.map(|target| target_facts(body, target, view)),
        broken_links: broken,
    };
    stage.target_extent = scene.target.as_ref().map(|target| target.extent).unwrap_or_default();
    let shown = forms.iter().position(|(path, _)| *path == stage.form);
    let clips = shown.map_or(common_clips.clone(), |index| sources[index].clone());
    hitboxes.extend(
        shown.and_then(|index| Some((SmolStr::default(), default_hitbox(&forms[index].1)?))),
    );
    let roots = forms
        .iter()
        .filter_map(|(path, parts)| Some((cast(parts[0].clone())?, *path == stage.form)));
    stage.forms = roots.map(|(form, is_shown)| (NodeRef::new(&form), is_shown)).collect();
    stage.arena = arena.as_ref().map(NodeRef::new);
    stage.hitboxes =
        hitboxes.into_iter().map(|(path, hitbox)| (path, NodeRef::new(&hitbox))).collect();
    stage.visuals = visuals.iter().map(NodeRef::new).collect();
    let loose = only::<BosskitHurtbox>(finder.parts)
        .filter(|hurtbox| !visuals.iter().any(|visual| visual.is_ancestor_of(hurtbox)));
    stage.hurtboxes = loose.map(|hurtbox| NodeRef::new(&hurtbox.upcast())).collect();
    stage.clips_key_the_look = clips.as_ref().is_some_and(ClipSource::keys_the_look);
    stage.clips = clips;
    let agent = body.get_children().iter_shared().find(|it| it.is_class("NavigationAgent2D"));
    stage.agent = agent.as_ref().filter(|_| view == View::TopDown).map(NodeRef::new);
    let is_stopped =
        |other: Gd<PhysicsBody2D>| other.get_collision_mask() & stage.settings.layers != 0;
    stage.target_is_solid = scene.target.as_ref().is_some_and(|it| it.solid)
        || target.is_some_and(|target| target.clone().try_cast().is_ok_and(is_stopped));
    stage.target = target.map(NodeRef::new);
    scene
}

/// Looks up nodes below the fighter, and remembers the references that lead nowhere.
struct Finder {
    root: Gd<Node>,
    parts: Vec<Gd<Node>>,
    broken: Vec<BrokenLink>,
}

impl Finder {
    fn below(&self, path: &NodePath) -> Option<Gd<Node>> {
        // Outside the tree, the engine reports an absolute path as an error.
        let reachable = !path.is_absolute() || self.root.is_inside_tree();
        let node = reachable.then(|| self.root.get_node_or_null(path))??;
        self.root.is_ancestor_of(&node).then_some(node)
    }

    fn follow<T>(
        &mut self,
        field: &'static str,
        path: &NodePath,
        expected: &'static str,
        accept: impl FnOnce(Gd<Node>) -> Option<T>,
    ) -> Option<T> {
        let found = self.below(path).and_then(accept);
        if found.is_none() && !path.is_empty() {
            self.broken.push(BrokenLink { field, path: text(path), expected });
        }
        found
    }

    /// Each form that a phase names, with its parts: its root, and then all below that.
    fn forms(&self, fighter: &FighterSpec) -> Vec<(SmolStr, Vec<Gd<Node>>)> {
        let paths: BTreeSet<_> =
            fighter.phases.iter().flatten().map(|phase| &phase.form_path).collect();
        let with_parts = |path: &SmolStr| {
            let form = cast::<Node2D>(self.below(&path.as_str().into())?)?.upcast::<Node>();
            let below = self.parts.iter().filter(|part| form.is_ancestor_of(*part));
            Some((path.clone(), std::iter::once(&form).chain(below).cloned().collect()))
        };
        paths.into_iter().filter_map(with_parts).collect()
    }

    /// The default hitbox of `parts`, under the empty path, and each one that an attack names.
    fn hitboxes(
        &mut self,
        default: &NodePath,
        parts: &[Gd<Node>],
        fighter: &FighterSpec,
    ) -> Vec<(SmolStr, Gd<Area2D>)> {
        let default = self
            .follow("hitbox_path", default, "an Area2D below it", cast)
            .or_else(|| default_hitbox(parts));
        let users = fighter.attacks.iter().filter(|attack| attack.hit_shape == HitShape::Hitbox);
        let named = users.filter_map(|attack| {
            let hitbox = cast(self.below(&attack.hitbox_path.as_str().into())?)?;
            Some((attack.hitbox_path.clone(), hitbox))
        });
        default.map(|hitbox| (SmolStr::default(), hitbox)).into_iter().chain(named).collect()
    }
}

fn default_hitbox(parts: &[Gd<Node>]) -> Option<Gd<Area2D>> {
    only::<Area2D>(parts.iter().cloned()).find(|area| area.get_name() == "Hitbox")
}

/// A path that leads out of a scene that is not in a level yet is no mistake.
fn arena(
    body: &Gd<CharacterBody2D>,
    path: &NodePath,
    before: Option<Gd<BosskitArena>>,
    broken: &mut Vec<BrokenLink>,
) -> Option<Gd<BosskitArena>> {
    let arena = BosskitArena::of(&body.clone().upcast(), path, before);
    if arena.is_none() && !path.is_empty() && body.is_inside_tree() {
        broken.push(BrokenLink {
            field: "arena_path",
            path: text(path),
            expected: "a BosskitArena",
        });
    }
    arena
}

fn cast<T: Inherits<Node>>(node: Gd<Node>) -> Option<Gd<T>> {
    node.try_cast().ok()
}

/// What is below the fighter, without the minions or projectiles that it may hold.
pub fn parts(body: &Gd<CharacterBody2D>) -> Vec<Gd<Node>> {
    let moves_by_itself = |item: Gd<CanvasItem>| {
        item.is_set_as_top_level()
            || item.get_parent().and_then(cast::<CanvasItem>).is_none()
            || item.try_cast::<PhysicsBody2D>().is_ok()
    };
    let root = body.clone().upcast();
    let is_own = |node: &Gd<Node>| {
        !only(lineage(node.clone()).take_while(|above| *above != root)).any(moves_by_itself)
    };
    descendants(body).into_iter().filter(is_own).collect()
}

/// The children that are drawings, or plain pivots that hold some.
fn default_visuals(body: &Node) -> Vec<Gd<Node2D>> {
    let is_drawing = |node: &Gd<Node>| {
        cast::<Sprite2D>(node.clone()).is_some()
            || cast::<AnimatedSprite2D>(node.clone()).is_some()
            || cast::<Polygon2D>(node.clone()).is_some()
    };
    let is_pivot = |node: &Gd<Node>| {
        node.get_class() == "Node2D"
            || cast::<Skeleton2D>(node.clone()).is_some()
            || cast::<CanvasGroup>(node.clone()).is_some()
    };
    let children = body.get_children();
    let drawn = children.iter_shared().filter(|child| {
        is_drawing(child) || (is_pivot(child) && descendants(child).iter().any(is_drawing))
    });
    only::<Node2D>(drawn).filter(|visual| !visual.is_set_as_top_level()).collect()
}

fn target_facts(body: &CharacterBody2D, target: &Gd<Node2D>, view: View) -> TargetFacts {
    let blocks =
        |other: Gd<PhysicsBody2D>| other.get_collision_layer() & body.get_collision_mask() != 0;
    TargetFacts {
        name: text(&target.get_name()),
        extent: shapes::outline(target).map(|bounds| view.extent(bounds)).unwrap_or_default(),
        layers: shapes::hittable_parts(target)
            .fold(0, |layers, part| layers | part.get_collision_layer()),
        solid: target.clone().try_cast().is_ok_and(blocks),
    }
}
