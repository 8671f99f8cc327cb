//! Builds, tests and runs Bosskit. Each command does all of its own set-up.

mod addon;
mod bench;
mod demo;
mod export;
mod godot;
mod lab;
mod probe;
mod project;
mod reference;
mod soak;
mod test;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// Builds, tests and runs Bosskit.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Builds the optimised addon into godot-project/addons/bosskit/.
    Build,
    /// Writes dist/bosskit-<version>.zip, the addon as users get it.
    Package(addon::Package),
    /// Builds the addon and opens the demo.
    Demo {
        /// A fight table to open in the boss room, in place of the demo's own.
        #[arg(conflicts_with = "headless")]
        table: Option<PathBuf>,
        /// Lets an autopilot play the side-view fight, and prints it. Implied when there is no display.
        #[arg(long)]
        headless: bool,
    },
    /// Has an autopilot fight each boss of a table to the death, and prints what it saw.
    Probe(probe::Probe),
    /// Audits and playtests the bosses of a scene or a fight table. Exits with 1 on a finding.
    Lab {
        /// A .tscn or a .json file.
        file: PathBuf,
        /// Options such as --boss=ID and --reaction-time=0.3. See docs/lab.md.
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Runs rustfmt, clippy, the Rust tests and the Godot tests.
    Test {
        /// Runs only the tests whose name contains this.
        filter: Option<String>,
    },
    /// Holds the lab's verdicts and win rates against the engine, for the gallery and for random attacks.
    Prove {
        /// Runs only the suites whose name contains this.
        filter: Option<String>,
    },
    /// Times crowds in a release export against the same behaviour in GDScript.
    Bench(bench::Bench),
    /// Abuses fighters at random in a release export, and checks that nothing piles up.
    Soak(soak::Soak),
    /// Writes docs/reference.md from the doc comments of the Godot classes.
    Reference,
    /// Writes the JSON Schema of fight tables into data/.
    Schema,
    /// Prints the path of the Godot that the other commands use, fetching one if need be.
    Godot,
}

fn main() -> Result<ExitCode> {
    match Command::parse() {
        Command::Build => println!("The addon is in {}", demo::build()?.display()),
        Command::Package(package) => {
            println!("The addon is in {}", package.write(&root().join("dist"))?.display());
        }
        Command::Soak(soak) => soak::run(soak)?,
        Command::Demo { table, headless } => demo::run(table.as_deref(), headless)?,
        Command::Probe(probe) => probe::run(probe)?,
        Command::Lab { file, options } => return Ok(lab::run(&file, &options)),
        Command::Reference => reference::write()?,
        Command::Schema => {
            let status =
                cargo().args(["run", "--package=bosskit-table", "--example=schema"]).status()?;
            ensure!(status.success(), "the schema was not written");
        }
        Command::Test { filter } => return Ok(test::run(&filter.unwrap_or_default())),
        Command::Prove { filter } => test::prove(&filter.unwrap_or_default())?,
        Command::Bench(bench) => bench.run()?,
        Command::Godot => println!("{}", godot::Godot::find(godot::FOR_ADDON)?.path().display()),
    }
    Ok(ExitCode::SUCCESS)
}

/// The top of the repository.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.ancestors().nth(2).expect("xtask lives in rust/xtask")
}

/// Where Cargo builds.
fn target_dir() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Where fetched tools are kept.
fn cache_dir() -> Result<PathBuf> {
    Ok(dirs::cache_dir().context("this system has no cache folder")?.join("bosskit"))
}

/// Cargo, at the top of the repository.
fn cargo() -> std::process::Command {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.current_dir(root()).env("CARGO_TARGET_DIR", target_dir());
    cargo
}
