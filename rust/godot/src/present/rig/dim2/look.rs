//! Facing and telegraph, laid over the authored transforms and colours of visuals and hitboxes.

use bosskit_core::spec::Tint;
use godot::classes::{CanvasGroup, CanvasItem};
use godot::prelude::*;

use super::turned::{Turn, Turned, Vigilance};
use crate::animation::Writer;
use crate::engine::convert::{color, tint};
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::{NodeRef, descendants, only};
use crate::present::rig::Appearance;
use crate::present::rig::layer::{Layer, MEMORY};
use crate::scan::Setup;

#[derive(Default)]
pub struct Look {
    shown: Appearance,
    /// Showings for which to keep an eye on a script, whose tween may outlast a telegraph.
    watchful: usize,
    /// Whether any visual or hurtbox is off its authored place or scale, and so has to be watched.
    is_laid: bool,
    mirror_visuals: bool,
    visuals: Vec<Turned>,
    hurtboxes: Vec<Turned>,
    /// Each with whether a visual holds it, and so mirrors it too.
    hitboxes: Vec<(Turned, bool)>,
    /// The same for parts.
    extras: Vec<(Turned, bool)>,
    /// `self_modulate` carries the tint, which leaves `modulate` to the game's own hit flashes.
    tinted: Vec<(Gd<CanvasItem>, Layer<4>)>,
}

impl Look {
    /// Moves on to the nodes of `stage`, keeping what it has learnt of those that stay. They have
    /// to be as authored.
    pub fn refit(&mut self, root: &Gd<Node>, setup: &Setup) {
        let visuals: Vec<Gd<Node2D>> = setup.visuals.iter().filter_map(as_2d).collect();
        let extras: Vec<_> = setup.extras.iter().filter_map(as_2d).collect();
        let mut hitboxes: Vec<Gd<Node2D>> = Vec::new();
        for hitbox in setup
            .hitboxes
            .values()
            .filter_map(|hitbox| Some(hitbox.get()?.as_2d()?.clone().upcast()))
        {
            if !hitboxes.contains(&hitbox) {
                hitboxes.push(hitbox);
            }
        }
        let held = |hitbox: &Gd<Node2D>| visuals.iter().any(|visual| visual.is_ancestor_of(hitbox));
        let drawn = visuals.iter().chain(extras.iter().filter(|it| !held(it))).flat_map(|visual| {
            // A group's own colour already reaches everything in it.
            let is_group = visual.clone().try_cast::<CanvasGroup>().is_ok();
            let parts = if is_group { Vec::new() } else { descendants(visual) };
            only::<CanvasItem>(parts).chain([visual.clone().upcast()])
        });
        let mut old = std::mem::take(self);
        old.visuals.extend(old.extras.drain(..).map(|(turned, _)| turned));
        let mut turned = |node: &Gd<Node2D>| {
            let is_same = |it: &mut Turned| it.node.instance_id_unchecked() == node.instance_id();
            let kept = old.visuals.extract_if(.., is_same).next();
            kept.map_or_else(|| Turned::new(root, node), |kept| kept.refitted(root))
        };
        self.visuals = visuals.iter().map(|it| turned(it).art()).collect();
        self.hurtboxes =
            setup.hurtboxes.iter().filter_map(|it| Some(turned(&as_2d(it)?))).collect();
        self.hitboxes = hitboxes.iter().map(|it| (turned(it).aimed(), held(it))).collect();
        self.extras = extras.iter().map(|it| (turned(it).aimed().art(), held(it))).collect();
        let tinted = |item: Gd<CanvasItem>| {
            let is_same =
                |it: &mut (Gd<CanvasItem>, _)| it.0.instance_id_unchecked() == item.instance_id();
            let kept = old.tinted.extract_if(.., is_same).next();
            kept.unwrap_or_else(|| (item.clone(), Layer::over(self_color(&item))))
        };
        self.tinted = drawn.map(tinted).collect();
        (self.watchful, self.mirror_visuals) = (old.watchful, setup.settings.mirror_visuals);
    }

    /// Whether it has any hitbox or part to aim.
    pub fn aims(&self) -> bool {
        !self.hitboxes.is_empty() || !self.extras.is_empty()
    }

    pub fn shown(&self) -> Appearance {
        self.shown
    }

    /// Shows `appearance`, and prepares for clips to write to the nodes. These stay turned, because
    /// the game's method keys and signal handlers run meanwhile, and may ask where a muzzle is.
    pub fn yield_to_clips(&mut self, appearance: Appearance) {
        self.watchful = self.watchful.max(2);
        self.show(appearance, Writer::Script);
        let hitboxes = self.hitboxes.iter_mut().chain(&mut self.extras).map(|(turned, _)| turned);
        let turned = self.visuals.iter_mut().chain(&mut self.hurtboxes).chain(hitboxes);
        turned.for_each(Turned::yield_to_clips);
        self.recolor(|layer, _| layer.nudge());
    }

    /// Takes in what `writer` has changed, and shows `appearance` over it.
    pub fn show(&mut self, appearance: Appearance, writer: Writer) {
        let before = std::mem::replace(&mut self.shown, appearance);
        let Appearance { mirrored, aim, lift, squash, tint, striking, .. } = appearance;
        let lift = -lift;
        self.watchful = self.watchful.saturating_sub(1);
        let is_written_to = writer == Writer::Clip || self.watchful > 0;
        if appearance == before && !is_written_to && !self.is_laid && !striking && tint == Tint::ONE
        {
            return;
        }
        let vigilance = if is_written_to { Vigilance::Thorough } else { Vigilance::Usual };
        let side = Turn { mirrored: mirrored && self.mirror_visuals, ..Turn::default() };
        let mut changed = false;
        for visual in &mut self.visuals {
            changed |= visual.show(Turn { lift, ..side }, squash, writer, vigilance);
        }
        for hurtbox in &mut self.hurtboxes {
            hurtbox.show(side, Vector2::ONE, writer, vigilance);
        }
        let vigilance =
            if is_written_to || striking { Vigilance::Thorough } else { Vigilance::Lax };
        let hitboxes = self.hitboxes.iter_mut().map(|it| (it, 0.0));
        for ((aimed, held), rise) in hitboxes.chain(self.extras.iter_mut().map(|it| (it, lift))) {
            let turn = Turn {
                mirrored: mirrored && !(*held && side.mirrored),
                aim,
                lift: if *held { -lift } else { 0.0 },
                rise,
            };
            aimed.show(turn, Vector2::ONE, writer, vigilance);
        }
        // Interpolated, art that is off the origin would be seen to slide to its other side.
        if mirrored != before.mirrored {
            let art = self.visuals.iter().chain(self.extras.iter().map(|(turned, _)| turned));
            let nodes = art.map(|it| &it.node).filter(|it| it.is_instance_valid()).cloned();
            nodes.for_each(|mut node| node.reset_physics_interpolation());
        }
        if tint != Tint::ONE || before.tint != Tint::ONE || is_written_to {
            self.recolor(|layer, item| {
                changed |= layer.absorb(self_color(item), writer, |color| color);
                layer.lay(tint.into(), |color| color)
            });
        }
        self.is_laid = self.visuals.iter().chain(&self.hurtboxes).any(Turned::is_laid);
        if changed && writer == Writer::Script {
            self.watchful = MEMORY;
        }
    }

    fn recolor(&mut self, mut change: impl FnMut(&mut Layer<4>, &CanvasItem) -> Option<[f32; 4]>) {
        for (item, layer) in self.tinted.iter_mut().filter(|(item, _)| item.is_instance_valid()) {
            if let Some(changed) = change(layer, item) {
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
