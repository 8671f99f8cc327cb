//! One hit, as scripts see it.

use std::rc::Rc;

use bosskit_core::damage::{self, Damage, IncomingHit};
use glam::DVec3;
use godot::prelude::*;

use super::mirror::mirrored_enum;
use super::{AttackDef, Mirror};
use crate::engine::View;
use crate::engine::dimension::Spatial;
use crate::engine::node_ref::NodeRef;

mirrored_enum! {
    Outcome = damage::Outcome, for BosskitHit.outcome {
        /// the hit took effect. This is assumed if the receiver returns nothing.
        Landed = 0 as LANDED,
        /// the receiver evaded the hit. The same swing does not try that receiver again.
        Dodged = 1 as DODGED,
        /// the receiver blocked the hit.
        Blocked = 2 as BLOCKED,
        /// the receiver parried the hit.
        Parried = 3 as PARRIED,
        /// nothing happened, for example because the receiver was invulnerable or dead.
        Ignored = 4 as IGNORED,
    }
}

/// One hit, dealt by a fighter or to a fighter.
///
/// A receiver that defines `receive_hit(hit: BosskitHit)` gets the whole hit and may return an
/// outcome. To hit a boss, create a hit with `BosskitHit.new()` and pass it to
/// [method Boss.receive_hit].
#[derive(GodotClass)]
#[class(tool, init, base = RefCounted)]
pub struct BosskitHit {
    /// The health to remove.
    #[var]
    pub damage: f64,

    /// The node that dealt the hit. Null once that node is freed.
    #[var(get, set)]
    source: PhantomVar<Option<Gd<Node>>>,

    /// The node that receives the hit. Null once that node is freed.
    #[var(get, set)]
    receiver: PhantomVar<Option<Gd<Node>>>,

    /// The attack that dealt the hit, or null.
    #[var]
    pub attack: Option<Gd<AttackDef>>,

    /// The global position that the hit came from: a Vector2, or in 3D a Vector3.
    #[var]
    #[init(val = Vector2::ZERO.to_variant())]
    pub position: Variant,

    /// The global position at which the hit touches its receiver, for sparks.
    #[var]
    #[init(val = Vector2::ZERO.to_variant())]
    pub point: Variant,

    /// Words for what sort of hit this is, such as `fire` or `unblockable`. A [BosskitGuard] can go by them.
    #[var]
    pub tags: PackedStringArray,

    /// How far to push the receiver: a Vector2 in pixels, or in 3D a Vector3 in metres. This is a
    /// distance, not a speed.
    #[var]
    #[init(val = Vector2::ZERO.to_variant())]
    pub knockback: Variant,

    /// Seconds for which the receiver should not move.
    #[var]
    pub freeze: f64,

    /// Seconds for which a grab holds the receiver. Each hit of the grab renews this time, and the
    /// last hit has 0.
    #[var]
    pub hold: f64,

    /// The result of the hit.
    #[var]
    #[init(val = Outcome::Landed)]
    pub outcome: Outcome,

    /// For a grab: whether it still holds the receiver.
    pub holds: Option<Rc<dyn Fn() -> bool>>,
    /// Whether `position` is known to be set, even if it is the world's origin.
    has_position: bool,
    source_node: Option<NodeRef<Node>>,
    receiver_node: Option<NodeRef<Node>>,
}

#[godot_api]
impl BosskitHit {
    /// Returns whether the grab that dealt this hit is holding the receiver now. This turns true
    /// once the first hit lands, and false as soon as the fighter lets go for any reason.
    #[func]
    fn is_holding(&self) -> bool {
        self.holds.as_ref().is_some_and(|holds| holds())
    }

    #[func]
    fn get_source(&self) -> Option<Gd<Node>> {
        self.source_node?.get()
    }

    #[func]
    pub fn set_source(&mut self, value: Option<Gd<Node>>) {
        self.source_node = value.as_ref().map(NodeRef::new);
    }

    #[func]
    fn get_receiver(&self) -> Option<Gd<Node>> {
        self.receiver_node?.get()
    }

    #[func]
    pub fn set_receiver(&mut self, value: Option<Gd<Node>>) {
        self.receiver_node = value.as_ref().map(NodeRef::new);
    }

    /// A new hit that deals `damage` from `origin`.
    pub fn of(damage: Damage, origin: DVec3, view: View) -> Gd<Self> {
        let mut new = Self::new_gd();
        let mut hit = new.bind_mut();
        (hit.damage, hit.freeze, hit.hold) = (damage.amount, damage.freeze, damage.hold);
        (hit.knockback, hit.position) = (view.to_script(damage.knockback), view.to_script(origin));
        (hit.point, hit.has_position) = (hit.position.clone(), true);
        drop(hit);
        new
    }

    /// The hit as a fighter at `position` takes it. One with no position of its own comes from its source.
    pub fn to_incoming(&self, damage: Damage, position: DVec3, view: View) -> IncomingHit {
        IncomingHit {
            damage,
            to_source: self.origin(view).map(|it| it - position),
            tags: self.tags.to_core(),
            ..IncomingHit::default()
        }
    }

    /// Where the hit comes from, if that is known.
    pub fn origin(&self, view: View) -> Option<DVec3> {
        let own =
            view.of_script(&self.position).filter(|it| self.has_position || *it != DVec3::ZERO);
        own.or_else(|| Some(Spatial::of(self.get_source()?)?.position(view)))
    }

    /// What the hit deals, unless a script has given it a knockback of the wrong type.
    pub fn to_damage(&self, view: View) -> Result<Damage, String> {
        let (found, wanted) = (&self.knockback, view.vector_name());
        let mistake = || format!("the hit's `knockback` is {found}, which is not a {wanted}");
        let knockback = view.of_script(&self.knockback).ok_or_else(mistake)?;
        Ok(Damage { amount: self.damage, knockback, freeze: self.freeze, hold: self.hold })
    }

    /// Gives each vector that nobody has set the dimension of `view`.
    pub fn fit(&mut self, view: View) {
        for vector in [&mut self.position, &mut self.point, &mut self.knockback]
            .into_iter()
            .filter(|it| !it.booleanize())
        {
            *vector = view.to_script(DVec3::ZERO);
        }
    }

    /// A copy that has no outcome yet.
    pub fn fresh_copy(&self) -> Gd<Self> {
        Gd::from_object(Self {
            source: PhantomVar::default(),
            receiver: PhantomVar::default(),
            attack: self.attack.clone(),
            position: self.position.clone(),
            point: self.point.clone(),
            tags: self.tags.clone(),
            knockback: self.knockback.clone(),
            outcome: Outcome::Landed,
            holds: self.holds.clone(),
            ..*self
        })
    }
}
