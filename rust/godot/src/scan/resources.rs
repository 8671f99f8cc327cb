//! Reads the phases, the attacks, the meters and the rules.

use std::collections::{BTreeSet, HashMap};

use bosskit_core::spec::{AttackIndex, AttackSpec, FighterSpec, GaitSpec, PhaseSpec, RuleSpec};
use bosskit_core::view::MarkKind;
use godot::prelude::*;
use smol_str::{SmolStr, format_smolstr};

use super::properties::{Moveset, Phases, Reactions};
use super::setup::Setup;
use crate::engine::Watch;
use crate::engine::convert::text;
use crate::resources::effects::{self, Effects};
use crate::resources::properties::{Exported, Slots};
use crate::resources::{AttackDef, BossPhase, BosskitGait, BosskitRule};

/// Fills in the resources of `fighter`, and the objects behind them in `setup`.
pub fn read(
    phases: Phases,
    reactions: Reactions,
    fighter: &mut FighterSpec,
    setup: &mut Setup,
    watch: &mut Watch,
) {
    let mut reader =
        Reader { fighter, setup, watch, indices: HashMap::new(), form: SmolStr::default() };
    match phases {
        Phases::Listed(phases) => reader.phases(&phases),
        Phases::Single(moveset) => reader.moveset(*moveset),
    }
    reader.reactions(reactions);
}

pub fn gait(gait: &Option<Gd<BosskitGait>>, watch: &mut Watch) -> Option<GaitSpec> {
    gait.as_ref().inspect(|it| watch.signal(it, "changed")).map(|it| it.bind().to_spec())
}

struct Reader<'a> {
    fighter: &'a mut FighterSpec,
    setup: &'a mut Setup,
    watch: &'a mut Watch,
    /// Of the attacks read so far. One that two forms share is read once for each.
    indices: HashMap<(InstanceId, SmolStr), AttackIndex>,
    /// The form of the phase being read.
    form: SmolStr,
}

impl Reader<'_> {
    fn phases(&mut self, phases: &Slots<BossPhase>) {
        let mut first_slots = HashMap::new();
        self.setup.has_phases = true;
        self.watch.container(phases);
        for (slot, phase) in phases.iter_shared().enumerate() {
            let behavior = phase.as_ref().and_then(|phase| phase.bind().usable_behavior());
            self.setup.behaviors.push(behavior);
            let spec = phase.map(|phase| {
                self.watch.signal(&phase, "changed");
                self.watch.container(&phase.bind().attacks);
                self.watch_effects(&phase.bind().effects);
                // An overlay keeps the form of the phase beneath it.
                if !phase.bind().to_spec().overlay {
                    self.form = phase.bind().form();
                }
                let place = format!("phases[{slot}]");
                let index_of =
                    |attack, field: &str| self.index_of(attack, &format!("{place}.{field}"));
                let spec = phase.bind().spec(index_of);
                let forms = [self.form.clone()];
                let first_slot = *first_slots.entry(phase.instance_id()).or_insert(slot);
                PhaseSpec {
                    label: label(&phase, &self.fighter.label, &place),
                    same_as: Some(first_slot).filter(|first| *first != slot),
                    gait: gait(&phase.bind().gait, self.watch),
                    rules: self.rules(&phase.bind().rules, &format!("{place}."), &forms),
                    ..spec
                }
            });
            self.fighter.phases.push(spec);
        }
    }

    fn moveset(&mut self, Moveset { phase, attacks, gait: own, swing }: Moveset) {
        self.watch.container(&attacks);
        let label = self.fighter.label.clone();
        let slots = attacks.iter_shared().enumerate();
        let mut attacks: Vec<_> =
            slots.map(|(slot, it)| Some(self.index_of(it?, &format!("attacks[{slot}]")))).collect();
        if let Some((resource, spec)) = swing {
            attacks.push(Some(self.add(resource, AttackSpec { label: label.clone(), ..spec })));
        }
        self.fighter.phases.push(Some(PhaseSpec {
            label,
            attacks,
            gait: gait(&own, self.watch),
            ..phase
        }));
    }

    fn reactions(&mut self, Reactions { meters, rules, tag_multipliers }: Reactions) {
        self.watch.container(&meters);
        self.watch.container(&tag_multipliers);
        for meter in meters.iter_shared() {
            meter.as_ref().inspect(|it| self.watch.signal(it, "changed"));
            self.fighter.meters.push(meter.map(|it| it.bind().to_spec()));
        }
        self.fighter.tag_multipliers =
            tag_multipliers.iter_shared().map(|(tag, it)| (text(&tag), it)).collect();
        let phases = self.fighter.phases.iter().flatten().enumerate();
        let with_a_form = phases.filter(|(place, it)| !it.overlay || *place == 0);
        let mut forms = BTreeSet::from_iter(with_a_form.map(|(_, it)| it.form_path.clone()));
        if forms.is_empty() {
            forms.insert(SmolStr::default());
        }
        self.fighter.rules = self.rules(&rules, "", &Vec::from_iter(forms));
    }

    /// The `rules` of the resource at `place`, which hold in these `forms`.
    fn rules(
        &mut self,
        rules: &Slots<BosskitRule>,
        place: &str,
        forms: &[SmolStr],
    ) -> Vec<Option<RuleSpec>> {
        self.watch.container(rules);
        let read = |(slot, rule): (usize, Option<Gd<BosskitRule>>)| {
            let rule = rule?;
            self.watch.signal(&rule, "changed");
            self.watch_effects(&rule.bind().effects);
            let mut spec = rule.bind().spec();
            for form in forms {
                self.form.clone_from(form);
                let attack = rule.bind().attack.clone();
                spec.attack.extend(
                    attack.map(|it| self.index_of(it, &format!("{place}rules[{slot}].attack"))),
                );
            }
            Some(spec)
        };
        rules.iter_shared().enumerate().map(read).collect()
    }

    /// The index of `attack`, which is read when first met, at `place`.
    fn index_of(&mut self, attack: Gd<AttackDef>, place: &str) -> AttackIndex {
        if let Some(index) = self.indices.get(&(attack.instance_id(), self.form.clone())) {
            return *index;
        }
        let id = Some(text(&attack.bind().get_effective_id())).filter(|id| !id.is_empty());
        let label = label(&attack, &self.fighter.label, place);
        let spec = attack.bind().spec(label, id.unwrap_or(place.into()));
        self.watch.signal(&attack, "changed");
        self.watch_effects(&attack.bind().effects);
        let follow_ups = attack.bind().follow_ups.clone();
        // It is listed before its follow-ups are read, as those may lead back to it.
        let index = self.add(attack, AttackSpec { form_path: self.form.clone(), ..spec });
        self.watch.container(&follow_ups);
        for (slot, follow_up) in follow_ups.iter_shared().enumerate() {
            let spec = follow_up.and_then(|follow_up| {
                self.watch.signal(&follow_up, "changed");
                let next = follow_up.bind().attack.clone()?;
                let next = self.index_of(next, &format!("{place}.follow_ups[{slot}]"));
                Some(follow_up.bind().spec(next))
            });
            self.fighter.attacks[index.0].follow_ups.push(spec);
        }
        index
    }

    fn watch_effects(&mut self, list: &Effects) {
        self.watch.container(list);
        let parts = effects::Parts::of(effects::slots(list).flatten());
        parts.resources.iter().for_each(|it| self.watch.signal(it, "changed"));
        parts.lists.iter().for_each(|it| self.watch.container(it));
    }

    fn add(&mut self, attack: Gd<AttackDef>, spec: AttackSpec) -> AttackIndex {
        let index = AttackIndex(self.setup.attacks.len());
        self.indices.insert((attack.instance_id(), self.form.clone()), index);
        self.fighter.attacks.push(spec);
        let has_scene = |kind| attack.bind().style_of(kind).scene.is_some();
        self.setup.has_mark_scenes |= has_scene(MarkKind::Telegraph) || has_scene(MarkKind::Gem);
        self.setup.attacks.push(attack);
        index
    }
}

/// A resource goes by its file, or else by the way to it from the fighter and any name that it has.
fn label(resource: &Resource, fighter: &str, place: &str) -> SmolStr {
    let (path, name) = (resource.get_path(), resource.get_name());
    if !path.is_empty() && !path.contains("::") {
        text(&path)
    } else if name.is_empty() {
        format_smolstr!("{fighter}.{place}")
    } else {
        format_smolstr!("{fighter}.{place} ({name})")
    }
}
