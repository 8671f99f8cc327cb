//! The traits through which a hurtbox, a part or a decoy calls its fighter, whose class it cannot name.

use std::any::Any;
use std::rc::Rc;

use godot::prelude::*;
use smol_str::SmolStr;

use crate::engine::dimension::Area;
use crate::engine::node_ref::self_and_ancestors;
use crate::resources::{BosskitHit, Outcome};

/// A call of one of the three damage methods.
pub enum DamageCall {
    TakeDamage(f64),
    /// The amount, and the position that the hit comes from.
    ApplyHit(f64, Variant),
    ReceiveHit(Option<Gd<BosskitHit>>),
}

/// What the hurtbox that a hit comes through adds to it.
#[derive(Clone)]
pub struct HitZone {
    pub multiplier: f64,
    /// The id of the meter that counts the damage, or empty.
    pub meter: SmolStr,
}

impl HitZone {
    /// For a hit on the fighter itself.
    pub const BODY: Self = Self { multiplier: 1.0, meter: SmolStr::new_static("") };
}

/// What the nodes below a fighter can ask of it.
pub trait Fighter: Any {
    fn take_hit(&self, call: DamageCall, zone: HitZone) -> Outcome;
    /// Notes that `weapon` has entered `hurtbox`.
    fn watch_hurtbox(&self, hurtbox: InstanceId, weapon: &Area);
    /// Whether a hurtbox that has this `only_if` takes hits now.
    fn is_hurtbox_open(&self, only_if: &str) -> bool;

    fn pop_decoy(&self, id: u64) -> bool;
    /// Hits the hazard whose mark has `id`.
    fn hit_hazard(&self, id: u64, call: DamageCall) -> Outcome;
    /// Makes the fighter scan its nodes and resources again before it next acts.
    fn request_scan(&self);
}

/// Implemented by each class of boss and enemy.
pub trait FighterNode {
    fn fighter(&self) -> Rc<dyn Fighter>;
}

/// The fighter that `node` is, if it is one.
pub fn as_fighter(node: Gd<Node>) -> Option<Rc<dyn Fighter>> {
    Some(node.try_dynify::<dyn FighterNode>().ok()?.dyn_bind().fighter())
}

/// The fighter that `node` is, or is below.
pub fn fighter_above(node: Gd<Node>) -> Option<Rc<dyn Fighter>> {
    self_and_ancestors(node).find_map(as_fighter)
}
