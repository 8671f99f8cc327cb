//! A second, tiny extension that panics on request. The test command loads it to prove that a
//! panic fails a test, so that the addon itself needs no way to panic.

#![allow(unsafe_code)]

use godot::prelude::*;

struct Library;

#[gdextension]
unsafe impl ExtensionLibrary for Library {}

#[derive(GodotClass)]
#[class(init)]
struct PanicCanary;

#[godot_api]
impl PanicCanary {
    #[func]
    fn provoke(&self) {
        panic!("the canary panicked");
    }
}
