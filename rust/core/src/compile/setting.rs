//! What the effects of a list are compiled against, and the checks that they share.

use glam::DVec2;

use super::schedule::Layout;
use super::validation::{Fault, Subject, check_anchors};
use crate::definition::*;
use crate::spec::*;

/// The most effects in one list.
pub const MAX_EFFECTS: usize = 100;
/// The most shots, impacts or traps from one release.
pub const MAX_SPLIT: u32 = 1000;

/// All that an effect is compiled against.
pub(super) struct Setting<'a> {
    pub scene: &'a Scene,
    pub layout: Layout<'a>,
    /// The pixels by which an arc is taller than the body, at each end.
    pub vertical_reach: f64,
    /// How many hazards the effect is nested in.
    pub depth: usize,
    /// Compiles an effect. A hazard calls it for its own effects, which may emit more hazards.
    pub compile: fn(&mut EffectSpec, Option<usize>, &Setting, &mut Subject) -> Option<Effect>,
}

impl<'a> Setting<'a> {
    /// The setting for the effects of a hazard, whose timeline has this `layout`.
    pub fn inside(&self, layout: Layout<'a>) -> Self {
        Self { layout, depth: self.depth + 1, ..*self }
    }
}

/// What `compile` makes of each effect in the designer's `list`.
pub(super) fn compile_list<T>(
    list: &'static str,
    specs: &mut Vec<Option<EffectSpec>>,
    subject: &mut Subject,
    compile: impl Fn(&mut EffectSpec, usize, &mut Subject) -> Option<T>,
) -> Vec<T> {
    if specs.len() > MAX_EFFECTS {
        subject.add(Fault::TooMany { what: list, count: specs.len(), limit: MAX_EFFECTS });
        specs.truncate(MAX_EFFECTS);
    }
    let compile_slot = |(slot, spec): (usize, &mut Option<EffectSpec>)| {
        let Some(spec) = spec else {
            subject.add(Fault::EmptySlot { field: list, slot });
            return None;
        };
        let subject = &mut subject.in_list(list, slot, spec);
        compile(spec, slot, subject)
    };
    specs.iter_mut().enumerate().filter_map(compile_slot).collect()
}

/// The anchors are checked only if there is a `scene` to check them against.
pub(super) fn check_place(place: &mut PlaceSpec, scene: Option<&Scene>, subject: &mut Subject) {
    subject.check(place);
    place.offset = subject.vector("offset", place.offset);
    if let Some(scene) = scene {
        check_anchors("anchors", &place.anchors, scene, subject);
    }
}

impl Subject<'_> {
    pub(super) fn vector(&mut self, field: &'static str, value: DVec2) -> DVec2 {
        value.map(|it| self.finite(field, it, 0.0))
    }
}
