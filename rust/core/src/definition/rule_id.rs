//! What a rule is known by, in the debugger and after an edit.

use std::fmt;

use smol_str::SmolStr;

/// Where a rule is listed, and what it waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleId {
    /// The slot of its phase. One of the fighter's own rules has none.
    pub phase: Option<usize>,
    /// Its slot in that list. One that a field of the phase compiles to has none.
    pub slot: Option<usize>,
    /// Its trigger and its condition, or else the name of that field.
    pub text: SmolStr,
}

impl RuleId {
    /// The position among `others` of the same rule, after an edit that has moved or reworded it.
    pub(crate) fn position_in<'a>(
        &self,
        others: impl Iterator<Item = &'a Self> + Clone,
        own_list: &[Self],
    ) -> Option<usize> {
        let find = |is_it: &dyn Fn(&Self) -> bool| {
            others.clone().position(|it| it.phase == self.phase && is_it(it))
        };
        // A rule that has kept its words is not the one that now has this slot.
        let is_reworded = |other: &Self| {
            other.slot.is_some()
                && other.slot == self.slot
                && own_list.iter().all(|it| it.phase != other.phase || it.text != other.text)
        };
        find(&|it| it == self)
            .or_else(|| find(&|it| it.text == self.text))
            .or_else(|| find(&is_reworded))
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.phase.map_or(Ok(()), |it| write!(f, "phases[{it}]."))?;
        match self.slot {
            Some(slot) => write!(f, "rules[{slot}]"),
            None => f.write_str(&self.text),
        }
    }
}
