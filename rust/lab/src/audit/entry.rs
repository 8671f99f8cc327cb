//! What each phase of a boss can start: its attacks, and its effects that hurt.

use std::sync::{Arc, OnceLock};

use bosskit_core::Definition;
use bosskit_core::definition::{Attack, Condition, Occasion, OnHit, StrikeKind};
use bosskit_core::math::Span;
use bosskit_core::spec::{FollowUp, FollowUpCondition};
use smol_str::{SmolStr, format_smolstr};

use super::escape::Escapes;
use crate::model::hazards_of;

/// An attack, or the effects of a phase or a rule, as it starts in one phase.
pub struct Entry {
    pub slot: usize,
    /// An attack's id, or what tells these effects from any others.
    pub name: SmolStr,
    pub attack: Arc<Attack>,
    /// It is `None` for effects.
    pub occasion: Option<Occasion>,
    /// What has been found out about it: its escapes, alone and with its follow-ups, and where it hits.
    pub escapes: [OnceLock<Escapes>; 2],
    pub hitting_range: OnceLock<Option<Span>>,
}

impl Entry {
    fn new(slot: usize, name: SmolStr, attack: &Arc<Attack>, occasion: Option<Occasion>) -> Self {
        let (escapes, hitting_range) = Default::default();
        Self { slot, name, attack: attack.clone(), occasion, escapes, hitting_range }
    }
}

pub fn entries_of(def: &Definition) -> Vec<Entry> {
    let mut entries = Vec::new();
    for phase in def.phases() {
        entries.extend(def.moveset(phase).into_iter().map(|(index, occasion)| {
            Entry::new(phase.slot, def.attack(index).id.clone(), def.attack(index), Some(occasion))
        }));
        let of_phase = phase
            .effects
            .iter()
            .map(|it| (format_smolstr!("effects of {}", crate::phase_name(phase)), it));
        let of_rules = phase.rules.iter().map(|rule| match rule.spec.name.as_str() {
            "" => (
                format_smolstr!("effects of rules[{}]", rule.id.slot.unwrap_or(rule.index)),
                &rule.timeline,
            ),
            name => (format_smolstr!("effects of {name}"), &rule.timeline),
        });
        let acts = |it: &Attack| {
            is_a_threat(it)
                || it.effects.iter().any(|it| it.strike().is_some() || it.summon().is_some())
        };
        let timelines = of_phase.chain(of_rules).filter(|(_, it)| acts(it));
        entries.extend(timelines.map(|(name, it)| Entry::new(phase.slot, name, it, None)));
    }
    entries
}

/// Whether a hit of `attack`, or of any hazard that comes of it, costs the player anything.
pub fn is_a_threat(attack: &Attack) -> bool {
    let hurts = |hit: &OnHit| hit.spec.damage > 0.0 || hit.spec.freeze > 0.0;
    attack
        .strikes()
        .any(|it| it.kind != StrikeKind::Nothing && (hurts(&it.on_hit) || it.hold_time > 0.0))
        || hazards_of(attack).into_iter().any(|it| !it.spec.harmless && hurts(&it.on_hit))
}

/// For each attack, the distances of the follow-up links that lead to it, from `nearest` on. A link
/// that an earlier link always beats is left out.
pub fn links_of(def: &Definition, nearest: f64) -> Vec<Vec<Span>> {
    let span = |link: &FollowUp<Condition>| {
        Span::new(link.min_range, if link.max_range > 0.0 { link.max_range } else { f64::MAX })
    };
    let mut links = vec![Vec::new(); def.attacks().count()];
    for (_, attack) in def.attacks() {
        for (place, link) in attack.follow_ups.iter().enumerate() {
            let Some(own) = span(link).intersection(Span::new(nearest, f64::MAX)) else { continue };
            let beats = |earlier: &FollowUp<Condition>| {
                !earlier.only_if.is_set()
                    && [FollowUpCondition::Always, link.condition].contains(&earlier.condition)
                    && span(earlier).intersection(own) == Some(own)
            };
            links[link.attack.0]
                .extend((!attack.follow_ups[..place].iter().any(beats)).then_some(own));
        }
    }
    links
}
