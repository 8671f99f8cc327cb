//! Every mistake that a table can have, with the message that the designer reads.

use thiserror::Error;

/// Each message is shown after the path of the faulty value, and ends with the fix.
#[derive(Clone, Debug, PartialEq, Error)]
pub enum Fault {
    #[error(
        "the file cannot be opened: {0}. Check the path, and that an export includes the file."
    )]
    Unopened(String),

    #[error("the file is over the limit of {megabytes} MB. Split its bosses over several files.")]
    TooLarge { megabytes: usize },

    #[error("line {line}, column {column}: this is not UTF-8 text. Save the file as UTF-8.")]
    NotText { line: usize, column: usize },

    #[error("the file is empty. Start it with {{\"schema_version\": 2, \"bosses\": {{}}}}.")]
    Empty,

    #[error("line {line}, column {column}: {what}. {fix}.")]
    Syntax { line: usize, column: usize, what: String, fix: &'static str },

    #[error("only the first {0} are listed. Fix those to see the rest.")]
    More(usize),

    #[error("found {found}. Write {wanted}.")]
    BadValue { found: String, wanted: String },

    #[error("it is missing. Add it, as {wanted}.")]
    Missing { wanted: String },

    #[error(
        "found {found}, and Bosskit reads version {version}. Check that this is a boss table, and write {version}."
    )]
    Version { found: String, version: u64 },

    #[error("it has {count} entries, and the limit is {limit}. Remove the rest.")]
    TooMany { count: usize, limit: usize },

    #[error("this key is there twice, and only one can count. Remove or rename the other.")]
    RepeatedKey,

    #[error("{name:?} is already the {field} of entry {first}. Rename one of them.")]
    RepeatedName { name: String, field: &'static str, first: usize },

    #[error("there is no {name:?} in `{list}`. {}", hint(.likely))]
    Unresolved { name: String, list: &'static str, likely: Option<String> },

    #[error("{value} is above `{other}`, which is {limit}. Lower this or raise that.")]
    Above { value: f64, other: &'static str, limit: f64 },

    #[error(
        "a caster needs gems of two colours in each phase, and one has {0}. Give more of its attacks a `gem`."
    )]
    TooFewGems(usize),

    #[error(
        "its forms have {count} attacks between them, and the limit is {limit}. Give each form fewer, with `phases`."
    )]
    TooManyAcrossForms { count: usize, limit: usize },

    #[error("this key is unknown, and has no effect. Did you mean `{likely}`?")]
    Misspelt { likely: String },

    #[error("this key has no effect here. Move it into {home}.")]
    Misplaced { home: String },

    #[error("nothing starts this phase but `request_phase`. Give it an `hp_frac`.")]
    NoTrigger,

    #[error("{0}.")]
    NoEffect(&'static str),

    #[error("this heal restores all of its health. Set the share that it should, such as 0.15.")]
    FullHeal,

    #[error("it is left out, because {0}.")]
    LeftOut(&'static str),

    #[error("it never relocates by itself, so this attack is not seen. Set `fsm.flight_interval`.")]
    NeverRelocates,

    #[error(
        "it has no effect, because the boss relocates by `relocate_kind`. Remove one of the two."
    )]
    TwoRelocations,
}

fn hint(likely: &Option<String>) -> String {
    match likely {
        Some(likely) => format!("Did you mean {likely:?}?"),
        None => "Add it there, or fix the name.".to_owned(),
    }
}
