//! Exposes the F1 help to `tools/reference.gd`, which turns it into `docs/reference.md`.
//!
//! Godot gives scripts no access to an extension's descriptions, and `--doctool` leaves them empty.

use godot::prelude::*;

#[derive(GodotClass)]
#[class(init, internal, base = RefCounted)]
struct BosskitHelp;

#[godot_api]
impl BosskitHelp {
    /// One XML document for each class, in the format of Godot's class reference.
    #[func]
    fn get_xml() -> PackedStringArray {
        godot::docs::__gather_xml_docs().map(|xml| GString::from(&xml)).collect()
    }
}
