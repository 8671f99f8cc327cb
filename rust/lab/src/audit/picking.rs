//! `never_picked` and `unreachable_phase`: what the player never gets to see.

use bosskit_core::Fight;
use bosskit_core::definition::Occasion;
use bosskit_core::fight::{AGGRO_SLACK, Blow, Event, State};
use bosskit_core::math::Span;
use bosskit_core::spec::{RelocationKind, Selector};

use super::bench::Bench;
use super::change::tidy;
use super::trial::Case;

/// The most strikes that are dealt one by one. A weaker player skips no phase either.
const MOST_STRIKES: f64 = 10_000.0;
/// Seconds between two of them, which no shift outlasts.
const STRIKE_GAP: f64 = 1e4;

pub fn never_picked(bench: &Bench, id: &str) -> Option<String> {
    let mut reasons = Case::all_of(bench, id).map(|case| why_not(bench, case));
    let first = reasons.next()?.filter(|_| bench.def.traits.auto_attack)?;
    let is_linked = Case::all_of(bench, id).any(|case| !case.links(bench).is_empty());
    (reasons.all(|reason| reason.is_some()) && !is_linked).then_some(first)
}

/// Whether a player on the floor is at a height at which it is picked.
pub fn is_level(bench: &Bench, case: Case) -> bool {
    let floor = bench.def.body.heights.min - bench.def.phase(case.slot).relocation.hover_height;
    let player = Span::new(floor, floor + bench.profile.height);
    !bench.def.plane.has_height()
        || case.is_cast(bench)
        || case.attack(bench).heights.intersection(player).is_some()
}

fn why_not(bench: &Bench, case: Case) -> Option<String> {
    let (attack, phase) = (case.attack(bench), bench.def.phase(case.slot));
    let noticed = Some(bench.def.traits.aggro_radius * AGGRO_SLACK).filter(|it| *it > 0.0);
    let farthest = [bench.arena_size(), noticed].into_iter().flatten().min_by(f64::total_cmp);
    let sinks =
        phase.relocation.kind == RelocationKind::Submerge && phase.rhythm.fatigue_attacks.is_some();
    let Span { min, max } = attack.band;
    match (case.occasion, phase.rhythm.selector) {
        (Occasion::Relocation, _) if phase.relocation.interval.is_none() && !sinks => {
            Some("It belongs to a relocation that nothing but a script sets off.".to_owned())
        }
        (Occasion::FollowUp, _) if case.links(bench).is_empty() => Some(
            "Each follow-up that leads to it ends nearer than the bodies touch, or comes after one that always fits first.".to_owned(),
        ),
        (Occasion::Picked, Selector::Weighted | Selector::Sequence) if attack.weight == 0.0 => {
            Some("Its weight is 0, so only a script starts it.".to_owned())
        }
        (Occasion::Picked, Selector::Weighted | Selector::Sequence) if max < bench.touching() => Some(format!(
            "Its band ends at {}, and the two bodies touch at {}.",
            bench.distance(max),
            bench.distance(bench.touching())
        )),
        (Occasion::Picked, Selector::Weighted) if farthest.is_some_and(|it| it < min) => {
            Some(format!(
                "Its band begins at {}, and the boss fights nobody beyond {}.",
                bench.distance(min),
                bench.distance(farthest.unwrap_or(min))
            ))
        }
        (Occasion::Picked, Selector::Weighted) if !is_level(bench, case) => {
            Some("A player on the floor is never level with it.".to_owned())
        }
        _ => None,
    }
}

pub fn unreachable(bench: &Bench, slot: usize) -> Option<String> {
    let by_health = entered_by_health(bench);
    let mut is_reached = true;
    for phase in bench.def.phases().iter().skip(1).take_while(|phase| phase.slot <= slot) {
        is_reached =
            by_health.contains(&phase.slot) || (is_reached && phase.entry.after_time.is_some());
    }
    let entry = bench.def.phase(slot).entry;
    let how = match (entry.health_ratio, entry.after_time) {
        _ if is_reached => return None,
        (None, None)
            if bench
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
            tidy(bench.profile.attack_damage)
        ),
    };
    Some(how)
}

/// The slots of the phases that come up as the player strikes the boss down.
fn entered_by_health(bench: &Bench) -> Vec<usize> {
    // A shift waits for its attack to be made, and nothing here makes any.
    let mut model = bench.model.clone();
    for phase in model.spec.phases.iter_mut().flatten() {
        (phase.shift_attack, phase.enter_after_time) = (None, 0.0);
    }
    let (mut fight, mut slots) = (Fight::new(model.compile(), 1), Vec::new());
    let damage = bench.profile.attack_damage.max(bench.def.traits.max_health / MOST_STRIKES);
    for _ in 0..2 * MOST_STRIKES as u32 {
        _ = fight.advance(STRIKE_GAP);
        _ = fight.take(Blow { damage, ..Blow::default() });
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
