//! The notices of the crates that are compiled into the library.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Platform;
use crate::{cargo, project};

const PREFACE: &str = "\
Bosskit's library contains the Rust standard library (MIT OR Apache-2.0,
https://github.com/rust-lang/rust) and the crates below, all unchanged. Ship this file with your game.

Those under MPL-2.0 have their source at the address given, and their licence at
https://mozilla.org/MPL/2.0/. It covers those crates' files, and not your game.
";
/// How the names of a crate's legal files begin.
const LEGAL: [&str; 5] = ["licen", "unlicen", "copying", "copyright", "notice"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    /// None for those of this workspace.
    source: Option<String>,
    license: Option<String>,
    repository: Option<String>,
    manifest_path: PathBuf,
}

/// Each crate with its licence and source, and then each text once, under the crates that came with it.
pub fn of(platforms: &[Platform]) -> Result<String> {
    let (mut list, mut texts) = (String::new(), BTreeMap::<String, BTreeSet<String>>::new());
    for Crate { name, version, license, repository, manifest_path, .. } in linked(platforms)? {
        let license = license.with_context(|| format!("{name} names no licence"))?;
        list += &format!("{name} {version}: {license}, {}\n", repository.unwrap_or_default());
        for text in legal_texts(&manifest_path.with_file_name(""))? {
            texts.entry(text).or_default().insert(name.clone());
        }
    }
    let section = |(text, names): (String, BTreeSet<String>)| {
        format!("\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(names).join(", "))
    };
    Ok(format!("{PREFACE}\n{list}{}", texts.into_iter().map(section).collect::<String>()))
}

fn linked(platforms: &[Platform]) -> Result<Vec<Crate>> {
    let ask = |arguments: &[&str], for_platform: &str| -> Result<String> {
        let targets = platforms.iter().flat_map(|platform| [for_platform, platform.triple]);
        let output = cargo().args(arguments).args(targets).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "cargo could not list the dependencies");
        Ok(String::from_utf8(output.stdout)?)
    };
    let tree = ["tree", "--package=bosskit-godot", "--edges=normal,no-proc-macro", "--prefix=none"];
    let tree = ask(&tree, "--target")?;
    let in_tree: BTreeSet<Vec<_>> =
        tree.lines().map(|it| it.split(' ').take(2).collect()).collect();
    let Metadata { mut packages } =
        serde_json::from_str(&ask(&["metadata", "--format-version=1"], "--filter-platform")?)?;
    packages.retain(|it| {
        it.source.is_some() && in_tree.contains(&vec![&*it.name, &format!("v{}", it.version)])
    });
    Ok(packages)
}

fn legal_texts(folder: &Path) -> Result<Vec<String>> {
    let is_legal = |file: &PathBuf| {
        let name = file.to_string_lossy().to_lowercase();
        LEGAL.iter().any(|start| name.starts_with(start))
    };
    let files = project::files(folder)?.into_iter().filter(is_legal);
    files.map(|file| Ok(fs::read_to_string(folder.join(file))?.trim_end().to_owned())).collect()
}
