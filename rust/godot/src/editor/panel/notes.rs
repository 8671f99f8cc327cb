//! A list of messages with clickable links. Message text is never parsed as BBCode.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::RichTextLabel;
use godot::prelude::*;

use crate::editor::chart::Action;
use crate::editor::widgets::{Tone, expanded, named, on, scaled};

pub struct Note {
    pub tone: Tone,
    pub title: String,
    pub text: String,
    pub links: Vec<(&'static str, Action)>,
}

impl Note {
    pub fn new(tone: Tone, title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { tone, title: title.into(), text: text.into(), links: Vec::new() }
    }
}

pub struct Notes {
    pub page: Gd<RichTextLabel>,
    /// Indexed by each link's metadata.
    actions: RefCell<Vec<Action>>,
}

impl Notes {
    pub fn new() -> Rc<Self> {
        let mut page = expanded(named("Notes", RichTextLabel::new_alloc()));
        page.set_custom_minimum_size(Vector2::new(scaled(200.0), 0.0));
        page.set_selection_enabled(true);
        page.set_context_menu_enabled(true);
        let notes = Rc::new(Self { page, actions: RefCell::default() });
        on(&notes.page, "meta_clicked", &notes, |notes, arguments| {
            let action = notes.actions.borrow().get(arguments[0].to::<u32>() as usize).cloned();
            action.inspect(|action| action());
        });
        notes
    }

    pub fn show(&self, notes: Vec<Note>) {
        let (mut page, mut actions) = (self.page.clone(), Vec::new());
        page.clear();
        for Note { tone, title, text, links } in notes {
            page.push_color(tone.color());
            page.add_text(&title);
            page.pop();
            for (link, action) in links {
                page.add_text("   ");
                page.push_color(Tone::Accent.color());
                page.push_meta(&(actions.len() as u32).to_variant());
                page.add_text(link);
                page.pop();
                page.pop();
                actions.push(action);
            }
            page.add_text("\n");
            // Messages quote the names of fields in backticks.
            for (index, piece) in text.split('`').enumerate() {
                page.push_context();
                if index % 2 == 1 {
                    page.push_bold();
                }
                page.add_text(piece);
                page.pop_context();
            }
            page.add_text("\n\n");
        }
        self.actions.replace(actions);
    }
}
