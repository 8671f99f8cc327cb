//! The zip that users download, in the Asset Library's layout.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{ADDON, FOLDER, Link, Platform, furnish, source};
use crate::project;

const NAME: &str = concat!("bosskit-", env!("CARGO_PKG_VERSION"), ".zip");

/// With neither option, it holds this machine's platform.
#[derive(clap::Args, Default)]
pub struct Package {
    /// Builds for these, such as linux.x86_64, macos.arm64 or android.arm64.
    #[arg(long = "platform", value_name = "OS.ARCH", num_args = 1..)]
    platforms: Vec<Platform>,
    /// Takes in the libraries of zips that other machines packaged.
    #[arg(long, value_name = "ZIP", num_args = 1..)]
    merge: Vec<PathBuf>,
}

impl Package {
    /// Writes it into the folder `dist`, and returns its path.
    pub fn write(mut self, dist: &Path) -> Result<PathBuf> {
        if self.platforms.is_empty() && self.merge.is_empty() {
            self.platforms.push(Platform::host()?);
        }
        let contents = tempfile::tempdir()?;
        let addon = &contents.path().join(FOLDER);
        project::copy(&source(), addon)?;
        // A local build may have left libraries there, which other machines cannot load.
        fs::create_dir_all(addon.join("bin"))?;
        for leftover in project::files(&addon.join("bin"))? {
            fs::remove_file(addon.join("bin").join(leftover))?;
        }
        for zip in &self.merge {
            take_libraries(zip, addon)
                .with_context(|| format!("cannot merge {}", zip.display()))?;
        }
        for platform in self.platforms {
            ADDON.build(platform, Link::Portable, addon)?;
        }
        furnish(addon)?;
        pack(contents.path(), dist)
    }
}

/// Unpacks `zip` into the project in `folder`, and returns the addon's folder there.
pub fn unpack(zip: &Path, folder: &Path) -> Result<PathBuf> {
    ZipArchive::new(File::open(zip)?)?.extract(folder)?;
    Ok(folder.join(FOLDER))
}

fn take_libraries(zip: &Path, addon: &Path) -> Result<()> {
    ensure!(zip.ends_with(NAME), "it is not a {NAME}, so it may be of another version");
    let folder = tempfile::tempdir()?;
    let theirs = unpack(zip, folder.path())?;
    let platforms = ADDON.platforms_in(&theirs);
    ensure!(!platforms.is_empty(), "it holds no library");
    for platform in platforms {
        let file = ADDON.file(platform);
        ensure!(!addon.join(&file).exists(), "an earlier zip holds {platform} too");
        fs::copy(theirs.join(&file), addon.join(&file))?;
    }
    Ok(())
}

/// An earlier zip in `dist` stays until the new one is whole.
fn pack(contents: &Path, dist: &Path) -> Result<PathBuf> {
    fs::create_dir_all(dist)?;
    let (partial, whole) = (dist.join("incoming"), dist.join(NAME));
    let mut zip = ZipWriter::new(File::create(&partial)?);
    for file in project::files(contents)? {
        zip.start_file_from_path(&file, SimpleFileOptions::default())?;
        io::copy(&mut File::open(contents.join(file))?, &mut zip)?;
    }
    zip.finish()?;
    fs::rename(partial, &whole)?;
    Ok(whole)
}

#[cfg(test)]
mod tests {
    use xshell::Shell;

    use super::*;

    /// A package in `folder` whose one library is only the name of its `platform`.
    fn zip_of(platform: &str, folder: &Path) -> PathBuf {
        let contents = tempfile::tempdir().unwrap();
        let library = contents.path().join(FOLDER).join(ADDON.file(platform.parse().unwrap()));
        Shell::new().unwrap().write_file(library, platform).unwrap();
        pack(contents.path(), &folder.join(platform)).unwrap()
    }

    #[test]
    fn a_merged_zip_lists_just_the_libraries_that_it_holds() {
        let folder = tempfile::tempdir().unwrap();
        let merge = ["windows.x86_64", "ios.arm64"].map(|it| zip_of(it, folder.path())).to_vec();
        let zip = Package { merge, ..Package::default() }.write(folder.path()).unwrap();
        let addon = unpack(&zip, &folder.path().join("game")).unwrap();
        let read = |file: &str| fs::read_to_string(addon.join(file)).unwrap();
        let listed = "[libraries]\n\n\
                      windows.x86_64 = \"bin/bosskit.windows.x86_64.dll\"\n\
                      ios.arm64 = \"bin/libbosskit.ios.arm64.dylib\"\n\n[icons]";
        assert!(read("bosskit.gdextension").contains(listed));
        assert_eq!(read("bin/libbosskit.ios.arm64.dylib"), "ios.arm64");
        assert_eq!(project::files(&addon.join("bin")).unwrap().len(), 2);
    }

    #[test]
    fn a_zip_that_does_not_belong_is_refused_and_the_old_package_stays() {
        let folder = tempfile::tempdir().unwrap();
        let (good, old) =
            (zip_of("ios.arm64", folder.path()), folder.path().join("bosskit-0.0.1.zip"));
        fs::copy(&good, &old).unwrap();
        fs::write(folder.path().join(NAME), "old").unwrap();
        for (other, cause) in [(old, "another version"), (good.clone(), "holds ios.arm64 too")] {
            let package = Package { merge: vec![good.clone(), other], ..Package::default() };
            let error = format!("{:#}", package.write(folder.path()).unwrap_err());
            assert!(error.contains(cause), "{error}");
            assert_eq!(fs::read(folder.path().join(NAME)).unwrap(), b"old");
        }
    }
}
