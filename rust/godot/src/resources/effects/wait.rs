//! The `BosskitWait` effect.

use super::{effect_class, number};

effect_class! {
    /// An effect that holds the timeline and its clip: for a random time, or until [member until]
    /// holds. List it in [member AttackDef.effects].
    ///
    /// Strikes, aims, repeats and moves by speed that span the wait go on. Moves by distance pause.
    pub struct BosskitWait as wait, does Wait(spec::WaitSpec);
    has duration if false;

    exports {
        /// The least time that the wait lasts.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        min_time: f64 => action.min_time;

        /// The greatest time that the wait lasts, even if [member until] never holds.
        #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
        max_time: f64 => action.max_time;
    }
}

impl BosskitWait {
    fn action(&self) -> String {
        match (number(self.min_time), number(self.max_time)) {
            (min, max) if min < max => format!("Wait {min} to {max} s"),
            (min, _) => format!("Wait {min} s"),
        }
    }
}
