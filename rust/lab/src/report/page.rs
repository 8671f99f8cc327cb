//! Renders reports as HTML.

use minijinja::{Environment, UndefinedBehavior, context};
use serde::Serialize;

/// Renders a list of reports as one self-contained page. Any other value is an error.
pub fn to_html(reports: &impl Serialize) -> Result<String, minijinja::Error> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_trim_blocks(true);
    templates.set_lstrip_blocks(true);
    // The `.html` suffix turns on escaping. Nothing from a report goes into the script or the style.
    templates.render_named_str(
        "report.html",
        include_str!("page.html"),
        context! { reports, style => include_str!("page.css"), script => include_str!("page.js") },
    )
}
