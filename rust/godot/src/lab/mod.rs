//! The `BosskitLab` class.

pub mod boss_model;
mod bot;
mod job;
pub mod settings;

use std::time::Duration;

use bosskit_lab::{Options, Report};
use godot::builtin::{AnyArray, AnyDictionary};
use godot::classes::Json;
use godot::global::{Error, type_convert};
use godot::prelude::*;
pub use job::Job;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::engine::disk;
use crate::nodes::AnyBoss;

/// How often an audit calls its `progress` callback.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

const NO_BOSS: &str = "the node is neither a Boss nor a Boss3D";

/// Checks whether a fight is fair. The lab audits each attack against a model of the player, and
/// bots play the fight many times. It runs the fight's rules outside the engine, and does not
/// disturb the boss.
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct BosskitLab;

#[godot_api]
impl BosskitLab {
    /// Returns a report on `boss`, a [Boss] or a [Boss3D], for the player that [method get_player]
    /// describes. The report has `stats` and `findings`. Each finding has a `rule`, a `subject`, a
    /// `message` and `changes`. The boss need not be in the scene tree, but has no arena outside
    /// it.
    #[func]
    fn audit(boss: Option<Gd<Node>>) -> VarDictionary {
        Self::audit_with(boss, VarDictionary::new().upcast_any_dictionary())
    }

    /// Like [method audit], with `options`: the player's numbers, such as `speed` and
    /// `reaction_time`, and `fights`, `seed`, `threads`, `ignore` and `progress`. If an option is
    /// invalid, logs an error and returns an empty report.
    #[func]
    fn audit_with(boss: Option<Gd<Node>>, options: AnyDictionary) -> VarDictionary {
        let report = try_to_audit(boss, &options).map(|report| to_godot(&json!(report)).to());
        report.map_err(|why| godot_error!("BosskitLab.audit: {why}.")).unwrap_or_default()
    }

    /// Applies the `changes` of one finding to the resources of `boss`. Does not save them.
    #[func]
    fn apply(boss: Gd<Node>, finding: AnyDictionary) {
        let Some(body) = AnyBoss::of(boss.clone()).map(|it| it.up()) else {
            return godot_error!("BosskitLab.apply: {NO_BOSS}.");
        };
        let Some((model, setup)) = boss_model::of(&body) else { return };
        let changes = finding.get("changes").and_then(|it| it.try_to::<AnyArray>().ok());
        let phases = boss.get("phases").to::<AnyArray>();
        for change in changes.iter().flat_map(AnyArray::iter_shared) {
            let Ok(change) = change.try_to::<AnyDictionary>() else { continue };
            let field = |key: &str| change.get(key).unwrap_or_default();
            let attacks = model.spec.attacks.iter().zip(&setup.attacks);
            let attacks =
                attacks.filter(|(spec, _)| field("attack") == spec.id.as_str().to_variant());
            let phase = field("phase")
                .try_to_relaxed::<i64>()
                .ok()
                .and_then(|slot| phases.get(slot as usize));
            let resources = attacks.map(|(_, attack)| attack.to_variant()).chain(phase);
            for mut resource in resources.filter_map(|it| it.try_to::<Gd<Resource>>().ok()) {
                let property = StringName::from(&field("property").stringify());
                let kind = resource.get(&property).get_type();
                resource.set(&property, &type_convert(&field("value"), kind.ord().into()));
            }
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

    /// Returns the player's numbers, such as `speed`, from the project settings under `bosskit/lab`
    /// or else the defaults. If a setting is invalid, logs an error and returns only defaults.
    #[func]
    fn get_player() -> VarDictionary {
        let refuse = |why| godot_error!("Among the project settings under bosskit/lab, {why}.");
        let options = read_options(&VarDictionary::new()).map_err(refuse);
        to_godot(&json!(options.unwrap_or_default().profile)).to()
    }
}

fn try_to_audit(boss: Option<Gd<Node>>, options: &AnyDictionary) -> Result<Report, String> {
    let mut options = options.duplicate_shallow();
    let progress = options.remove("progress").map(|it| it.try_to::<Callable>());
    let progress = progress.transpose().or(Err("`progress` has to be a Callable"))?;
    let options = read_options(&options)?;
    let boss = AnyBoss::of(boss.ok_or("the boss is null")?).ok_or(NO_BOSS)?;
    let (model, _) = boss_model::of(&boss.up()).ok_or("the boss is busy")?;
    let job = Job::start(model, options);
    loop {
        let outcome = job.wait(PROGRESS_INTERVAL);
        let (done, all) = job.progress.get();
        progress.as_ref().inspect(|callable| _ = callable.call(vslice![done as i64, all as i64]));
        if let Some(outcome) = outcome {
            return outcome;
        }
    }
}

/// The defaults, overridden by the project's settings and then by `options`.
pub fn read_options(options: &AnyDictionary) -> Result<Options, String> {
    let mut given: Map<_, _> = from_godot(&settings::stored().to_variant())?;
    given.extend(from_godot::<Map<_, _>>(&options.to_variant())?);
    Options::from_json(given).map_err(|why| why.to_string())
}

fn from_godot<T: DeserializeOwned>(value: &Variant) -> Result<T, String> {
    let text = Json::stringify_ex(value).sort_keys(false).full_precision(true).done();
    serde_json::from_str(&text.to_string()).map_err(|why| why.to_string())
}

/// Godot's own JSON parser would turn each count and index into a float.
fn to_godot(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => integer.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(list) => list.iter().map(to_godot).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            fields.iter().for_each(|(key, field)| dictionary.set(key.as_str(), &to_godot(field)));
            dictionary.to_variant()
        }
    }
}
