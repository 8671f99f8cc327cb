//! Compiles an extension's library into a folder's `bin/`.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::{Platform, zig};
use crate::{cargo, target_dir};

/// One of the libraries of `bosskit-godot`.
#[derive(Clone, Copy)]
pub struct Library {
    pub name: &'static str,
    /// How Cargo is asked for it, and the subfolder that it comes in.
    selector: &'static str,
    subfolder: &'static str,
}

pub const ADDON: Library = Library { name: "bosskit", selector: "--lib", subfolder: "" };
/// The extension that panics on request.
pub const PANIC_CANARY: Library =
    Library { name: "panic_canary", selector: "--example=panic_canary", subfolder: "examples" };

/// Which machines the library has to load on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// This one, which takes nothing but Rust.
    Local,
    /// Any of its platform.
    Portable,
}

impl Library {
    /// Its path in an extension's folder.
    pub fn file(self, platform: Platform) -> String {
        format!("bin/{}", platform.library_file(&format!("{}.{platform}", self.name)))
    }

    pub fn platforms_in(self, folder: &Path) -> Vec<Platform> {
        Platform::ALL.into_iter().filter(|it| folder.join(self.file(*it)).is_file()).collect()
    }

    pub fn build(self, platform: Platform, link: Link, folder: &Path) -> Result<()> {
        let (mut command, mut output) = (cargo(), target_dir());
        let profile = &env::var("BOSSKIT_PROFILE").unwrap_or("release".into());
        match link {
            Link::Local => command.arg("build"),
            Link::Portable if platform.os == "linux" => zig::build_for(platform, &mut command)?,
            Link::Portable => command.args(["build", "--target", platform.triple]),
        };
        let status = command
            .args(["--profile", profile, "--package=bosskit-godot", self.selector])
            .status()?;
        ensure!(status.success(), "the extension did not compile for {platform}");
        output.extend((link == Link::Portable).then_some(platform.triple));
        output.extend([profile, self.subfolder, &platform.library_file(self.name)]);

        fs::create_dir_all(folder.join("bin"))?;
        // Writing into a library that an open editor has loaded would crash it; renaming does not.
        let fresh = folder.join("bin/incoming");
        fs::copy(&output, &fresh).with_context(|| format!("cannot copy {}", output.display()))?;
        Ok(fs::rename(&fresh, folder.join(self.file(platform)))?)
    }
}
