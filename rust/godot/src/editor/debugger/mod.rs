//! The editor's end of the live debugger: a tab in each session, and the messages to and from it.

mod tab;
mod tables;

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{EditorDebuggerPlugin, IEditorDebuggerPlugin};
use godot::prelude::*;

use self::tab::Tab;
pub use self::tab::open_on_next_run;
use crate::runtime::debug_messages::{CAPTURE, decode};

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorDebuggerPlugin)]
pub struct BosskitDebuggerPlugin {
    tabs: HashMap<i32, Rc<Tab>>,
    base: Base<EditorDebuggerPlugin>,
}

#[godot_api]
impl IEditorDebuggerPlugin for BosskitDebuggerPlugin {
    fn setup_session(&mut self, id: i32) {
        let session = self.base_mut().get_session(id);
        self.tabs.extend(session.map(|session| (id, Tab::new(session))));
    }

    fn has_capture(&self, capture: GString) -> bool {
        capture == CAPTURE
    }

    fn capture(&mut self, _message: GString, data: VarArray, session: i32) -> bool {
        self.tabs.get(&session).zip(decode(&data)).map(|(tab, reply)| tab.receive(reply)).is_some()
    }
}
