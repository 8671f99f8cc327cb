//! Finds a Godot editor, or fetches one.

mod debian;
mod official;
mod run;

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
pub use run::{FEATURES, QUICK, Run, VIRTUAL_DISPLAY, complaints};

use crate::cache_dir;

/// The oldest Godot that loads the addon.
pub const FOR_ADDON: Version = Version(4, 4);
/// The tests catch errors with a `Logger`, which came with this version.
pub const FOR_TESTS: Version = Version(4, 5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32, u32);

impl Version {
    /// Reads the last line of `godot --version`, such as `4.6.3.stable.official.7d41c59c4`.
    fn parse(output: &str) -> Option<Self> {
        let mut numbers = output.lines().next_back()?.split('.').map(str::parse);
        Some(Self(numbers.next()?.ok()?, numbers.next()?.ok()?))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

/// An editor binary that is known to run.
#[derive(Debug)]
pub struct Godot(PathBuf);

impl Godot {
    /// The one that `GODOT4_BIN` names; else one on the `PATH`; else one fetched into the cache.
    pub fn find(oldest: Version) -> Result<Self> {
        let named = std::env::var_os("GODOT4_BIN").filter(|path| !path.is_empty());
        let on_path = ["godot4", "godot"].into_iter().flat_map(which::which_all).flatten();
        Self::choose(oldest, named.map(PathBuf::from), on_path, provision)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    fn choose(
        oldest: Version,
        named: Option<PathBuf>,
        mut on_path: impl Iterator<Item = PathBuf>,
        provision: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<Self> {
        if let Some(named) = named {
            return Self::check(named, oldest).context("GODOT4_BIN does not name a usable Godot");
        }
        on_path.find_map(|path| Self::check(path, oldest).ok()).map(Ok).unwrap_or_else(|| {
            provision().and_then(|path| Self::check(path, oldest)).with_context(|| {
                format!("could not fetch Godot; install {oldest} or later and set GODOT4_BIN to it")
            })
        })
    }

    fn check(path: PathBuf, oldest: Version) -> Result<Self> {
        let run = Run::of(Command::new(&path).arg("--version"), run::QUICK);
        let run = run.with_context(|| format!("cannot run {}", path.display()))?;
        let version = Version::parse(&run.log);
        let version = version.with_context(|| format!("{} printed no version", path.display()))?;
        ensure!(
            version >= oldest,
            "{} is Godot {version}, but this needs {oldest}",
            path.display()
        );
        Ok(Self(path))
    }
}

/// The release export template that `GODOT4_TEMPLATE` names, or else one fetched into the cache.
pub fn release_template() -> Result<PathBuf> {
    if let Some(named) = std::env::var_os("GODOT4_TEMPLATE").filter(|path| !path.is_empty()) {
        return std::fs::canonicalize(named).context("GODOT4_TEMPLATE does not name a file");
    }
    // Several tests export at once.
    static FETCHING: Mutex<()> = Mutex::new(());
    let _alone = FETCHING.lock();
    let fetched = match debian::is_host() {
        true => debian::provision(&cache_dir()?, debian::RELEASE_TEMPLATE),
        false => official::provision_template(&cache_dir()?),
    };
    fetched.context("could not fetch the release export template; set GODOT4_TEMPLATE to one")
}

fn provision() -> Result<PathBuf> {
    match debian::is_host() {
        true => debian::provision(&cache_dir()?, debian::EDITOR),
        false => official::provision(&cache_dir()?),
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use anyhow::bail;

    use super::*;

    /// Programs that print these versions.
    fn programs<const N: usize>(folder: &Path, versions: [&str; N]) -> [PathBuf; N] {
        versions.map(|version| {
            let path = folder.join(version);
            std::fs::write(&path, format!("#!/bin/sh\necho {version}.stable.official\n")).unwrap();
            std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
            path
        })
    }

    #[test]
    fn the_variable_comes_first_then_the_path_then_the_cache() {
        let folder = tempfile::tempdir().unwrap();
        let [ancient, old, new, newer] = programs(folder.path(), ["3.6", "4.4.1", "4.5", "4.10"]);
        let choose = |oldest, named: Option<&PathBuf>, on_path: &[&PathBuf]| {
            let on_path = on_path.iter().copied().cloned();
            Godot::choose(oldest, named.cloned(), on_path, || Ok(newer.clone()))
                .map(|godot| godot.0)
        };
        assert_eq!(choose(FOR_ADDON, Some(&old), &[&new]).unwrap(), old);
        assert_eq!(choose(FOR_ADDON, None, &[&ancient, &old, &new]).unwrap(), old);
        assert_eq!(choose(FOR_TESTS, None, &[&ancient, &old, &new]).unwrap(), new);
        assert_eq!(choose(FOR_TESTS, None, &[&ancient, &old]).unwrap(), newer);

        let too_old = choose(FOR_TESTS, Some(&old), &[&new]).unwrap_err();
        assert!(
            format!("{too_old:#}").ends_with("is Godot 4.4, but this needs 4.5"),
            "{too_old:#}"
        );
    }

    #[test]
    fn no_godot_is_an_error_that_names_the_remedy() {
        let error =
            Godot::choose(FOR_TESTS, None, std::iter::empty(), || bail!("offline")).unwrap_err();
        assert!(format!("{error:#}").contains("set GODOT4_BIN to it: offline"), "{error:#}");
    }
}
