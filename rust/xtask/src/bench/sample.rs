//! Times the frames of a scene, and checks that two times can be compared.
//!
//! Each run is a process of its own, so that its memory can be told apart. The runs take turns
//! within each round, so that a busy machine slows them all alike.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::LIMIT;
use crate::export::Game;

/// The share by which the contenders' work may differ for their times still to be comparable.
const WORK_TOLERANCE: f64 = 0.05;

/// The two lines that a release export of Godot 4.6 logs as any BoneAttachment3D leaves the tree.
const BONE_ATTACHMENT_ERROR: [&str; 2] = ["Signal: 'skeleton_updated'", "at: _disconnect"];

/// The two implementations of each scene, as `bench/main.gd` names them.
pub const CONTENDERS: [&str; 2] = ["bosskit", "script"];

/// What `bench/main.gd` prints.
#[derive(Deserialize)]
pub struct Sample {
    /// Microseconds of CPU time for one frame.
    pub frame: f64,
    /// Kilobytes by which the process grew.
    pub memory: f64,
    /// What the fighters got done, such as hits and pixels walked.
    work: BTreeMap<String, f64>,
}

/// The median of each of `runs`, which are a contender and a number of fighters.
pub fn measure<const N: usize>(
    game: &Game,
    scene: &str,
    runs: [(&str, usize); N],
    rounds: NonZeroUsize,
) -> Result<[Sample; N]> {
    let mut samples = [(); N].map(|()| Vec::<Sample>::new());
    for _ in 0..rounds.get() {
        for ((contender, count), samples) in runs.iter().zip(&mut samples) {
            samples.push(run_once(game, &[scene, contender, &count.to_string()])?);
        }
    }
    Ok(samples.map(|samples| median(samples, |it| it.frame)))
}

/// Runs the game with `arguments`, and parses the JSON that it prints.
pub fn run_once<T: DeserializeOwned>(game: &Game, arguments: &[&str]) -> Result<T> {
    let mut run = game.run(arguments, LIMIT)?;
    let is_ours = |line: &&str| !BONE_ATTACHMENT_ERROR.iter().any(|it| line.contains(it));
    run.log = Vec::from_iter(run.log.lines().filter(is_ours)).join("\n");
    run.ensure_clean().with_context(|| format!("{} failed", arguments[0]))?;
    serde_json::from_str(&run.log).context(run.log)
}

pub fn median<T>(mut samples: Vec<T>, time: fn(&T) -> f64) -> T {
    samples.sort_by(|a, b| time(a).total_cmp(&time(b)));
    samples.swap_remove(samples.len() / 2)
}

pub fn ensure_same_work(scene: &str, ours: &Sample, theirs: &Sample) -> Result<()> {
    let (ours, theirs) = (&ours.work, &theirs.work);
    let is_close = |(a, b): (&f64, &f64)| (a - b).abs() <= WORK_TOLERANCE * a.max(*b);
    ensure!(
        ours.keys().eq(theirs.keys()) && ours.values().zip(theirs.values()).all(is_close),
        "in {scene}, Bosskit did {ours:?} and the script {theirs:?}"
    );
    let is_done = !ours.is_empty() && ours.values().all(|amount| *amount > 0.0);
    ensure!(is_done, "in {scene}, something never happened: {ours:?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn did(hits: f64, pixels: f64) -> Sample {
        let work = BTreeMap::from([("hits".into(), hits), ("pixels".into(), pixels)]);
        Sample { frame: 1.0, memory: 1.0, work }
    }

    #[test]
    fn times_count_only_if_both_did_all_of_the_work() {
        assert!(ensure_same_work("a", &did(100.0, 50.0), &did(97.0, 51.0)).is_ok());
        assert!(ensure_same_work("a", &did(100.0, 50.0), &did(100.0, 45.0)).is_err());
        assert!(ensure_same_work("a", &did(0.0, 50.0), &did(0.0, 50.0)).is_err());
    }
}
