//! The `BosskitLab` class.

mod bot;
pub mod changes;
pub mod fight_model;
pub mod fighter_model;
mod job;
mod json;
mod level;
pub mod settings;

use std::time::Duration;

use bosskit_core::math::Plane;
use bosskit_lab::ProfileName;
use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::Json;
use godot::global::{Error, type_convert};
use godot::prelude::*;
pub use job::{Job, Work};
use serde::Serialize;
use serde_json::{Value, json};

use self::json::{from_godot, to_godot};
use crate::engine::dimension::Body;
use crate::engine::disk;
use crate::runtime::driver_of;

/// How often an audit calls its `progress` callback.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Checks whether a fight is fair. The lab audits each attack against a model of the player, and
/// bots play the fight many times. It runs the fight's rules outside the engine, and does not
/// disturb the boss.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct BosskitLab;

#[godot_api]
impl BosskitLab {
    /// Returns a report on `boss`, which is a boss or an enemy, for the player that [method get_player]
    /// describes. The report has `findings`, `verdicts` and `stats`. Each finding has a `rule`, a `subject`,
    /// a `message` and `changes`. The boss need not be in the scene tree, but has no level outside it.
    #[func]
    fn audit(boss: Option<Gd<Node>>) -> VarDictionary {
        Self::audit_with(boss, VarDictionary::new().upcast_any_dictionary())
    }

    /// Like [method audit], with `options`: a `profile`, the player's numbers, such as `speed` and
    /// `jump_height`, and `fights`, `seed`, `threads`, `ignore` and `progress`. If an option is
    /// invalid, logs an error and returns an empty report.
    #[func]
    fn audit_with(boss: Option<Gd<Node>>, options: AnyDictionary) -> VarDictionary {
        run("audit", boss, &options, bosskit_lab::examine)
    }

    /// Finds the smallest changes with which a bot wins a share of its fights, in some time, and which make
    /// no new finding. The `options` are those of [method audit_with], with `skill`, and `win_rate` or
    /// `seconds` or both. Changes nothing, and returns a finding for [method apply]. If the target is out of
    /// reach, its `is_reached` is false and it has no `changes`.
    #[func]
    fn tune(boss: Option<Gd<Node>>, options: AnyDictionary) -> VarDictionary {
        run("tune", boss, &options, bosskit_lab::tune)
    }

    /// Applies the `changes` of one finding to `boss` and its resources. Does not save them.
    #[func]
    fn apply(boss: Gd<Node>, finding: AnyDictionary) {
        let changes = fighter_body(Some(boss)).and_then(|boss| {
            let changes =
                finding.get("changes").ok_or("this is no finding, as it has no `changes`")?;
            let changes: Vec<_> = from_godot(&changes)?;
            changes::resolve(&boss, &changes).ok_or("the boss is busy".to_owned())
        });
        for (mut object, property, value) in
            changes.map_err(|why| godot_error!("BosskitLab.apply: {why}.")).unwrap_or_default()
        {
            let kind = object.get(&property).get_type();
            object.set(&property, &type_convert(&value.to_variant(), kind.ord().into()));
        }
    }

    /// Returns an array of reports as one self-contained HTML page.
    #[func]
    fn to_html(reports: AnyArray) -> GString {
        let page = from_godot::<Value>(&reports.to_variant())
            .and_then(|reports| bosskit_lab::to_html(&reports).map_err(|error| error.to_string()));
        let refuse =
            |why| godot_error!("BosskitLab.to_html: this is not a list of reports: {why}.");
        page.map_err(refuse).unwrap_or_default().as_str().into()
    }

    /// Writes an array of reports to two files: `path` plus `.html`, and `path` plus `.json`. If
    /// either cannot be written, logs why and leaves both files unchanged.
    #[func]
    fn save(reports: AnyArray, path: GString) -> Error {
        let json = Json::stringify_ex(&reports.to_variant()).indent("\t").sort_keys(false).done();
        let (page, json) = (Self::to_html(reports).to_string(), json.to_string());
        if page.is_empty() {
            return Error::ERR_INVALID_DATA;
        }
        let [page_path, json_path] =
            ["html", "json"].map(|it| GString::from(&format!("{path}.{it}")));
        disk::to_script_error(
            "BosskitLab.save",
            disk::replace(&[(&page_path, &page), (&json_path, &json)]),
        )
    }

    /// Returns the player's numbers, such as `speed`, from the project settings under `bosskit/lab`, or
    /// else from the profile for the `view`: `side`, `top_down` or `3d`. If a setting or the view is
    /// invalid, logs an error and returns only defaults.
    #[func]
    fn get_player(#[opt(default = "side")] view: GString) -> VarDictionary {
        let plane = match view.to_string().as_str() {
            "side" => Ok(Plane::Side),
            "top_down" => Ok(Plane::TopDown),
            "3d" => Ok(Plane::ThreeD),
            _ => Err("BosskitLab.get_player: the views are side, top_down and 3d".to_owned()),
        };
        let explain = |why| format!("Among the project settings under bosskit/lab, {why}");
        let options = plane.clone().and_then(|it| settings::options_in(it, []).map_err(explain));
        let profile = options.map(|it| it.profile).map_err(|why| godot_error!("{why}."));
        to_godot(&json!(profile.unwrap_or(ProfileName::Auto.profile(plane.unwrap_or(Plane::Side)))))
            .to()
    }
}

/// The body of `node`, if it is a boss or an enemy.
fn fighter_body(node: Option<Gd<Node>>) -> Result<Body, String> {
    let node = node.ok_or("the boss is null")?;
    let body = Body::of(node.clone()).filter(|_| driver_of(node).is_some());
    Ok(body.ok_or("the node is neither a boss nor an enemy")?)
}

/// Does `work` on other threads, and meanwhile calls the `progress` of `options`. Returns the result as a dictionary.
fn run<T: Serialize + Send + 'static>(
    method: &str,
    boss: Option<Gd<Node>>,
    options: &AnyDictionary,
    work: Work<T>,
) -> VarDictionary {
    let outcome = try_to_run(boss, options, work).map(|it| to_godot(&json!(it)).to());
    outcome.map_err(|why| godot_error!("BosskitLab.{method}: {why}.")).unwrap_or_default()
}

fn try_to_run<T: Send + 'static>(
    boss: Option<Gd<Node>>,
    options: &AnyDictionary,
    work: Work<T>,
) -> Result<T, String> {
    let mut options = options.duplicate_shallow();
    let progress = options.remove("progress").map(|it| it.try_to::<Callable>());
    let progress = progress.transpose().or(Err("`progress` has to be a Callable"))?;
    let boss = fighter_body(boss)?;
    let options = settings::options_for(&boss, &options)?;
    let (model, _) = fight_model::of(&boss).ok_or("the boss is busy")?;
    let job = Job::start(work, model, options);
    loop {
        let outcome = job.wait(PROGRESS_INTERVAL);
        let (done, all) = job.progress.get();
        progress.as_ref().inspect(|callable| _ = callable.call(vslice![done as i64, all as i64]));
        if let Some(outcome) = outcome {
            return outcome;
        }
    }
}
