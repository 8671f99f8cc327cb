//! What the checks in Godot run on: the zip, and a project that it is unpacked into.

use std::path::PathBuf;
use std::thread;

use anyhow::Result;
use tempfile::TempDir;
use xshell::Shell;

use crate::addon::{self, Link, PANIC_CANARY, Package, Platform};
use crate::godot::{FOR_TESTS, Godot};
use crate::{project, root, target_dir};

pub struct Stage {
    pub godot: Godot,
    pub zip: PathBuf,
    /// The demo with the tests and docs in it, away from the files that are checked in.
    pub project: PathBuf,
    /// The addon in that project.
    pub addon: PathBuf,
}

impl Stage {
    pub fn prepare() -> Result<Self> {
        let fetching = thread::spawn(|| Godot::find(FOR_TESTS));
        let zip = Package::default().write(&target_dir().join("tested-package"));
        let (godot, zip) = (fetching.join().expect("finding Godot does not panic")?, zip?);

        let (shell, project) = (Shell::new()?, target_dir().join("godot-tests"));
        // The import cache stays, which makes the next run quicker.
        for entry in shell.read_dir(shell.create_dir(&project)?)? {
            if !entry.ends_with(".godot") {
                shell.remove_path(entry)?;
            }
        }
        project::copy(&root().join("godot-project"), &project)?;
        shell.remove_path(project.join(addon::FOLDER))?;
        let addon = addon::unpack(&zip, &project)?;
        for folder in ["data", "docs", "tests"] {
            project::copy(&root().join(folder), &project.join(folder))?;
        }
        shell.write_file(project.join("docs/.gdignore"), "")?;
        // Runs are side by side, and would all rotate the one log.
        project::configure(&project, "[debug]\nfile_logging/enable_file_logging.pc=false")?;
        project::configure(
            &project,
            "[physics]\n2d/run_on_separate_thread.threaded=true\n3d/run_on_separate_thread.threaded=true",
        )?;
        let canaries = &project.join("tests/canaries");
        PANIC_CANARY.build(Platform::host()?, Link::Portable, canaries)?;
        addon::write_manifest(PANIC_CANARY, canaries, "")?;
        project::import(&godot, &project)?;
        Ok(Self { godot, zip, project, addon })
    }

    /// A copy of the project with more `settings`, for tests that write to it.
    pub fn copy(&self, settings: &str) -> Result<TempDir> {
        let (copy, cache) = (tempfile::tempdir()?, ".godot");
        project::copy(&self.project, copy.path())?;
        project::copy(&self.project.join(cache), &copy.path().join(cache))?;
        project::configure(copy.path(), settings)?;
        Ok(copy)
    }

    /// One of `tests/projects/`, outside the repository and with the addon.
    pub fn small_project(&self, name: &str) -> Result<TempDir> {
        project::fresh(&self.addon, &root().join("tests/projects").join(name))
    }
}
