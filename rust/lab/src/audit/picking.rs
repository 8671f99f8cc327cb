//! The `never_picked` and `unreachable_phase` rules, which find what the player never gets to see.

use bosskit_core::Fight;
use bosskit_core::damage::Damage;
use bosskit_core::definition::Occasion;
use bosskit_core::fight::{AGGRO_SLACK, Event, State};
use bosskit_core::math::Span;
use bosskit_core::spec::{RelocationKind, Selector};

use super::case::AttackCase;
use super::evidence::{Conduct, Evidence};
use super::test_arena::TestArena;
use super::{Rule, Violation};
use crate::rounded;

/// The most strikes to simulate. A player who needs more is too weak to skip a phase anyway.
const MAX_STRIKES: f64 = 10_000.0;
/// Seconds between simulated strikes, which is longer than any phase shift.
const STRIKE_GAP: f64 = 1e4;

pub fn never_picked(arena: &TestArena, id: &str) -> Option<Violation> {
    let mut reasons = arena.cases_of(id).map(why_not);
    let how = reasons.next()?.filter(|_| arena.def.traits.auto_attack)?;
    let is_linked = arena.cases_of(id).any(|case| !case.links().is_empty());
    let evidence =
        Evidence::Fight { slot: arena.cases_of(id).next()?.slot(), player: Conduct::Plays };
    (reasons.all(|reason| reason.is_some()) && !is_linked).then_some(Violation {
        rule: Rule::NeverPicked,
        how,
        evidence,
    })
}

/// Whether a player on the floor, or up to `jump_height` above it, is within the heights at which the attack is picked.
pub fn is_level(case: AttackCase, jump_height: f64) -> bool {
    let arena = case.arena;
    let floor = arena.def.body.heights.min - case.phase().spec.relocation.hover_height;
    let player = Span::new(floor, floor + arena.profile.height + jump_height);
    !arena.def.plane.has_height()
        || case.is_cast()
        || case.attack().summary.heights.intersection(player).is_some()
}

fn why_not(case: AttackCase) -> Option<String> {
    let (arena, attack, phase) = (case.arena, case.attack(), case.phase());
    let noticed = Some(arena.def.traits.aggro_radius * AGGRO_SLACK).filter(|it| *it > 0.0);
    let farthest = [arena.max_distance(), noticed].into_iter().flatten().min_by(f64::total_cmp);
    let sinks = phase.spec.relocation.kind == RelocationKind::Submerge
        && phase.spec.rhythm.fatigue_attacks > 0;
    let Span { min, max } = attack.range;
    match (case.occasion()?, phase.spec.rhythm.selector) {
        (Occasion::Relocation, _) if phase.spec.relocation.relocate_interval == 0.0 && !sinks => {
            Some("It belongs to a relocation that nothing but a script sets off.".to_owned())
        }
        (Occasion::FollowUp, _) if case.links().is_empty() => Some(
            "Each follow-up that leads to it ends nearer than the bodies touch, or comes after one that always fits first.".to_owned(),
        ),
        (Occasion::Picked, Selector::Weighted | Selector::Sequence) if attack.spec.weight == 0.0 => {
            Some("Its weight is 0, so only a script starts it.".to_owned())
        }
        (Occasion::Picked, Selector::Weighted | Selector::Sequence) if max < arena.least_possible_distance(case.slot()) => Some(format!(
            "Its range ends at {}, and the two bodies touch at {}.",
            arena.distance(max),
            arena.distance(arena.least_possible_distance(case.slot()))
        )),
        (Occasion::Picked, Selector::Weighted) if farthest.is_some_and(|it| it < min) => {
            Some(format!(
                "Its range begins at {}, and the boss fights nobody beyond {}.",
                arena.distance(min),
                arena.distance(farthest.unwrap_or(min))
            ))
        }
        (Occasion::Picked, Selector::Weighted) if !is_level(case, arena.profile.jump_height) => {
            Some("The player is never level with it, on the floor or in a jump.".to_owned())
        }
        _ => None,
    }
}

pub fn unreachable(arena: &TestArena, slot: usize) -> Option<Violation> {
    let by_health = entered_by_health(arena);
    let mut is_reached = true;
    for phase in arena.def.phases().iter().skip(1).take_while(|phase| phase.slot <= slot) {
        is_reached = by_health.contains(&phase.slot)
            || (is_reached && (phase.entry.after_time.is_some() || phase.entry.condition.is_set()));
    }
    let entry = &arena.def.phase(slot).entry;
    let how = match (entry.health_ratio, entry.after_time) {
        _ if is_reached => return None,
        (None, _) if entry.condition.is_set() => {
            "Its `enter_if` is tested in the phase before it, which is never entered.".to_owned()
        }
        (None, None)
            if arena
                .phase_spec(slot)
                .is_some_and(|it| (f64::MIN_POSITIVE..1.0).contains(&it.enter_at_health_ratio)) =>
        {
            "An earlier phase starts at less health, so its ratio does not count.".to_owned()
        }
        (None, None) => "Neither health nor time starts it.".to_owned(),
        (None, Some(_)) => {
            "Its timer runs in the phase before it, which is never entered.".to_owned()
        }
        (Some(_), _) => format!(
            "A strike of {} takes the boss straight past it.",
            rounded(arena.profile.attack_damage)
        ),
    };
    let before = arena.def.phases().iter().map(|it| it.slot).rfind(|it| *it < slot).unwrap_or(slot);
    Some(Violation {
        rule: Rule::UnreachablePhase,
        how,
        evidence: Evidence::Fight { slot: before, player: Conduct::Plays },
    })
}

/// The slots of the phases that the boss enters as the player's strikes wear it down.
fn entered_by_health(arena: &TestArena) -> Vec<usize> {
    // This loop runs no effects. A shift would wait for its attack, and a guard would never end.
    let mut model = arena.model().boss.clone();
    for phase in model.spec.phases.iter_mut().flatten() {
        (phase.shift_attack, phase.enter_after_time) = (None, 0.0);
        phase.effects.clear();
    }
    let (mut fight, mut slots) = (Fight::new(model.compile(), 1), Vec::new());
    let damage = arena.profile.attack_damage.max(arena.def.traits.max_health / MAX_STRIKES);
    for _ in 0..2 * MAX_STRIKES as u32 {
        _ = fight.advance(STRIKE_GAP);
        _ = fight.take_hit(Damage::of(damage));
        while let Some(event) = fight.next_event() {
            if let Event::PhaseChanged(slot) = event {
                slots.push(slot);
            }
        }
        if fight.state() == State::Dead {
            break;
        }
    }
    slots
}
