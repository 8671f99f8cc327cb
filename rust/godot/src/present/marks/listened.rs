//! The marks that only listeners need an object for. There may be thousands, so each tick only notes
//! where they are, and a `BosskitMark` works out a property when a script reads it.

use std::cell::Cell;
use std::rc::Rc;

use bosskit_core::math::Shape;
use bosskit_core::view::{Mark, MarkKind};
use glam::DVec3;
use godot::prelude::*;
use rustc_hash::FxHashMap;

use super::{Change, outline};
use crate::engine::View;
use crate::engine::convert::color;
use crate::resources::{AttackDef, BosskitMark, LiveMark};

#[derive(Default)]
pub struct ListenedMarks {
    /// By id. Hazards and impacts never share one.
    marks: FxHashMap<u64, Entry>,
    round: u64,
    noted: usize,
    added: Vec<Change>,
}

struct Entry {
    object: Gd<BosskitMark>,
    state: Rc<State>,
    /// The last round in which it was noted.
    round: u64,
}

struct State {
    view: View,
    /// In 3D, the height of the floor that its outline lies on.
    floor: f64,
    values: Cell<Values>,
}

#[derive(Clone, Copy)]
struct Values {
    ends: [DVec3; 2],
    radius: f64,
    altitude: f64,
    progress: f64,
}

impl ListenedMarks {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    /// Notes that `mark` of `attack` exists in this round. The fighter stands at the height `feet`.
    #[inline]
    pub fn note(&mut self, mark: &Mark, attack: &Option<Gd<AttackDef>>, view: View, feet: f64) {
        let Some(Shape::Capsule { from, to, radius }) = mark.shape else { return };
        let values =
            Values { ends: [from, to], radius, altitude: mark.altitude, progress: mark.progress };
        self.noted += 1;
        if let Some(entry) = self.marks.get_mut(&mark.id) {
            entry.round = self.round;
            return entry.state.values.set(values);
        }
        let is_low = mark.kind == MarkKind::Lob || mark.hazard.is_some_and(|it| it.spec.on_floor);
        let state = Rc::new(State {
            view,
            floor: if is_low { from.y } else { from.y.min(feet) },
            values: values.into(),
        });
        let object = Gd::from_object(BosskitMark {
            kind: mark.kind as i64,
            attack: attack.clone(),
            thickness: mark.hazard.map_or(0.0, |it| it.spec.thickness) / view.unit(),
            color: mark.color.map_or(Color::WHITE, color),
            live: Some(state.clone()),
            ..BosskitMark::default()
        });
        self.added.push((object.clone(), true));
        self.marks.insert(mark.id, Entry { object, state, round: self.round });
    }

    /// Ends the round. Returns the marks that were added in it, and then those that were not noted.
    pub fn finish(&mut self, are_withdrawn: bool) -> impl Iterator<Item = Change> + use<> {
        let mut ended = match std::mem::take(&mut self.noted) < self.marks.len() {
            true => Vec::from_iter(self.marks.extract_if(|_, it| it.round != self.round)),
            false => Vec::new(),
        };
        self.round += 1;
        ended.sort_by_key(|(id, _)| *id);
        let removed = ended.into_iter().map(move |(_, Entry { mut object, .. })| {
            object.bind_mut().withdrawn = are_withdrawn;
            (object, false)
        });
        std::mem::take(&mut self.added).into_iter().chain(removed)
    }
}

impl LiveMark for State {
    fn position(&self) -> Variant {
        self.view.to_script(self.values.get().ends[0])
    }

    fn reach(&self) -> Variant {
        let [from, to] = self.values.get().ends;
        self.view.to_script(to - from)
    }

    fn radius(&self) -> f64 {
        self.values.get().radius / self.view.unit()
    }

    fn outline(&self) -> Variant {
        let Values { ends: [from, to], radius, .. } = self.values.get();
        outline::for_script(
            outline::of_shape(Shape::Capsule { from, to, radius }, self.view),
            self.floor,
            self.view,
        )
    }

    fn altitude(&self) -> f64 {
        self.values.get().altitude / self.view.unit()
    }

    fn progress(&self) -> f64 {
        self.values.get().progress
    }
}
