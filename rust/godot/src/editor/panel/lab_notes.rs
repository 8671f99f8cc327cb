//! Words the lab's report as notes for the Fight panel.

use std::rc::Rc;

use bosskit_lab::{Profile, Report, Verdict};
use godot::classes::{EditorPaths, Os, ProjectSettings};
use godot::prelude::*;

use super::notes::Note;
use crate::editor::widgets::{Tone, editor, number};
use crate::engine::disk;

/// The note on the whole of `report`, with a link to its page.
pub fn summary(report: &Report, is_current: bool) -> Note {
    let title = format!("{}{}", report.summary[..1].to_uppercase(), &report.summary[1..]);
    let Profile { health, attack_damage, .. } = report.profile;
    let rates = report.stats.playtests.iter();
    let rates: Vec<_> =
        rates.map(|it| format!("{} {:.0}%", it.skill, it.win_rate.value * 100.0)).collect();
    let [health, damage] = [number(health, 1), number(attack_damage, 2)];
    let text = match rates.join(", ") {
        rates if rates.is_empty() => "No bots played.".to_owned(),
        rates => format!(
            "Bots win: {rates}. They have {health} health and deal {damage} a strike; set your own under Player."
        ),
    };
    let note = match is_current {
        true => Note::new(if report.is_clean() { Tone::Good } else { Tone::Plain }, title, text),
        false => Note::new(Tone::Caution, format!("{title} before your edits"), "Audit again."),
    };
    let report = report.clone();
    let open = move || {
        _ = open(&report).map_err(|why| godot_error!("Cannot open the lab's report: {why}."))
    };
    Note { links: vec![("Open report", Rc::new(open))], ..note }
}

/// A note for each attack that was not checked, and one that lists the unfair and the fair ones.
pub fn verdicts(report: &Report) -> Vec<Note> {
    let unchecked = report.verdicts.iter().filter_map(|it| {
        Some(Note::new(
            Tone::Caution,
            format!("{}: not checked", it.attack),
            it.not_checked.as_ref()?,
        ))
    });
    let listed = [(Verdict::Unfair, Tone::Danger, "Unfair"), (Verdict::Fair, Tone::Good, "Fair")];
    let listed = listed.into_iter().filter_map(|(verdict, tone, title)| {
        let names = Vec::from_iter(
            report.verdicts.iter().filter(|it| it.verdict == verdict).map(|it| it.attack.as_str()),
        );
        (!names.is_empty()).then(|| Note::new(tone, title, names.join(", ")))
    });
    unchecked.chain(listed).collect()
}

/// Writes the report into the editor's folder for this project, and opens it in a browser.
fn open(report: &Report) -> Result<(), Box<dyn std::error::Error>> {
    let folder = editor().get_editor_paths().as_deref().map(EditorPaths::get_project_settings_dir);
    let path = folder.ok_or("the editor has no folder")?.path_join("bosskit-lab.html");
    let path = ProjectSettings::singleton().globalize_path(&path);
    disk::replace(&[(&path, &bosskit_lab::to_html(&[report])?)])?;
    match Os::singleton().shell_open(&path) {
        godot::global::Error::OK => Ok(()),
        _ => Err(format!("no browser took {path}").into()),
    }
}
