//! Carries fractions of damage over to the next hit. The host says who takes only whole numbers.

use std::collections::BTreeMap;

use crate::world::ReceiverId;

/// The fraction that rounding may leave short, so that ten hits of 0.1 deal a whole 1.
const WHOLE_TOLERANCE: f64 = 1e-9;

/// The fraction that each receiver is owed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remainders(pub(crate) BTreeMap<ReceiverId, f64>);

impl Remainders {
    /// The whole part of `amount`. The rest is added to the next hit on `receiver`.
    pub fn whole_damage(&mut self, receiver: ReceiverId, amount: f64) -> i64 {
        let owed = amount + self.0.remove(&receiver).unwrap_or(0.0);
        let whole = (owed + WHOLE_TOLERANCE).floor();
        if owed - whole > WHOLE_TOLERANCE {
            self.0.insert(receiver, owed - whole);
        }
        whole as i64
    }

    /// Forgets what is owed to receivers that no longer exist.
    pub fn retain(&mut self, exists: impl Fn(ReceiverId) -> bool) {
        self.0.retain(|receiver, _| exists(*receiver));
    }
}
