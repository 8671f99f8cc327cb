//! Finds combos that lead back to their own start, which Godot cannot save.

use super::{Fault, Report};
use crate::definition::Definition;
use crate::spec::FighterSpec;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Done,
}

pub(super) fn check(spec: &FighterSpec, def: &Definition, report: &mut Report) {
    let mut visits = vec![Visit::Never; def.attacks().count()];
    for (start, _) in def.attacks() {
        // Each attack on the way, with how many of its follow-ups have been followed.
        let mut path = Vec::from_iter((visits[start.0] == Visit::Never).then_some((start, 0)));
        while let Some((index, followed)) = path.pop() {
            let Some(next) = def.attack(index).follow_ups.get(followed).map(|it| it.attack) else {
                visits[index.0] = Visit::Done;
                continue;
            };
            visits[index.0] = Visit::Open;
            path.push((index, followed + 1));
            match visits[next.0] {
                Visit::Never => path.push((next, 0)),
                Visit::Open => {
                    let fault = Fault::LoopingCombo { attack: def.attack(next).id.clone() };
                    report.on(&spec.attacks[index.0].label).add(fault);
                }
                Visit::Done => {}
            }
        }
    }
}
