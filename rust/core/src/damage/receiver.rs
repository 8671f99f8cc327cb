//! Teams and receivers: which layers and nodes can be hit at all, which node is called, and whose weapons hurt.
//!
//! A `chain` is a node, then its parent and so on, up to but not including the first node that also
//! holds the fighter. Such a node is the level or a group of fighters, and owns no hit.

use crate::math::Bounds;

/// What a fighter needs to know about a node of the host's scene.
pub trait SceneNode {
    /// Whether the node is the fighter itself.
    fn is_the_fighter(&self) -> bool;
    /// Whether the node is the fighter's target, or a member of its target group.
    fn is_a_target(&self) -> bool;
    /// Whether the node is on the fighter's team.
    fn is_on_the_team(&self) -> bool;
    /// Whether the node has a method that takes damage.
    fn has_damage_method(&self) -> bool;
    /// Whether the node is a body that moves by itself.
    fn is_character(&self) -> bool;
}

/// Who takes a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receiver<N> {
    /// The character as a whole. A swing hits it once, however many of its parts the swing touches.
    pub owner: N,
    /// The node to call: the owner, or a hurtbox that has a damage method of its own.
    pub callee: N,
    /// Whether the receiver is on the attacker's team.
    pub ally: bool,
}

impl<N: PartialEq> Receiver<N> {
    /// Whether this part's callee gets the hit of an attack that may touch several parts. A hurtbox
    /// with a damage method of its own comes before its owner.
    pub fn is_called(&self, is_first_part: bool) -> bool {
        is_first_part || self.callee != self.owner
    }
}

/// The layers that an attack hits: its `own`, else its target's, else those of the `last` target.
pub fn hit_layers(own: Option<u32>, of_target: impl FnOnce() -> Option<u32>, last: u32) -> u32 {
    own.or_else(of_target).unwrap_or(last)
}

/// Who takes a hit on the collider that starts `chain`, as positions in it. Scenery and the fighter's
/// own parts have no receiver. An area passes a hit up to the nodes above it, and a body only up to a target.
pub fn find_receiver(chain: &[impl SceneNode], is_area: bool) -> Option<Receiver<usize>> {
    if chain.iter().take_while(|node| !node.is_a_target()).any(SceneNode::is_the_fighter) {
        return None;
    }
    let candidates = if is_area { chain } else { chain.get(..1)? };
    let callee = candidates.iter().position(SceneNode::has_damage_method);
    let callee = callee.or_else(|| chain.iter().position(SceneNode::is_a_target))?;
    let owner = (1..candidates.len()).find(|index| {
        let node = &chain[*index];
        node.has_damage_method() || node.is_a_target() || node.is_character()
    });
    let ally = chain.iter().any(SceneNode::is_on_the_team);
    Some(Receiver { owner: owner.unwrap_or(callee).max(callee), callee, ally })
}

/// Whether the weapon that starts `chain` hurts the fighter. Its own and its team's do not.
pub fn is_hostile(chain: &[impl SceneNode]) -> bool {
    !chain.iter().any(|node| node.is_the_fighter() || node.is_on_the_team())
}

/// A body or an area that belongs to a receiver.
pub trait Collider {
    /// Whether it is the receiver's owner, or has a damage method of its own.
    fn takes_damage(&self) -> bool;
    /// Its name in the scene.
    fn name(&self) -> String;
    /// The box around its shapes.
    fn bounds(&self) -> Option<Bounds>;
}

/// Whether a receiver is hurt through `area`. An area that nothing marks as a hurtbox is one, unless
/// it reaches farther from those of `all` that are marked than half their size.
pub fn is_hurtbox<C: Collider>(area: &C, all: impl Iterator<Item = C>) -> bool {
    let is_marked = |it: &C| it.takes_damage() || it.name().to_lowercase().contains("hurt");
    if is_marked(area) {
        return true;
    }
    let character = all.filter(is_marked).filter_map(|it| it.bounds()).reduce(Bounds::union);
    let (Some(character), Some(area)) = (character, area.bounds()) else { return true };
    let margin = character.size() / 2.0;
    area.min.cmpge(character.min - margin).all() && area.max.cmple(character.max + margin).all()
}
