//! Applies facing and the telegraph on top of the authored transforms and colours of a 2D rig.

use bosskit_core::spec::Tint;
use godot::classes::{CanvasGroup, CanvasItem};
use godot::prelude::*;
use indexmap::IndexSet;

use super::facing_node::{FacingNode, ReadPolicy, Turn};
use crate::animation::Writer;
use crate::engine::convert::{color, tint};
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::{NodeRef, descendants, only};
use crate::present::visuals::property_override::{HISTORY_TICKS, PropertyOverride};
use crate::present::visuals::{Appearance, Look};
use crate::scan::Setup;

#[derive(Default)]
pub struct Look2D {
    shown: Appearance,
    /// How many more updates check for writes by a script, whose tween may outlast a telegraph.
    watch_updates: usize,
    /// Whether any visual or hurtbox is away from its authored transform, and so must be watched.
    is_overridden: bool,
    mirror_visuals: bool,
    visuals: Vec<FacingNode>,
    hurtboxes: Vec<FacingNode>,
    /// Each with whether it is below a visual, which already mirrors it.
    hitboxes: Vec<(FacingNode, bool)>,
    /// The fighter's parts, each with the same flag.
    part_nodes: Vec<(FacingNode, bool)>,
    /// `self_modulate` carries the tint, which leaves `modulate` to the game's own hit flashes.
    tinted: Vec<(Gd<CanvasItem>, PropertyOverride<4>)>,
}

impl Look for Look2D {
    /// Keeps the state of the nodes that stay.
    fn track_nodes(&mut self, root: &Gd<Node>, setup: &Setup) {
        let visuals: Vec<Gd<Node2D>> = setup.visuals.iter().filter_map(as_2d).collect();
        let part_nodes: Vec<_> = setup.part_nodes.iter().filter_map(as_2d).collect();
        let hitboxes =
            setup.hitboxes.values().filter_map(|it| Some(it.get()?.as_2d()?.clone().upcast()));
        let hitboxes: IndexSet<Gd<Node2D>> = hitboxes.collect();
        let in_visual =
            |hitbox: &Gd<Node2D>| visuals.iter().any(|visual| visual.is_ancestor_of(hitbox));
        let drawn = visuals.iter().chain(part_nodes.iter().filter(|it| !in_visual(it))).flat_map(
            |visual| {
                // A group's own colour already reaches everything in it.
                let is_group = visual.clone().try_cast::<CanvasGroup>().is_ok();
                let parts = if is_group { Vec::new() } else { descendants(visual) };
                only::<CanvasItem>(parts).chain([visual.clone().upcast()])
            },
        );
        let mut old = std::mem::take(self);
        old.visuals.extend(old.part_nodes.drain(..).map(|(turned, _)| turned));
        let mut turned = |node: &Gd<Node2D>| {
            let is_same =
                |it: &mut FacingNode| it.node.instance_id_unchecked() == node.instance_id();
            let kept = old.visuals.extract_if(.., is_same).next();
            kept.map_or_else(|| FacingNode::new(root, node), |kept| kept.refitted(root))
        };
        self.visuals = visuals.iter().map(|it| turned(it).art()).collect();
        self.hurtboxes =
            setup.hurtboxes.iter().filter_map(|it| Some(turned(&as_2d(it)?))).collect();
        self.hitboxes = hitboxes.iter().map(|it| (turned(it).aimed(), in_visual(it))).collect();
        self.part_nodes =
            part_nodes.iter().map(|it| (turned(it).aimed().art(), in_visual(it))).collect();
        let tinted = |item: Gd<CanvasItem>| {
            let is_same =
                |it: &mut (Gd<CanvasItem>, _)| it.0.instance_id_unchecked() == item.instance_id();
            let kept = old.tinted.extract_if(.., is_same).next();
            kept.unwrap_or_else(|| (item.clone(), PropertyOverride::over(self_color(&item))))
        };
        self.tinted = drawn.map(tinted).collect();
        (self.watch_updates, self.mirror_visuals) =
            (old.watch_updates, setup.settings.mirror_visuals);
    }

    fn has_aimed_nodes(&self) -> bool {
        !self.hitboxes.is_empty() || !self.part_nodes.is_empty()
    }

    fn set_muted(&mut self, is_muted: bool) {
        self.art().filter_map(FacingNode::guard).for_each(|it| it.set_muted(is_muted));
    }

    fn has_missed_a_write(&self) -> bool {
        self.art().any(FacingNode::has_missed_a_write)
    }

    fn shown(&self) -> Appearance {
        self.shown
    }

    /// The nodes stay mirrored, because method tracks and signal handlers may read a muzzle's
    /// position during a clip.
    fn prepare_for_clips(&mut self, appearance: Appearance) {
        self.watch_updates = self.watch_updates.max(2);
        self.show(appearance, Writer::Script);
        let hitboxes =
            self.hitboxes.iter_mut().chain(&mut self.part_nodes).map(|(turned, _)| turned);
        let turned = self.visuals.iter_mut().chain(&mut self.hurtboxes).chain(hitboxes);
        turned.for_each(FacingNode::prepare_for_clips);
        self.recolor(|property, _| property.nudge());
    }

    fn show(&mut self, appearance: Appearance, writer: Writer) {
        let before = std::mem::replace(&mut self.shown, appearance);
        let Appearance { mirrored, aim, altitude, squash, tint, striking, .. } = appearance;
        let offset_y = -altitude;
        self.watch_updates = self.watch_updates.saturating_sub(1);
        let is_written_to = writer == Writer::Clip || self.watch_updates > 0;
        if appearance == before
            && !is_written_to
            && !self.is_overridden
            && !striking
            && tint == Tint::ONE
        {
            return;
        }
        let policy = if is_written_to { ReadPolicy::Always } else { ReadPolicy::WhileOverridden };
        let side = Turn { mirrored: mirrored && self.mirror_visuals, ..Turn::default() };
        let art = Turn { mirrored: appearance.art_mirrored && self.mirror_visuals, ..side };
        let mut changed = false;
        for visual in &mut self.visuals {
            changed |= visual.show(Turn { y_before: offset_y, ..art }, squash, writer, policy);
        }
        for hurtbox in &mut self.hurtboxes {
            hurtbox.show(side, Vector2::ONE, writer, policy);
        }
        let policy =
            if is_written_to || striking { ReadPolicy::Always } else { ReadPolicy::BeforeChange };
        let hitboxes = self.hitboxes.iter_mut().map(|it| (it, 0.0));
        for ((aimed, in_visual), y_after) in
            hitboxes.chain(self.part_nodes.iter_mut().map(|it| (it, offset_y)))
        {
            let turn = Turn {
                mirrored: mirrored != (*in_visual && art.mirrored),
                aim,
                y_before: if *in_visual { -offset_y } else { 0.0 },
                y_after,
            };
            aimed.show(turn, Vector2::ONE, writer, policy);
        }
        // With physics interpolation, off-centre art would visibly slide to its other side.
        if (mirrored, appearance.art_mirrored) != (before.mirrored, before.art_mirrored) {
            let nodes = self.art().map(|it| &it.node).filter(|it| it.is_instance_valid()).cloned();
            nodes.for_each(|mut node| node.reset_physics_interpolation());
        }
        if tint != Tint::ONE || before.tint != Tint::ONE || is_written_to {
            self.recolor(|property, item| {
                changed |= property.absorb(self_color(item), writer, |color| color);
                property.apply(tint.into(), |color| color)
            });
        }
        self.is_overridden =
            self.visuals.iter().chain(&self.hurtboxes).any(FacingNode::is_overridden);
        if changed && writer == Writer::Script {
            self.watch_updates = HISTORY_TICKS;
        }
    }
}

impl Look2D {
    fn art(&self) -> impl Iterator<Item = &FacingNode> {
        self.visuals.iter().chain(self.part_nodes.iter().map(|(turned, _)| turned))
    }

    fn recolor(
        &mut self,
        mut change: impl FnMut(&mut PropertyOverride<4>, &CanvasItem) -> Option<[f32; 4]>,
    ) {
        for (item, property) in self.tinted.iter_mut().filter(|(item, _)| item.is_instance_valid())
        {
            if let Some(changed) = change(property, item) {
                item.set_self_modulate(color(changed.into()));
            }
        }
    }
}

fn self_color(item: &CanvasItem) -> [f32; 4] {
    tint(item.get_self_modulate()).into()
}

fn as_2d(node: &NodeRef<Spatial>) -> Option<Gd<Node2D>> {
    node.get()?.as_2d().cloned()
}
