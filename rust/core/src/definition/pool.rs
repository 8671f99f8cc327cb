//! Lets equal fighters share one definition, which then stays in the processor's cache.

use std::sync::{Arc, Weak};

use super::Definition;

/// The kinds of fighter to compare a new one with. Older kinds are compiled afresh, and work as well.
const RECENT_KINDS: usize = 32;

/// The definitions that were shared last. It keeps none of them alive.
#[derive(Debug, Default)]
pub struct Pool(Vec<Weak<Definition>>);

impl Pool {
    /// `definition`, or an equal one that is already in use.
    pub fn share(&mut self, definition: Definition) -> Arc<Definition> {
        let known = self.0.iter().filter_map(Weak::upgrade).find(|known| **known == definition);
        known.unwrap_or_else(|| {
            let shared = Arc::new(definition);
            self.0.insert(0, Arc::downgrade(&shared));
            self.0.truncate(RECENT_KINDS);
            shared
        })
    }
}
