//! The debugger's tables: each attack's chance of being picked, the meters, and the fight's history.

use godot::classes::{Container, Tree, TreeItem};
use godot::global::HorizontalAlignment;
use godot::prelude::*;

use crate::editor::widgets::{Tone, add, expanded, icon, named, number, scaled};
use crate::runtime::debug_messages::{Entry, Verdict};

const MAX_HISTORY_ROWS: i32 = 500;

pub struct AttackChances {
    pub tree: Gd<Tree>,
}

impl AttackChances {
    pub fn new(parent: &Gd<Container>) -> Self {
        let mut tree = table(parent, "Odds", ["Attack", ""], 150.0);
        tree.set_hide_folding(true);
        Self { tree }
    }

    /// Reuses the rows, because replacing one would lose a click on its button.
    pub fn show(&self, hold: Option<&str>, verdicts: &[Verdict]) {
        let title = hold.map_or("Next pick".to_owned(), |hold| format!("No pick now: {hold}"));
        self.tree.clone().set_column_title(1, &title);
        let Some(mut root) = self.tree.get_root() else { return };
        root.get_children().iter_shared().skip(verdicts.len()).for_each(Gd::free);
        for (index, verdict) in (0..).zip(verdicts) {
            let row = (index < root.get_child_count()).then(|| root.get_child(index)).flatten();
            let row = row.or_else(|| {
                let mut row = root.create_child()?;
                row.add_button_ex(0, &icon("Play")?).tooltip_text("Force this attack.").done();
                Some(row)
            });
            row.into_iter().for_each(|row| fill(row, verdict, false));
        }
    }
}

pub struct Meters {
    tree: Gd<Tree>,
}

impl Meters {
    pub fn new(parent: &Gd<Container>) -> Self {
        let mut tree = table(parent, "Meters", ["Meter", "Value"], 80.0);
        tree.set_custom_minimum_size(Vector2::new(scaled(200.0), 0.0));
        tree.set_hide_folding(true);
        tree.set_stretch_ratio(0.25);
        Self { tree }
    }

    /// The table is hidden for a fighter that has none.
    pub fn show(&self, meters: &[(String, [f64; 2])]) {
        self.tree.clone().set_visible(!meters.is_empty());
        let Some(mut root) = self.tree.get_root() else { return };
        root.get_children().iter_shared().skip(meters.len()).for_each(Gd::free);
        for (index, (id, [value, max_value])) in (0..).zip(meters) {
            let row = if index < root.get_child_count() {
                root.get_child(index)
            } else {
                root.create_child()
            };
            let Some(mut row) = row else { continue };
            row.set_text(0, id);
            row.set_text(1, &format!("{} of {}", number(*value, 1), number(*max_value, 1)));
        }
    }
}

pub struct History {
    tree: Gd<Tree>,
}

impl History {
    pub fn new(parent: &Gd<Container>) -> Self {
        Self { tree: table(parent, "History", ["Time", "History, newest first"], 130.0) }
    }

    pub fn clear(&self) {
        self.tree.clone().clear();
        self.tree.clone().create_item();
    }

    /// A row for a pick expands to show every attack's chance at that moment, and one for a rule to
    /// show what its condition read.
    pub fn add(&self, entry: &Entry) {
        let Some(mut root) = self.tree.get_root() else { return };
        let Some(mut row) = root.create_child_ex().index(0).done() else { return };
        row.set_text(0, &format!("{:.2} s", entry.time));
        row.set_text(1, &entry.text);
        if let Some((picked, verdicts)) = &entry.pick {
            row.set_custom_color(1, Tone::Accent.color());
            row.set_collapsed(true);
            for verdict in verdicts {
                let Some(child) = row.create_child() else { continue };
                fill(child, verdict, verdict.attack == *picked);
            }
        }
        for (name, value) in &entry.values {
            row.set_custom_color(1, Tone::Accent.color());
            row.set_collapsed(true);
            let Some(mut child) = row.create_child() else { continue };
            child.set_text(0, name);
            child.set_text(1, &format!("was {}", number(*value, 2)));
        }
        if root.get_child_count() > MAX_HISTORY_ROWS {
            root.get_child(-1).into_iter().for_each(Gd::free);
        }
    }
}

fn table(parent: &Gd<Container>, name: &str, titles: [&str; 2], first_width: real) -> Gd<Tree> {
    let mut tree = add(parent, expanded(named(name, Tree::new_alloc())));
    tree.set_columns(2);
    tree.set_column_titles_visible(true);
    for (column, title) in (0..).zip(titles) {
        tree.set_column_title(column, title);
        tree.set_column_title_alignment(column, HorizontalAlignment::LEFT);
        tree.set_column_clip_content(column, true);
    }
    tree.set_column_expand(0, false);
    tree.set_column_custom_minimum_width(0, scaled(first_width) as i32);
    tree.set_hide_root(true);
    tree.create_item();
    tree
}

fn fill(mut row: Gd<TreeItem>, verdict: &Verdict, was_picked: bool) {
    let (text, tone) = match &verdict.chance {
        Ok(chance) if was_picked => {
            (format!("picked, with a {:.0}% chance", chance * 100.0), Tone::Accent)
        }
        Ok(chance) => (format!("{:.0}% chance", chance * 100.0), Tone::Good),
        Err(obstacle) => (obstacle.clone(), Tone::Plain),
    };
    row.set_text(0, &verdict.attack);
    row.set_text(1, &text);
    row.set_custom_color(1, tone.color());
}
