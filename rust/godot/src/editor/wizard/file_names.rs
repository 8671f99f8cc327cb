//! Checks that file and folder names work in Godot and on every system. Windows is the strictest.

use godot::classes::DirAccess;
use godot::prelude::*;

/// Windows reserves these names for devices, in any case and with any extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
const PORTS: [&str; 2] = ["com", "lpt"];
const PORT_NUMBERS: &str = "0123456789¹²³";
/// The most bytes in a folder's name.
const MAX_NAME_BYTES: usize = 255;
/// The most bytes in a file stem. A path holds two, and many Windows programs stop at 260 in all.
const MAX_STEM_BYTES: usize = 48;

/// Turns `name` into a file stem. If Windows reserves that stem, adds `kind` and returns a remark.
pub fn stem(name: &GString, kind: &str) -> (String, Option<String>) {
    let name = name.to_snake_case().to_string();
    let words: Vec<_> =
        name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let mut stem = if words.is_empty() { kind.into() } else { words.join("_") };
    stem.truncate(stem.floor_char_boundary(MAX_STEM_BYTES));
    if !is_a_device(&stem) {
        return (stem, None);
    }
    let remark = format!("Windows cannot store a file called {stem}, so it is {stem}_{kind}.");
    (format!("{stem}_{kind}"), Some(remark))
}

/// Checks that `folder` is a usable path. The folder need not exist yet.
pub fn check_folder(folder: &GString) -> Result<(), String> {
    let folder = folder.to_string();
    let is_visible = |path: &&str| !path.split('/').any(|name| name.starts_with('.'));
    let path = folder.strip_prefix("res://").filter(is_visible);
    let path = path.ok_or("Choose a folder in the project, such as res://bosses.")?;
    let mut parent = GString::from("res://");
    for name in path.split('/') {
        if let Some(why) = why_invalid(name) {
            return Err(format!("Windows cannot store a folder called \"{name}\": {why}."));
        }
        if let Some(twin) = case_clash(name, &parent) {
            return Err(format!(
                "Windows cannot tell \"{name}\" from the folder \"{twin}\" beside it. Change one of the names."
            ));
        }
        parent = parent.path_join(name);
    }
    Ok(())
}

fn why_invalid(name: &str) -> Option<&'static str> {
    match () {
        _ if is_a_device(name) => Some("that is the name of a device"),
        _ if name.ends_with(['.', ' ']) => Some("it ends in a dot or a space"),
        _ if name.len() > MAX_NAME_BYTES => Some("it is too long"),
        _ if name.contains(char::is_control) || !GString::from(name).is_valid_filename() => {
            Some("leave out control characters, a space at the start, and : \\ ? * \" | % < >")
        }
        _ => None,
    }
}

fn is_a_device(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let port = base.strip_suffix(|last| PORT_NUMBERS.contains(last));
    DEVICES.contains(&&*base) || port.is_some_and(|port| PORTS.contains(&port))
}

/// A folder in `parent` whose name differs from `name` only in case.
fn case_clash(name: &str, parent: &GString) -> Option<String> {
    let folders = DirAccess::open(parent)?.get_directories();
    let mut folders = folders.as_slice().iter().map(GString::to_string);
    folders.find(|it| it != name && it.to_lowercase() == name.to_lowercase())
}
