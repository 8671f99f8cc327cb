//! Unpacks Debian's own build of Godot 4.
//!
//! Debian 12 and 13 package only Godot 3, so it comes from a later suite, with that suite's libc
//! and Mesa, into a private folder. That needs no root, and the host's packages stay as they are.

use std::env::consts::ARCH;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const SUITE: &str = "forky";
const PACKAGES: [&str; 7] = [
    "godot",
    "godot-template-release",
    "patchelf",
    "libgl1",
    "libglx-mesa0",
    "libgl1-mesa-dri",
    "libegl1",
];
/// The programs, relative to the folder that they are unpacked into.
pub const EDITOR: &str = "usr/bin/godot";
pub const RELEASE_TEMPLATE: &str = "usr/bin/godot-template-release";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";

pub fn is_host() -> bool {
    let release = fs::read_to_string("/etc/os-release").unwrap_or_default();
    release.lines().any(|line| line == "ID=debian")
}

/// The path of `program` in `cache`, unpacked on first use.
pub fn provision(cache: &Path, program: &str) -> Result<PathBuf> {
    let home = &cache.join("godot-debian");
    let complete = home.join(".complete");
    if !complete.exists() || !home.join(program).exists() {
        eprintln!("Unpacking Debian's Godot into {}", home.display());
        let (shell, work) = (Shell::new()?, tempfile::tempdir()?);
        shell.remove_path(home)?;
        shell.create_dir(home)?;
        for package in download(&shell, work.path())? {
            cmd!(shell, "dpkg-deb --extract {package} {home}").quiet().run()?;
        }
        relink(&shell, home)?;
        shell.write_file(complete, "")?;
    }
    Ok(home.join(program))
}

/// Runs apt with a state of its own. As that lists nothing installed, apt fetches every dependency.
fn download(shell: &Shell, state: &Path) -> Result<Vec<PathBuf>> {
    let archives = state.join("cache/archives");
    shell.create_dir(state.join("lists/partial"))?;
    shell.create_dir(archives.join("partial"))?;
    shell.write_file(state.join("status"), "")?;
    let source = format!("deb [signed-by={KEYRING}] {} {SUITE} main\n", mirror(shell)?);
    shell.write_file(state.join("sources.list"), source)?;
    let options = [
        ("Dir::Etc::sourcelist", "sources.list"),
        ("Dir::Etc::sourceparts", "none"),
        ("Dir::State::lists", "lists"),
        ("Dir::State::status", "status"),
        ("Dir::Cache", "cache"),
    ];
    let options =
        &options.map(|(option, path)| format!("-o{option}={}", state.join(path).display()));
    let apt = || cmd!(shell, "apt-get -qq -oAcquire::Retries=3 {options...}").quiet();
    apt().arg("update").output()?;
    apt()
        .args(["install", "--yes", "--download-only", "--no-install-recommends"])
        .args(PACKAGES)
        .output()?;
    let files = shell.read_dir(archives)?.into_iter();
    Ok(files.filter(|file| file.extension().is_some_and(|extension| extension == "deb")).collect())
}

/// The Debian mirror that the host is set up to use.
fn mirror(shell: &Shell) -> Result<String> {
    let format = "$(REPO_URI) $(COMPONENT)";
    let sources = cmd!(shell, "apt-get indextargets --no-release-info --format {format}").read()?;
    let mirrors = sources.lines().filter_map(|source| source.strip_suffix(" main"));
    let mirror = mirrors
        .filter(|uri| !uri.contains("security"))
        .min_by_key(|uri| !uri.ends_with("/debian/"));
    Ok(mirror.context("apt's sources list no Debian mirror")?.to_owned())
}

/// Points the programs at the loader and libraries beside them.
fn relink(shell: &Shell, home: &Path) -> Result<()> {
    let lib = home.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let libraries = shell.read_dir(&lib)?;
    let named = |prefix: &'static str| {
        libraries.iter().filter(move |path| {
            !path.is_symlink()
                && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
        })
    };
    let loader = named("ld-linux").next().context("the packages hold no dynamic loader")?;
    let patchelf = || cmd!(shell, "{loader} --library-path {lib} {home}/usr/bin/patchelf").quiet();
    // A library with a RUNPATH of its own ignores the editor's, and would load the host's libraries.
    let wayward = ["libpulse.so", "libpulse-simple.so", "libLLVM.so"].into_iter().flat_map(named);
    patchelf().arg("--remove-rpath").args(wayward).run()?;
    let search = format!("{0}:{0}/pulseaudio", lib.display());
    patchelf()
        .arg("--set-interpreter")
        .arg(loader)
        .args(["--force-rpath", "--set-rpath", &search])
        .args([EDITOR, RELEASE_TEMPLATE].map(|program| home.join(program)))
        .run()?;
    Ok(())
}
