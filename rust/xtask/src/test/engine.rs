//! Runs the checks that need Godot, on all cores.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::stage::Stage;
use super::suite::{Host, Suite};
use super::{Tally, browser, canaries, lab, shipping, tables};
use crate::godot::VIRTUAL_DISPLAY;
use crate::{demo, project, reference, root};

pub const LIMIT: Duration = Duration::from_secs(300);

const EDITOR_PLUGIN: &str =
    "[editor_plugins]\nenabled=PackedStringArray(\"res://tests/harness/plugin.cfg\")";

/// The suites that run again with physics on its own thread.
const ON_A_THREAD: [&str; 21] = [
    "gaits/jumps",
    "gaits/contact",
    "gaits/bodies",
    "dim3/gait_jumps",
    "kinds",
    "rig_effects",
    "cover",
    "bodies",
    "footing",
    "hurtbox",
    "rest",
    "shortcuts/coasting",
    "shortcuts/flat_walk",
    "shortcuts/muted_move",
    "threads",
    "hazards/flight",
    "dim3/vocabulary",
    "dim3/cover",
    "dim3/bodies",
    "dim3/footing",
    "dim3/threads",
];

/// The gallery's suites that have a 3D boss, and so run again under Jolt.
const GALLERY_3D: [&str; 4] = ["all", "ember_drake", "reed_marshal", "tollkeeper"];

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

pub fn run(tally: &Tally) -> Result<()> {
    let stage = &Stage::prepare()?;
    let Stage { godot, project, .. } = stage;
    // The longest come first, so that no core is left alone with one at the end.
    let groups =
        [tables::run, shipping::run, lab::run, browser::run, canaries::run, autopilot, docs];
    let mut jobs = Vec::from(groups.map(|group| Box::new(move || group(tally, stage)) as Job));
    for name in suites_in("tests/editor")? {
        jobs.push(Box::new(move || tally.record_error(&name, in_editor(tally, stage, &name))));
    }
    let with = |features| Host::Featured(godot, project, features);
    let suites_3d = suites_in("tests/suites/dim3")?;
    let of_hazards = suites_in("tests/suites/hazards")?;
    let gallery_3d = GALLERY_3D.map(|name| format!("tests/suites/gallery/{name}")).to_vec();
    let threaded = ON_A_THREAD.map(|name| format!("tests/suites/{name}")).to_vec();
    let mut in_game = vec![
        (
            threaded.iter().filter(|name| suites_3d.contains(name)).cloned().collect(),
            with("jolt,threaded"),
        ),
        (threaded, with("threaded")),
        ([suites_3d, gallery_3d, of_hazards].concat(), with("jolt")),
        (suites_in("tests/suites")?, Host::Game(godot, project)),
    ];
    match which::which(VIRTUAL_DISPLAY) {
        Ok(_) => in_game.push((suites_in("tests/rendered")?, Host::Rendered(godot, project))),
        Err(_) => println!("Skipping tests/rendered, which needs {VIRTUAL_DISPLAY}."),
    }
    for (names, host) in in_game {
        for name in names {
            jobs.push(Box::new(move || Suite { name: &name, limit: LIMIT, host }.report_to(tally)));
        }
    }
    // One more than there are cores, as Godot spends part of each run waiting.
    let threads = thread::available_parallelism()?.get() + 1;
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| jobs.into_iter().par_bridge().for_each(|job| job()));
    Ok(())
}

fn autopilot(tally: &Tally, Stage { godot, project, .. }: &Stage) {
    tally.check("the_autopilot_wins_the_demo", || {
        demo::autopilot(godot, project)?.expect("Outcome: victory")
    });
}

fn docs(tally: &Tally, Stage { godot, project, .. }: &Stage) {
    tally.check("the_reference_is_up_to_date", || reference::check(godot, project));
}

/// The name of each script in `folder`.
pub fn suites_in(folder: &str) -> Result<Vec<String>> {
    let files = project::files(&root().join(folder))?;
    let stems = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".gd"));
    Ok(stems.map(|stem| format!("{folder}/{}", stem.replace('\\', "/"))).collect())
}

fn in_editor(tally: &Tally, stage: &Stage, name: &str) -> Result<()> {
    let copy = stage.copy(EDITOR_PLUGIN)?;
    Suite { name, limit: LIMIT, host: Host::Editor(&stage.godot, copy.path()) }.report_to(tally);
    Ok(())
}
