//! The `BosskitGuard` effect.

use super::{effect_class, number};

effect_class! {
    /// An effect that protects the fighter, or gives it a weakness. List it in
    /// [member AttackDef.effects], or in [member BossPhase.effects] for a standing guard.
    ///
    /// The first guard that meets a hit decides what comes of it.
    pub struct BosskitGuard as guard, does Guard(spec::GuardSpec);
    has duration if true;

    exports {
        /// What the guard does to a hit that it meets.
        mode: Mode => action.mode;

        /// The guard meets hits from within this angle to each side of the facing direction. 180 is
        /// all round.
        #[export(range = (1.0, 180.0, 0.1, degrees))]
        half_angle: f64 => action.half_angle, shown if guard.mode != Mode::Hidden;

        /// If not empty, the guard meets only hits that have one of these [member BosskitHit.tags].
        tags: PackedStringArray => action.tags, shown if guard.mode != Mode::Hidden;

        /// Multiplies the damage of a hit that armor meets. Above 1 it is a weakness.
        #[export(range = (0.0, 5.0, 0.001, or_greater))]
        damage_multiplier: f64 => action.damage_multiplier, shown if guard.mode == Mode::Armor;
    }
}

mirrored_enum! {
    Mode = spec::GuardMode, for BosskitGuard.mode {
        /// the hit lands, multiplied by [member damage_multiplier], and cannot stagger the fighter.
        Armor = 0 as MODE_ARMOR,
        /// the hit does nothing, and the answer is [constant BosskitHit.BLOCKED].
        Block = 1 as MODE_BLOCK,
        /// the hit does nothing, and the answer is [constant BosskitHit.PARRIED].
        Parry = 2 as MODE_PARRY,
        /// the hit is ignored.
        Invulnerable = 3 as MODE_INVULNERABLE,
        /// the fighter is out of sight and off its collision layers, and every hit is ignored.
        Hidden = 4 as MODE_HIDDEN,
    }
}

impl BosskitGuard {
    fn action(&self) -> String {
        let tags =
            Vec::from_iter(self.tags.as_slice().iter().map(ToString::to_string)).join(" or ");
        let hits = if tags.is_empty() { "hits".to_owned() } else { format!("{tags} hits") };
        match self.mode {
            Mode::Armor => {
                format!("Take {hits} at {}x, with no stagger,", number(self.damage_multiplier))
            }
            Mode::Block => format!("Block {hits}"),
            Mode::Parry => format!("Parry {hits}"),
            Mode::Invulnerable => format!("Ignore {hits}"),
            Mode::Hidden => "Vanish".to_owned(),
        }
    }
}
