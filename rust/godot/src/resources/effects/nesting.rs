//! Reads an effect with the hazards that are nested in it. Those may form a circle, or be very many.

use std::collections::HashSet;

use bosskit_core::compile::{MAX_EFFECTS, MAX_NESTED_HAZARDS, MAX_NESTING};
use bosskit_core::spec::{ActionSpec, EffectSpec, EmitSpec};
use godot::prelude::*;

use super::hazard::BosskitHazard;
use super::{AnyEffect, Effects, slots};
use crate::engine::asset;

/// `effect` in the core's terms.
pub fn spec_of(effect: &AnyEffect) -> EffectSpec {
    read(effect, &mut Vec::new(), &mut 0)
}

/// `outer` are the hazards that `effect` is nested in, and `count` is how many have been read.
fn read(effect: &AnyEffect, outer: &mut Vec<InstanceId>, count: &mut usize) -> EffectSpec {
    let mut spec = effect.dyn_bind().spec();
    let (ActionSpec::Emit(EmitSpec { hazard: Some(own), .. }), Some(hazard)) =
        (&mut spec.action, hazard_of(effect))
    else {
        return spec;
    };
    own.is_cut_off = outer.contains(&hazard.instance_id())
        || outer.len() >= MAX_NESTING
        || *count > MAX_NESTED_HAZARDS;
    if !own.is_cut_off {
        *count += 1;
        outer.push(hazard.instance_id());
        // One effect more than the limit is enough for the core to warn of.
        let mut read_list = |list| {
            slots(list).take(MAX_EFFECTS + 1).map(|it| Some(read(&it?, outer, count))).collect()
        };
        let resource = hazard.bind();
        (own.effects, own.end_effects) =
            (read_list(&resource.effects), read_list(&resource.end_effects));
        own.name = asset::name_of(&Some(hazard.clone()));
        outer.pop();
    }
    spec
}

/// The resources and the lists that some effects are made of, each once.
#[derive(Default)]
pub struct Parts {
    pub resources: Vec<Gd<Resource>>,
    pub lists: Vec<Effects>,
}

impl Parts {
    pub fn of(effects: impl IntoIterator<Item = AnyEffect>) -> Self {
        let (mut parts, mut seen, mut waiting) =
            (Self::default(), HashSet::new(), Vec::from_iter(effects));
        while let Some(effect) = waiting.pop() {
            if !seen.insert(effect.instance_id()) {
                continue;
            }
            parts.resources.extend(effect.dyn_bind().resources());
            if let Some(hazard) = hazard_of(&effect).filter(|it| seen.insert(it.instance_id())) {
                let lists = [hazard.bind().effects.clone(), hazard.bind().end_effects.clone()];
                waiting.extend(lists.iter().flat_map(slots).flatten());
                parts.resources.extend(hazard.bind().resources());
                parts.lists.extend(lists);
            }
            parts.resources.push(effect.into_gd());
        }
        parts
    }
}

fn hazard_of(effect: &AnyEffect) -> Option<Gd<BosskitHazard>> {
    effect.dyn_bind().resources().into_iter().find_map(|it| it.try_cast().ok())
}
