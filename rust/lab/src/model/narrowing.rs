//! A fighter with only the attacks that have a say in how one of them goes.
//!
//! A tick costs in proportion to the attacks of a phase. Without this, an audit would grow with their square.

use bosskit_core::spec::{AttackIndex, FighterSpec};

use super::FighterModel;

/// Each phase keeps this many of its shortest attacks, which decide how near the fighter walks.
const SHORTEST: usize = 16;

impl FighterModel {
    /// The fighter without the attacks that have nothing to do with those `wanted`, if it has any such.
    pub(crate) fn narrowed(&self, wanted: impl Iterator<Item = AttackIndex>) -> Option<Self> {
        let kept = related(&self.spec, wanted);
        if !kept.contains(&false) {
            return None;
        }
        let mut next = 0..;
        let indices = Vec::from_iter(
            kept.iter().map(|it| it.then(|| next.next()).flatten().map(AttackIndex)),
        );
        let moved = |index: AttackIndex| *indices.get(index.0)?;
        let mut narrowed = self.clone();
        let (spec, mut is_kept) = (&mut narrowed.spec, kept.iter());
        spec.attacks.retain(|_| is_kept.next() == Some(&true));
        for link in spec.attacks.iter_mut().flat_map(|it| &mut it.follow_ups).flatten() {
            link.attack = moved(link.attack)?;
        }
        for phase in spec.phases.iter_mut().flatten() {
            phase.attacks =
                phase.attacks.iter().flatten().filter_map(|it| moved(*it)).map(Some).collect();
            let relocation = &mut phase.relocation;
            for slot in [
                &mut phase.opening_attack,
                &mut phase.shift_attack,
                &mut relocation.air_attack,
                &mut relocation.landing_attack,
            ] {
                *slot = slot.and_then(moved);
            }
        }
        let of_phases = spec.phases.iter_mut().flatten().flat_map(|it| &mut it.rules);
        for rule in spec.rules.iter_mut().chain(of_phases).flatten() {
            rule.attack = rule.attack.iter().copied().filter_map(moved).collect();
        }
        narrowed.scripts.attack_hooks = self
            .scripts
            .attack_hooks
            .iter()
            .filter_map(|(it, hook)| Some((moved(*it)?, *hook)))
            .collect();
        Some(narrowed)
    }
}

/// For each attack: whether it leads to one that is `wanted`, is among a phase's shortest, starts without
/// being picked, or follows any of those.
fn related(spec: &FighterSpec, wanted: impl Iterator<Item = AttackIndex>) -> Vec<bool> {
    let links =
        spec.attacks.iter().enumerate().flat_map(|(from, it)| {
            it.follow_ups.iter().flatten().map(move |it| (from, it.attack.0))
        });
    let (links, mut kept) = (Vec::from_iter(links), vec![false; spec.attacks.len()]);
    let spread = |kept: &mut [bool], direction: fn(&(usize, usize)) -> (usize, usize)| {
        while let Some((_, to)) =
            links.iter().map(direction).find(|(from, to)| kept[*from] && !kept[*to])
        {
            kept[to] = true;
        }
    };
    wanted.for_each(|it| kept[it.0] = true);
    spread(&mut kept, |(from, to)| (*to, *from));
    for phase in spec.phases.iter().flatten() {
        let mut picked = Vec::from_iter(phase.attacks.iter().flatten().copied());
        picked.sort_by(|a, b| spec.attacks[a.0].reach.total_cmp(&spec.attacks[b.0].reach));
        let unpicked = [
            phase.opening_attack,
            phase.shift_attack,
            phase.relocation.air_attack,
            phase.relocation.landing_attack,
        ];
        picked
            .into_iter()
            .take(SHORTEST)
            .chain(unpicked.into_iter().flatten())
            .for_each(|it| kept[it.0] = true);
    }
    spec.all_rules().flat_map(|it| &it.attack).for_each(|it| kept[it.0] = true);
    spread(&mut kept, |link| *link);
    kept
}
