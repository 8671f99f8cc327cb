//! Links for Linux with Zig, which can aim at an older glibc than this machine has.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::Platform;
use crate::cache_dir;

/// That of Debian 10 and RHEL 8.
pub const GLIBC: [u32; 2] = [2, 28];
const PACKAGES: [&str; 2] = ["cargo-zigbuild==0.24.1", "ziglang==0.17.1"];

/// Makes a build of `cargo`, with the cargo-zigbuild on the `PATH` or else one fetched into the cache.
pub fn build_for(platform: Platform, cargo: &mut Command) -> Result<&mut Command> {
    if which::which("cargo-zigbuild").is_err() {
        let programs = provision().context(
            "could not fetch cargo-zigbuild; install it and Zig, or Python 3 with its venv module",
        )?;
        let path = env::var_os("PATH").unwrap_or_default();
        cargo.env("PATH", env::join_paths([programs].into_iter().chain(env::split_paths(&path)))?);
    }
    let [major, minor] = GLIBC;
    Ok(cargo.args(["zigbuild", "--target", &format!("{}.{major}.{minor}", platform.triple)]))
}

/// The folder of its programs.
fn provision() -> Result<PathBuf> {
    let home = cache_dir()?.join(PACKAGES.join("-").replace("==", "-"));
    let programs = home.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let complete = home.join(".complete");
    if !complete.exists() {
        eprintln!("Installing cargo-zigbuild and Zig into {}", home.display());
        let shell = Shell::new()?;
        cmd!(shell, "python3 -m venv --clear {home}").quiet().output()?;
        cmd!(shell, "{programs}/pip install").args(PACKAGES).quiet().output()?;
        fs::write(complete, "")?;
    }
    Ok(programs)
}
