//! Which of a character's areas are places to hit it, and which are for pickups, sensors or weapons.

use crate::math::Bounds;

/// Whether `name` says that its area is a hurtbox.
pub fn is_named_a_hurtbox(name: &str) -> bool {
    name.to_lowercase().contains("hurt")
}

/// Whether an `area` that nothing marks as a hurtbox is one. It is, unless it reaches farther from
/// the parts that are sure to be the `character` than half their size.
pub fn is_part_of(character: Bounds, area: Bounds) -> bool {
    let margin = character.size() / 2.0;
    area.min.cmpge(character.min - margin).all() && area.max.cmple(character.max + margin).all()
}
