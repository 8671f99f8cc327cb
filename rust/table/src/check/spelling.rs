//! Guesses what a name was meant to be.

/// Names longer than this are no slips of the finger, and would be slow to compare.
const LONGEST: usize = 32;
/// The most names to compare one with.
const MOST_NAMES: usize = 256;
/// Letters from which a name may be two slips away, and not just one.
const LONG: usize = 6;
/// What people write, and the key that they mean by it.
const SYNONYMS: [(&str, &str); 11] = [
    ("range", "max_range"),
    ("reach", "max_range"),
    ("radius", "hit_reach"),
    ("hitradius", "hit_reach"),
    ("health", "hp"),
    ("maxhealth", "hp"),
    ("maxhp", "hp"),
    ("hpfraction", "hp_frac"),
    ("type", "kind"),
    ("animation", "clip"),
    ("name", "id"),
];

/// The one of `known` that `name` is a synonym of, or a slip or two from, or else that has `name` as its first or
/// last words.
pub fn likely<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    if name.len() > LONGEST {
        return None;
    }
    let (typed, known) = (letters(name), known.take(MOST_NAMES).filter(|it| it.len() <= LONGEST));
    if let Some(meant) = known.clone().find(|known| SYNONYMS.contains(&(&typed, known))) {
        return Some(meant);
    }
    let allowed = if typed.len() >= LONG { 2 } else { 1 };
    let near = known.clone().filter(|known| known.len().abs_diff(name.len()) <= LONG);
    let slips = near.map(|known| (strsim::osa_distance(&typed, &letters(known)), known));
    let nearest = slips
        .filter(|(slips, _)| *slips <= allowed && *slips < typed.len())
        .min_by_key(|(slips, _)| *slips);
    let extends = |known: &&str| {
        known.strip_prefix(name).is_some_and(|rest| rest.starts_with('_'))
            || known.strip_suffix(name).is_some_and(|rest| rest.ends_with('_'))
    };
    nearest
        .map(|(_, known)| known)
        .or_else(|| known.clone().filter(extends).min_by_key(|it| it.len()))
}

/// What `hit_reach`, `hitReach` and `Hit Reach` have in common.
fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
