//! Asks what to tune a fight for.

use bosskit_lab::{Options, Skill};
use godot::classes::{ConfirmationDialog, GridContainer, OptionButton, SpinBox, VBoxContainer};
use godot::prelude::*;

use crate::editor::widgets::{add, label, named};

const SKILLS: [Skill; 3] = [Skill::Novice, Skill::Regular, Skill::Expert];

pub struct TuneDialog {
    pub window: Gd<ConfirmationDialog>,
    skill: Gd<OptionButton>,
    win_rate: Gd<SpinBox>,
    seconds: Gd<SpinBox>,
}

impl TuneDialog {
    pub fn new() -> Self {
        let mut window = named("TuneDialog", ConfirmationDialog::new_alloc());
        window.set_title("Tune the fight");
        window.set_ok_button_text("Tune");
        let column = add(&window, VBoxContainer::new_alloc());
        let mut grid = add(&column, GridContainer::new_alloc());
        grid.set_columns(2);
        add(&grid, label("Player's skill"));
        let mut skill = add(&grid, named("Skill", OptionButton::new_alloc()));
        SKILLS.iter().for_each(|it| skill.add_item(&GString::from(&it.to_string()).capitalize()));
        skill.select(1);
        let number = |title: &str, name: &str, suffix: &str, [value, most]: [f64; 2]| {
            add(&grid, label(title));
            let mut field = add(&grid, named(name, SpinBox::new_alloc()));
            field.set_max(most);
            field.set_value(value);
            field.set_suffix(suffix);
            field
        };
        let win_rate = number("Should win", "WinRate", "%", [60.0, 100.0]);
        let seconds = number("Average fight", "Seconds", "s", [0.0, 600.0]);
        add(&column, label("A target of 0 is left free.\nNothing changes until you press Apply."));
        Self { window, skill, win_rate, seconds }
    }

    /// `options`, with the targets that have been entered.
    pub fn targets(&self, options: Options) -> Options {
        let entered = |field: &Gd<SpinBox>| {
            field.clone().apply();
            Some(field.get_value()).filter(|it| *it > 0.0)
        };
        Options {
            skill: SKILLS[self.skill.get_selected().max(0) as usize],
            win_rate: entered(&self.win_rate).map(|it| it / 100.0),
            seconds: entered(&self.seconds),
            ..options
        }
    }
}
