//! Guesses what a name was meant to be.

/// Longer names are unlikely to be typos, and would be slow to compare.
const MAX_NAME_LENGTH: usize = 32;
/// The most known names to compare a name with.
const MAX_NAMES: usize = 256;
/// A name of at least this many letters may have two typos, and a shorter name only one.
const LONG_NAME: usize = 6;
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

/// The name in `known` that `name` probably means: a synonym, a near spelling, or else a longer
/// name that begins or ends with `name`.
pub fn likely<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    if name.len() > MAX_NAME_LENGTH {
        return None;
    }
    let (typed, known) =
        (letters(name), known.take(MAX_NAMES).filter(|it| it.len() <= MAX_NAME_LENGTH));
    if let Some(meant) = known.clone().find(|known| SYNONYMS.contains(&(&typed, known))) {
        return Some(meant);
    }
    let allowed = if typed.len() >= LONG_NAME { 2 } else { 1 };
    let near = known.clone().filter(|known| known.len().abs_diff(name.len()) <= LONG_NAME);
    let typos = near.map(|known| (strsim::osa_distance(&typed, &letters(known)), known));
    let nearest = typos
        .filter(|(typos, _)| *typos <= allowed && *typos < typed.len())
        .min_by_key(|(typos, _)| *typos);
    let extends = |known: &&str| {
        known.strip_prefix(name).is_some_and(|rest| rest.starts_with('_'))
            || known.strip_suffix(name).is_some_and(|rest| rest.ends_with('_'))
    };
    nearest
        .map(|(_, known)| known)
        .or_else(|| known.clone().filter(extends).min_by_key(|it| it.len()))
}

/// Normalises a name, so that `hit_reach`, `hitReach` and `Hit Reach` compare equal.
fn letters(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
