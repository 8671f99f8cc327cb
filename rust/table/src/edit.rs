//! Changes one value in a table's text, and leaves every other byte as it is.

use glam::DVec3;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};

use crate::format::Boss;
use crate::refusal::Refusal;
use crate::syntax::STRICT;

/// Positions are written to a thousandth of a unit, which hides the noise of single precision.
const STEPS_PER_UNIT: f64 = 1000.0;

/// A change to one boss. Positions are in the table's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit<'a> {
    /// Sets the boss's `spawn_pos`.
    Spawn(DVec3),
    /// Moves the anchor of this name, or adds one.
    Anchor(&'a str, DVec3),
    /// Removes the anchor of this name.
    RemoveAnchor(&'a str),
}

impl Edit<'_> {
    /// Returns `text` with the change made. `boss` is its entry `id`, and must have no errors.
    pub(crate) fn apply(self, text: &str, id: &str, boss: &Boss) -> Result<String, Refusal> {
        let root = CstRootNode::parse(text, &STRICT).expect("a sound boss is in sound JSON");
        let object =
            root.object_value_or_set().object_value_or_set("bosses").object_value_or_set(id);
        let anchor = |name: &str| {
            let index = boss.anchors.iter().position(|anchor| anchor.name == name)?;
            object.array_value("anchors")?.elements().get(index)?.as_object()
        };
        match self {
            Self::Spawn(position) => set(&object, "spawn_pos", point(position)?),
            Self::Anchor(name, position) => match anchor(name) {
                Some(anchor) => set(&anchor, "pos", point(position)?),
                None => {
                    let fields =
                        vec![("name".into(), name.into()), ("pos".into(), point(position)?)];
                    object.array_value_or_set("anchors").append(CstInputValue::Object(fields));
                }
            },
            Self::RemoveAnchor(name) => {
                anchor(name).ok_or_else(|| Refusal::UnknownAnchor(name.to_owned()))?.remove();
            }
        }
        Ok(root.to_string())
    }
}

fn set(object: &CstObject, key: &str, value: CstInputValue) {
    match object.get(key) {
        Some(property) => property.set_value(value),
        None => _ = object.append(key, value),
    }
}

fn point(position: DVec3) -> Result<CstInputValue, Refusal> {
    if !position.is_finite() {
        return Err(Refusal::BadNumber("a position has to be finite"));
    }
    // Adding 0 turns -0 into 0.
    let rounded = (position * STEPS_PER_UNIT).round() / STEPS_PER_UNIT + 0.0;
    Ok(CstInputValue::Array(rounded.to_array().map(Into::into).into()))
}
