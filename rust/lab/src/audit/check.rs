//! A rule, and the attack or the phase to test it on.

use smol_str::SmolStr;

use super::case::AttackCase;
use super::evidence::Evidence;
use super::test_arena::TestArena;
use super::{Violation, openings, phase_name, picking, reach, reaction};
use crate::Rule;

#[derive(Clone, Debug)]
pub enum Check {
    /// One search decides both `Unreactable` and `Undodgeable`.
    Escape(SmolStr),
    Whiffs(SmolStr),
    StunLock(SmolStr),
    NeverPicked(SmolStr),
    SafeSpot(usize),
    NoPunishWindow(usize),
    Unreachable(usize),
}

impl Check {
    pub fn all(arena: &TestArena) -> Vec<Self> {
        let of_attacks = arena.names().flat_map(|id| {
            [Self::Escape, Self::Whiffs, Self::StunLock, Self::NeverPicked].map(|it| it(id.clone()))
        });
        let of_phases = arena.def.phases().iter().flat_map(|phase| {
            [Self::SafeSpot, Self::NoPunishWindow, Self::Unreachable].map(|it| it(phase.slot))
        });
        of_attacks.chain(of_phases).collect()
    }

    /// The arena in which to test it, out of the `whole` one.
    pub fn arena<'a>(&self, whole: &'a TestArena) -> &'a TestArena {
        match self {
            Self::Escape(id) | Self::Whiffs(id) | Self::StunLock(id) | Self::NeverPicked(id) => {
                whole.around(id)
            }
            Self::SafeSpot(_) | Self::NoPunishWindow(_) | Self::Unreachable(_) => whole,
        }
    }

    pub fn decides_a_verdict(&self) -> bool {
        matches!(self, Self::Escape(_) | Self::StunLock(_))
    }

    /// How the rule is broken, if it is. An overlay does not repeat a finding of its base phase.
    pub(super) fn violation(&self, arena: &TestArena) -> Option<Violation> {
        let base = |slot: usize| Some(arena.def.phase(slot).moveset).filter(|it| *it != slot);
        let of_phase = |test: fn(&TestArena, usize) -> Option<Violation>, slot| {
            test(arena, slot).filter(|_| base(slot).and_then(|it| test(arena, it)).is_none())
        };
        match self {
            Self::Escape(id) => {
                reaction::violation(with_combos(arena, id).map(|it| (it, it.escapes())))
            }
            Self::Whiffs(id) => reach::whiffs(arena, id),
            Self::StunLock(id) => openings::stun_lock(arena, id),
            Self::NeverPicked(id) => picking::never_picked(arena, id),
            Self::SafeSpot(slot) => of_phase(reach::safe_spot, *slot),
            Self::NoPunishWindow(slot) => of_phase(openings::no_punish_window, *slot),
            Self::Unreachable(slot) => picking::unreachable(arena, *slot),
        }
    }

    /// Whether the rule holds, which takes far less work than saying how it is broken. `before` showed
    /// the violation before a change, and is tried first.
    pub fn passes(&self, arena: &TestArena, before: Option<&Evidence>) -> bool {
        let Self::Escape(id) = self else { return self.violation(arena).is_none() };
        let spot_of = |case: &AttackCase| match before {
            Some(Evidence::Attack { index, is_combo, spot, .. })
                if (*index, *is_combo) == (case.index, case.is_combo) =>
            {
                Some(*spot)
            }
            _ => None,
        };
        let mut cases = Vec::from_iter(with_combos(arena, id));
        cases.sort_by_key(|it| spot_of(it).is_none());
        cases.iter().all(|it| reaction::is_fair(*it, spot_of(it)))
    }

    /// The rule that is broken, if any is.
    pub fn broken_rule(&self, arena: &TestArena) -> Option<Rule> {
        let is_quickly_cleared = matches!(self, Self::Escape(_)) && self.passes(arena, None);
        if is_quickly_cleared { None } else { Some(self.violation(arena)?.rule) }
    }

    pub fn subject(&self, arena: &TestArena) -> String {
        match self {
            Self::Escape(id) | Self::Whiffs(id) | Self::StunLock(id) | Self::NeverPicked(id) => {
                id.to_string()
            }
            Self::SafeSpot(slot) | Self::NoPunishWindow(slot) | Self::Unreachable(slot) => {
                phase_name(arena.def.phase(*slot))
            }
        }
    }
}

/// Each case of `id` alone, and then with its follow-ups.
fn with_combos<'a>(
    arena: &'a TestArena,
    id: &str,
) -> impl Iterator<Item = AttackCase<'a>> + use<'a> {
    let cases = arena.cases_of(id);
    cases.clone().chain(cases.filter_map(AttackCase::as_combo))
}
