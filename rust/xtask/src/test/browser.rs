//! Opens the lab's report in a real browser, and works it with `tests/browser/report.js`.

use std::fs;
use std::process::Command;

use anyhow::Result;

use super::Tally;
use super::engine::LIMIT;
use super::lab::UNFAIR;
use super::stage::Stage;
use crate::godot::Run;
use crate::lab::command;
use crate::root;

const BROWSER: &str = "chromium";
const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--virtual-time-budget=20000",
    "--dump-dom",
];

pub fn run(tally: &Tally, Stage { godot, project, .. }: &Stage) {
    if which::which(BROWSER).is_err() {
        return println!("Skipping the test of the lab's report, which needs {BROWSER}.");
    }
    tally.check("the_report_works_in_a_browser", || {
        let folder = tempfile::tempdir()?;
        let page = folder.path().join("report.html");
        let options = ["--fights=2".into(), format!("--report={}", page.display())];
        let mut lab = command(godot, project, &project.join(UNFAIR), &options)?;
        Run::of(&mut lab, LIMIT)?.expect_exit(1, "Wrote")?;
        let script = fs::read_to_string(root().join("tests/browser/report.js"))?;
        fs::write(&page, format!("{}<script>{script}</script>", fs::read_to_string(&page)?))?;
        let mut browser = Command::new(BROWSER);
        browser.args(FLAGS).args(is_root()?.then_some("--no-sandbox"));
        browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        Run::of(browser.arg(&page), LIMIT)?.expect_exit(0, "<body>Faults: none.</body>")
    });
}

/// Chromium does not start as root with its sandbox on.
fn is_root() -> Result<bool> {
    Ok(cfg!(unix) && Command::new("id").arg("-u").output()?.stdout == b"0\n")
}
