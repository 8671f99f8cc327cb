//! The benchmark: fights at their default settings in a release export, against the same behaviour
//! in GDScript. It prints Markdown tables.

mod bullets;
mod crowds;
mod gallery;
mod lab;
mod rules;
mod sample;

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use self::crowds::{GODOT_PHYSICS, MAIN_SCENES, OTHER_SCENES, SCALED_SCENES, Scene};
use crate::export::Game;
use crate::godot::{FOR_ADDON, Godot};
use crate::{addon, project, root};

/// Only a run that hangs takes this long.
const LIMIT: Duration = Duration::from_secs(600);
/// How many times as fast as the script Bosskit should be.
const DEFAULT_GOAL: f64 = 2.0;
/// The most that ten times the fighters may cost, in time and in memory.
const SCALING_GOAL: f64 = 12.0;
/// Enough fighters for more than one row.
const REHEARSAL_COUNT: usize = 40;

#[derive(clap::Args)]
pub struct Bench {
    /// Runs only the scenes whose name contains this.
    filter: Option<String>,
    /// Runs only the main crowds, which takes under three minutes once the addon is built.
    #[arg(long)]
    quick: bool,
    /// How often to run each scene. The median counts.
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
}

impl Bench {
    pub fn run(&self) -> Result<()> {
        let (filter, rounds) = (self.filter.as_deref().unwrap_or_default(), self.rounds);
        let is_wanted = |name: &str| !self.quick && name.contains(filter);
        let main = MAIN_SCENES.into_iter().filter(|it| it.name.contains(filter));
        let scenes =
            Vec::from_iter(main.chain(OTHER_SCENES.into_iter().filter(|it| is_wanted(it.name))));
        let scaled = Vec::from_iter(SCALED_SCENES.into_iter().filter(|it| is_wanted(it)));
        let parts = ["bullets", "rules", "gallery", "lab"].map(is_wanted);
        ensure!(
            parts.contains(&true) || !scenes.is_empty() || !scaled.is_empty(),
            "no scene has \"{filter}\" in its name"
        );
        let (godot, addon) = (Godot::find(FOR_ADDON)?, addon::build()?);
        let game = export(&godot, &addon, |_| Ok(()))?;
        if !scenes.is_empty() {
            let needs_other = |it: &Scene| it.name.ends_with(GODOT_PHYSICS);
            let other =
                scenes.iter().any(needs_other).then(|| export(&godot, &addon, use_godot_physics));
            let other = other.transpose()?;
            crowds::compare(
                &scenes,
                |it| other.as_ref().filter(|_| needs_other(it)).unwrap_or(&game),
                rounds,
            )?;
        }
        if !scaled.is_empty() {
            crowds::scale(&game, &scaled, rounds)?;
        }
        let [has_bullets, has_rules, has_gallery, has_lab] = parts;
        has_bullets.then(|| bullets::run(&game, rounds)).transpose()?;
        has_rules.then(|| rules::run(&game, rounds)).transpose()?;
        if has_gallery || has_lab {
            let game = export(&godot, &addon, add_demo)?;
            has_gallery.then(|| gallery::run(&game, rounds)).transpose()?;
            has_lab.then(|| lab::run(&game, rounds)).transpose()?;
        }
        Ok(())
    }
}

/// Runs the scenes once with a few fighters, to see that the contenders still do the same.
pub fn rehearse(godot: &Godot, addon: &Path) -> Result<()> {
    let game = export(godot, addon, |_| Ok(()))?;
    lab::rehearse(&game)?;
    bullets::rehearse(&game)?;
    rules::rehearse(&game)?;
    crowds::rehearse(&game)
}

/// Exports a copy of `bench/`, once `edit` has changed it.
fn export(godot: &Godot, addon: &Path, edit: fn(&Path) -> Result<()>) -> Result<Game> {
    let folder = project::fresh(addon, &root().join("bench"))?;
    edit(folder.path())?;
    Game::export(godot, folder.path())
}

fn use_godot_physics(folder: &Path) -> Result<()> {
    project::configure(folder, "[physics]\n3d/physics_engine=\"GodotPhysics3D\"")
}

fn add_demo(folder: &Path) -> Result<()> {
    project::copy(&root().join("godot-project/demo"), &folder.join("demo"))?;
    fs::copy(root().join("tests/harness/lab_scene.gd"), folder.join("lab_scene.gd"))?;
    Ok(())
}

fn verdict(goal: f64, unit: &str, is_met: bool) -> String {
    format!("{goal}{unit}, {}", if is_met { "met" } else { "missed" })
}
