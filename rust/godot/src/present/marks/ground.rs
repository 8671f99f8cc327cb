//! Finds where 2D floor marks go in the drawing order: above the ground, below every character.

use std::cell::Cell;

use godot::classes::{
    Area2D, CanvasItem, CanvasLayer, CharacterBody2D, ColorRect, Control, Engine, NinePatchRect,
    Polygon2D, RigidBody2D, Sprite2D, TextureRect, TileMapLayer, Viewport,
};
use godot::prelude::*;

use crate::engine::node_ref::{NodeRef, is, only, self_and_ancestors};

/// The classes that count as ground whatever their size, because they have no size to query.
const GROUND_CLASSES: [&str; 5] =
    ["TileMapLayer", "TileMap", "MeshInstance2D", "MultiMeshInstance2D", "Line2D"];
/// A y-sorted picture is a prop unless it spans this share of the viewport's shorter side.
const MIN_SPAN: real = 0.5;
/// More siblings than this share one search, whose result is kept for this many physics frames.
const CROWD_SIZE: i32 = 64;
const SHARED_FRAMES: u64 = 60;

#[derive(Clone, Copy, PartialEq)]
pub struct Ground {
    pub order: Order,
    /// The absolute z index.
    pub z: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// After this item and all its children.
    After(NodeRef<CanvasItem>),
    /// After this item, and before its children.
    Within(NodeRef<CanvasItem>),
    /// Before everything on the canvas.
    First,
    /// Just before the fighter.
    Behind,
}

/// What a shared search depends on: the parent and the z index of the fighter, and of its target.
type SearchKey = [Option<(InstanceId, i32)>; 2];

thread_local! {
    static SHARED: Cell<Option<(SearchKey, u64, Ground)>> = const { Cell::new(None) };
}

impl Ground {
    /// The fighter must be in the tree.
    pub fn under(fighter: &Gd<Node2D>, target: Option<Gd<Node2D>>) -> Self {
        let target =
            target.filter(|it| it.is_inside_tree() && it.get_canvas() == fighter.get_canvas());
        if fighter.get_parent().is_none_or(|it| it.get_child_count() <= CROWD_SIZE) {
            return Self::find(fighter, target);
        }
        let key = [Some(fighter), target.as_ref()]
            .map(|it| Some((it?.get_parent()?.instance_id(), z_of(it?.clone().upcast()))));
        let now = Engine::singleton().get_physics_frames();
        let known = SHARED.get().filter(|(cached_key, then, ground)| {
            *cached_key == key && now < then + SHARED_FRAMES && ground.is_valid()
        });
        known.map(|(.., ground)| ground).unwrap_or_else(|| {
            let ground = Self::find(fighter, target);
            SHARED.set(Some((key, now, ground)));
            ground
        })
    }

    pub fn host(&self) -> Option<Gd<CanvasItem>> {
        match self.order {
            Order::After(host) | Order::Within(host) => host.get(),
            Order::First | Order::Behind => None,
        }
    }

    /// Whether the ground's node still exists and is visible.
    pub fn is_valid(&self) -> bool {
        matches!(self.order, Order::First | Order::Behind)
            || self.host().is_some_and(|host| host.is_visible_in_tree())
    }

    fn find(fighter: &Gd<Node2D>, target: Option<Gd<Node2D>>) -> Self {
        let rank = |it: &Gd<Node2D>| z_of(it.clone().upcast());
        let is_drawn_first = |it: &Gd<Node2D>| {
            rank(it) < rank(fighter) || (rank(it) == rank(fighter) && fighter.is_greater_than(it))
        };
        let first = target.filter(is_drawn_first).unwrap_or_else(|| fighter.clone());
        let search = Search { z: rank(&first), feet: fighter.get_global_position() };
        let view = fighter.get_viewport_rect().size;
        Self { order: search.before(first.upcast(), view.x.min(view.y) * MIN_SPAN), z: search.z }
    }
}

/// A search for ground at one z index. Ground with a lower z index is below the marks anyway.
struct Search {
    z: i32,
    feet: Vector2,
}

impl Search {
    /// Searches backwards through the drawing order from `character`. A y-sorted picture smaller
    /// than `span` is a prop.
    fn before(&self, character: Gd<Node>, span: real) -> Order {
        for node in self_and_ancestors(character) {
            let Some(parent) = node.get_parent().filter(|_| !starts_a_canvas(&node)) else { break };
            let found = if is_sorted(&parent) {
                // The outermost y-sorted node sorts the children of the nested ones too.
                if parent.get_parent().is_some_and(|it| is_sorted(&it)) {
                    continue;
                }
                self.among_sorted(&parent, span)
            } else {
                let earlier = (0..node.get_index()).rev().filter_map(|it| parent.get_child(it));
                earlier.filter_map(|it| self.last_in(it, 0.0)).next().map(after)
            };
            let own = || self.as_ground(&parent, 0.0).map(|it| Order::Within(NodeRef::new(&it)));
            if let Some(order) = found.or_else(own) {
                return order;
            }
        }
        Order::First
    }

    /// Ground that is sorted as one piece is drawn behind the characters that are below its origin.
    fn among_sorted(&self, root: &Gd<Node>, span: real) -> Option<Order> {
        let mut best: Option<(real, Gd<CanvasItem>)> = None;
        let mut pending = vec![root.clone()];
        while let Some(node) = pending.pop() {
            let Ok(item) = node.clone().try_cast::<CanvasItem>() else { continue };
            if !item.is_visible() || is_character(&node) {
                continue;
            }
            if !item.is_y_sort_enabled() {
                let y = item.get_global_transform().origin.y;
                if y <= self.feet.y && best.as_ref().is_none_or(|(best, _)| y >= *best) {
                    best = self.last_in(node, span).map(|ground| (y, ground)).or(best);
                }
            } else if self.has_a_tile_underfoot(&node) {
                // Tiles that are sorted one by one leave no position that is above all the tiles
                // and below every character.
                return Some(Order::Behind);
            } else {
                let children: Vec<_> = node.get_children().iter_shared().collect();
                pending.extend(children.into_iter().rev());
            }
        }
        best.map(|(_, ground)| after(ground))
    }

    /// The ground in or below `node` that is drawn last.
    fn last_in(&self, node: Gd<Node>, span: real) -> Option<Gd<CanvasItem>> {
        let item = node.clone().try_cast::<CanvasItem>().ok();
        let is_hidden =
            item.as_ref().is_some_and(|it| !it.is_visible() || it.get_modulate().a == 0.0);
        if is_hidden || is_character(&node) || starts_a_canvas(&node) {
            return None;
        }
        let mut children = (0..node.get_child_count()).rev().filter_map(|it| node.get_child(it));
        let below = children.find_map(|child| self.last_in(child, span));
        let ground = below.or_else(|| self.as_ground(&node, span))?;
        // In a y-sorted node, the last child is not the last one drawn.
        item.filter(|it| it.is_y_sort_enabled()).or(Some(ground))
    }

    fn as_ground(&self, node: &Gd<Node>, span: real) -> Option<Gd<CanvasItem>> {
        let item = node.clone().try_cast::<CanvasItem>().ok()?;
        let is_large = |size: Vector2| {
            let size = (size * item.get_global_transform().scale()).abs();
            size.x.min(size.y) >= span
        };
        let is_ground = match size_of_picture(node) {
            Some(size) => is_large(size),
            // Y-sorted tiles that are not under the fighter's feet are walls and trees.
            None if span > 0.0 && item.is_y_sort_enabled() => false,
            None if GROUND_CLASSES.iter().any(|class| node.is_class(*class)) => true,
            None => node.has_method("_draw"),
        };
        (is_ground && z_of(node.clone()) == self.z).then_some(item)
    }

    fn has_a_tile_underfoot(&self, node: &Gd<Node>) -> bool {
        node.clone().try_cast::<TileMapLayer>().is_ok_and(|tiles| {
            tiles.get_tile_set().is_some()
                && z_of(node.clone()) == self.z
                && tiles.get_cell_source_id(tiles.local_to_map(tiles.to_local(self.feet))) >= 0
        })
    }
}

fn after(ground: Gd<CanvasItem>) -> Order {
    Order::After(NodeRef::new(&ground))
}

fn size_of_picture(node: &Gd<Node>) -> Option<Vector2> {
    let is_panel = is::<ColorRect>(node)
        || is::<TextureRect>(node)
        || is::<NinePatchRect>(node)
        || node.is_class("Panel");
    match_class! { node.clone(),
        sprite @ Sprite2D => Some(sprite.get_rect().size),
        polygon @ Polygon2D => {
            let corners = polygon.get_polygon().to_vec().into_iter();
            let points = corners.map(|corner| Rect2::new(corner, Vector2::ZERO));
            points.reduce(Rect2::merge).map(|bounds| bounds.size)
        },
        control @ Control => is_panel.then(|| control.get_size()),
        _ => None,
    }
}

/// Pickups and bullets count as characters too. They come and go, and marks belong below them.
fn is_character(node: &Gd<Node>) -> bool {
    let is_room = || only::<TileMapLayer>(node.get_children().iter_shared()).next().is_some();
    is::<CharacterBody2D>(node) || is::<RigidBody2D>(node) || (is::<Area2D>(node) && !is_room())
}

fn is_sorted(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CanvasItem>().is_ok_and(|it| it.is_y_sort_enabled())
}

fn starts_a_canvas(node: &Gd<Node>) -> bool {
    is::<CanvasLayer>(node) || is::<Viewport>(node)
}

/// `node` and the ancestors whose z index, colour and transform it inherits.
pub fn canvas_ancestors(node: Gd<Node>) -> impl Iterator<Item = Gd<CanvasItem>> {
    let parent = |item: &Gd<CanvasItem>| {
        item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
    };
    std::iter::successors(node.try_cast().ok(), parent)
}

fn z_of(node: Gd<Node>) -> i32 {
    let mut is_relative = true;
    let counted = canvas_ancestors(node)
        .take_while(|it| std::mem::replace(&mut is_relative, it.is_z_relative()));
    counted.map(|it| it.get_z_index()).sum()
}
