//! The path to one value in a file, such as `bosses.wyvern.attacks[2].kind`.

use std::fmt;

/// Each step borrows the one before it, so a walk through a file allocates no paths.
#[derive(Clone, Copy)]
pub struct Path<'a>(Option<(&'a Path<'a>, Step<'a>)>);

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Path<'a> {
    pub const ROOT: Self = Self(None);

    pub fn key(&'a self, key: &'a str) -> Self {
        Self(Some((self, Step::Key(key))))
    }

    pub fn index(&'a self, index: usize) -> Self {
        Self(Some((self, Step::Index(index))))
    }

    /// This path, and each shorter one.
    pub fn ancestors(&'a self) -> impl Iterator<Item = &'a Self> {
        std::iter::successors(Some(self), |path| Some(path.0?.0))
    }

    pub fn is_in(&self, section: &str) -> bool {
        self.ancestors().any(|path| path.is(section))
    }

    /// The id of the boss that the path leads into.
    pub fn boss(&'a self) -> Option<&'a str> {
        self.ancestors().find_map(|path| match path.0? {
            (parent, Step::Key(id)) if parent.is("bosses") => Some(id),
            _ => None,
        })
    }

    fn is(&self, section: &str) -> bool {
        matches!(self.0, Some((Path(None), Step::Key(key))) if key == section)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_word = |key: &str| {
            !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
        };
        match self.0 {
            None => Ok(()),
            Some((parent, Step::Index(index))) => write!(f, "{parent}[{index}]"),
            Some((parent, Step::Key(key))) if !is_word(key) => write!(f, "{parent}[{key:?}]"),
            Some((Path(None), Step::Key(key))) => f.write_str(key),
            Some((parent, Step::Key(key))) => write!(f, "{parent}.{key}"),
        }
    }
}
