//! Builds the extension and lays it out as an addon.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::godot::FOR_ADDON;
use crate::{cargo, project, root, target_dir};

/// Builds the addon, and returns its folder.
pub fn build() -> Result<PathBuf> {
    let folder = root().join("godot-project/addons/bosskit");
    let mut icons = String::new();
    for file in project::files(&folder.join("icons"))? {
        if let Some(class) = file.to_string_lossy().strip_suffix(".svg") {
            icons += &format!("{class} = \"res://addons/bosskit/icons/{class}.svg\"\n");
        }
    }
    let library = compile(&["--lib"], "", "bosskit")?;
    install(&library, &folder, "bosskit", &format!("\n[icons]\n\n{icons}"))?;
    fs::copy(root().join("LICENSE"), folder.join("LICENSE"))?;
    Ok(folder)
}

/// Builds the extension that panics on request into `folder`.
pub fn build_panic_canary(folder: &Path) -> Result<()> {
    let name = "panic_canary";
    install(&compile(&["--example", name], "examples", name)?, folder, name, "")
}

fn compile(target: &[&str], subfolder: &str, name: &str) -> Result<PathBuf> {
    let status =
        cargo().args(["build", "--release", "--package", "bosskit-godot"]).args(target).status()?;
    ensure!(status.success(), "the extension did not compile");
    Ok(target_dir().join("release").join(subfolder).join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")))
}

/// Copies `library` into `folder`, beside a manifest that lists just that one binary.
fn install(library: &Path, folder: &Path, name: &str, more_sections: &str) -> Result<()> {
    let platform = format!("{OS}.{}", ARCH.replace("aarch64", "arm64"));
    let binary = format!("bin/{DLL_PREFIX}{name}.{platform}{DLL_SUFFIX}");
    fs::create_dir_all(folder.join("bin"))?;
    // Writing into a library that an open editor has loaded would crash it; renaming does not.
    let fresh = folder.join("bin/incoming");
    fs::copy(library, &fresh).with_context(|| format!("cannot copy {}", library.display()))?;
    fs::rename(&fresh, folder.join(&binary))?;
    let manifest = format!(
        "[configuration]\n\n\
         entry_symbol = \"gdext_rust_init\"\n\
         compatibility_minimum = \"{FOR_ADDON}\"\n\n\
         [libraries]\n\n\
         {platform} = \"{binary}\"\n{more_sections}"
    );
    Ok(fs::write(folder.join(format!("{name}.gdextension")), manifest)?)
}
