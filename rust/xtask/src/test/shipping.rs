//! The zip, in a stranger's project and in exported games.

use std::fs;

use anyhow::{Context, Result, ensure};
use object::read::elf::ElfFile64;
use object::{Endianness, Object};

use super::Tally;
use super::engine::LIMIT;
use super::stage::Stage;
use super::suite::{Host, RUNNER, Suite};
use crate::addon::{self, ADDON, GLIBC, Platform};
use crate::export::Game;
use crate::godot::Run;
use crate::soak::Soak;
use crate::{bench, project, root};

/// The suites in which game code frees things or calls back in, which the editor's binary guards
/// against and a release does not, and those that load.
const IN_EXPORT: [&str; 8] = [
    "freeing",
    "dim3/freeing",
    "lifetime",
    "dim3/lifetime",
    "damage_contract",
    "dim3/damage_contract",
    "scripts",
    "loading",
];
/// Exports are set up for Linux only.
const CAN_EXPORT: bool = cfg!(target_os = "linux");

pub fn run(tally: &Tally, stage: &Stage) {
    tally.check("the_zip_holds_the_addon_and_its_notices", || contents(stage));
    tally.check("the_zip_works_in_an_empty_project", || in_empty_project(stage));
    tally.check("a_first_headless_import_ends_cleanly", || {
        project::import(&stage.godot, stage.small_project("first_boss")?.path())
    });
    if CAN_EXPORT {
        tally.check("the_library_is_stripped_and_needs_only_an_old_glibc", || linkage(stage));
        tally.check("debug_is_inert_in_a_release_export", || debug_in_release(stage));
        tally.check("a_short_soak_leaves_nothing_behind", || {
            Soak { minutes: 4, seed: 1 }.play(&stage.godot, &stage.addon)?.expect("Both are flat.")
        });
        tally.check("the_benchmark_compares_like_with_like", || {
            bench::rehearse(&stage.godot, &stage.addon)
        });
        tally.record_error("exporting the tests", suites_in_export(tally, stage));
    }
}

fn contents(stage: &Stage) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let addon = addon::unpack(&stage.zip, folder.path())?;
    ensure!(project::files(folder.path())?.iter().all(|it| it.starts_with(addon::FOLDER)));
    let read = |file: &str| fs::read_to_string(addon.join(file)).context(file.to_owned());
    let manifest = read("bosskit.gdextension")?;
    let named = manifest.split('"').filter(|it| it.starts_with("bin/") || it.starts_with("res://"));
    let named: Vec<_> = named.map(|it| it.trim_start_matches("res://addons/bosskit/")).collect();
    ensure!(named.iter().all(|file| addon.join(file).is_file()), "{manifest}");
    ensure!(named[..2] == [&ADDON.file(Platform::host()?), "icons/AttackDef.svg"], "{manifest}");
    ensure!(read("LICENSE")?.contains("MIT"));
    let notices = read("THIRD_PARTY_NOTICES.txt")?;
    let gdext = notices.lines().find(|line| line.starts_with("godot-core "));
    ensure!(gdext.is_some_and(|line| line.contains("MPL-2.0, https://")), "{notices}");
    ensure!(notices.contains("Permission is hereby granted") && !notices.contains("proptest"));
    Ok(())
}

/// From the first time that the editor opens it to the game that a player gets.
fn in_empty_project(Stage { godot, zip, .. }: &Stage) -> Result<()> {
    let (folder, victory) = (tempfile::tempdir()?, "The boss is down.");
    let folder = folder.path();
    project::copy(&root().join("tests/projects/first_boss"), folder)?;
    addon::unpack(zip, folder)?;
    Run::isolated(&mut godot.headless_command(folder, &["--editor", "--", "first_open"]), LIMIT)?
        .expect("Boss has its help.")?;
    godot.headless(folder, &["--fixed-fps", "60"], LIMIT)?.expect(victory)?;
    if CAN_EXPORT { Game::export(godot, folder)?.run(&[], LIMIT)?.expect(victory) } else { Ok(()) }
}

fn linkage(stage: &Stage) -> Result<()> {
    let bytes = fs::read(stage.addon.join(ADDON.file(Platform::host()?)))?;
    let library = ElfFile64::<Endianness>::parse(&*bytes)?;
    ensure!(library.symbol_table().is_none() && !library.has_debug_symbols(), "it is not stripped");
    let (endian, sections) = (library.endian(), library.elf_section_table());
    let versions = sections.versions(endian, &*bytes)?.context("it asks for no versions")?;
    let mut needed = Vec::new();
    for (symbol, _) in library.elf_dynamic_symbol_table().enumerate() {
        let version = versions.version(versions.version_index(endian, symbol))?;
        let name = str::from_utf8(version.map_or(b"", |it| it.name()))?;
        if let Some(numbers) = name.strip_prefix("GLIBC_") {
            needed.push(numbers.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>()?);
        }
    }
    let newest = needed.into_iter().max().context("it asks for no glibc")?;
    ensure!(newest[..] <= GLIBC[..], "it needs glibc {newest:?}");
    Ok(())
}

fn debug_in_release(stage: &Stage) -> Result<()> {
    let (folder, state_line) = (stage.small_project("debug_enemy")?, "Enemy: idle -> windup");
    let run = Game::export(&stage.godot, folder.path())?.run(&[], LIMIT)?;
    ensure!(!run.log.contains(state_line), "the release export logs its states:\n{}", run.log);
    run.expect("The enemy hit.")?;
    stage.godot.headless(folder.path(), &["--fixed-fps", "60"], LIMIT)?.expect(state_line)
}

fn suites_in_export(tally: &Tally, stage: &Stage) -> Result<()> {
    // A release holds back what it prints, which would put the verdicts after the errors.
    let settings =
        format!("[application]\nrun/main_scene=\"{RUNNER}\"\nrun/flush_stdout_on_print=true");
    let copy = stage.copy(&settings)?;
    let game = &Game::export(&stage.godot, copy.path())?;
    for name in IN_EXPORT.map(|name| format!("tests/suites/{name}")) {
        Suite { name: &name, limit: LIMIT, host: Host::Export(game) }.report_to(tally);
    }
    Ok(())
}
