//! Which of several possible targets a fighter goes for.

/// Pixels by which a rival must be nearer than the current target to take over, so that two
/// players at the same distance do not make the fighter dither.
const SWITCH_MARGIN: f64 = 16.0;

/// When a fighter that has a target looks for another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Targeting {
    /// Whenever another is nearer.
    #[default]
    Nearest,
    /// Only after losing it.
    Sticky,
}

impl Targeting {
    /// Picks from `candidates`, each given with its distance and whether it is beyond notice: too
    /// far or hidden. Those come last, and ties go to the first.
    pub fn choose<T: PartialEq>(
        self,
        current: Option<&T>,
        candidates: impl Iterator<Item = (T, f64, bool)>,
    ) -> Option<T> {
        let loyalty = match self {
            Self::Nearest => SWITCH_MARGIN,
            Self::Sticky => f64::INFINITY,
        };
        let score = |(candidate, distance, _): &(T, f64, bool)| {
            if current == Some(candidate) { distance - loyalty } else { *distance }
        };
        let best = candidates.min_by(|a, b| a.2.cmp(&b.2).then(score(a).total_cmp(&score(b))));
        best.map(|(candidate, ..)| candidate)
    }
}

/// The names that a designer who means `group` may have given it instead.
pub fn misspellings(group: &str) -> impl Iterator<Item = String> {
    let lower = group.to_lowercase();
    let other_number = lower.strip_suffix('s').map_or_else(|| format!("{lower}s"), str::to_owned);
    let cases = |word: String| {
        let mut letters = word.chars();
        let capitalized = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
        [capitalized.collect(), word.to_uppercase(), word]
    };
    [lower, other_number].into_iter().flat_map(cases).filter(move |name| name != group)
}

#[cfg(test)]
mod tests {
    use super::Targeting::{Nearest, Sticky};

    #[test]
    fn a_group_may_be_misspelt_by_its_case_or_its_number() {
        let names: Vec<_> = super::misspellings("player").collect();
        assert_eq!(names, ["Player", "PLAYER", "Players", "PLAYERS", "players"]);
    }

    #[test]
    fn nearest_switches_only_for_a_clearly_nearer_target() {
        let rival_at = |distance| [("held", 100.0, false), ("rival", distance, false)].into_iter();
        assert_eq!(Nearest.choose(None, rival_at(95.0)), Some("rival"));
        assert_eq!(Nearest.choose(Some(&"held"), rival_at(95.0)), Some("held"));
        assert_eq!(Nearest.choose(Some(&"held"), rival_at(50.0)), Some("rival"));
    }

    #[test]
    fn sticky_holds_its_target_until_it_is_gone() {
        let both = [("held", 900.0, false), ("rival", 1.0, false)];
        assert_eq!(Sticky.choose(Some(&"held"), both.into_iter()), Some("held"));
        assert_eq!(Sticky.choose(Some(&"gone"), both.into_iter()), Some("rival"));
    }

    #[test]
    fn one_that_can_be_noticed_comes_before_one_that_cannot() {
        let both = [("behind a wall", 10.0, true), ("in the open", 200.0, false)];
        assert_eq!(Sticky.choose(Some(&"behind a wall"), both.into_iter()), Some("in the open"));
    }
}
