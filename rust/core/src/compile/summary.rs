//! Works out what an attack's effects come to as a whole: where it reaches, and what it is good for.

use crate::definition::*;
use crate::math::{Coverage, Span};
use crate::spec::{AimAt, Flight, Goal, GuardMode, Origin, Scene};

/// Heights that every target reaches into.
const ANY_HEIGHT: Span = Span::new(f64::MIN, f64::MAX);

pub(super) fn of(attack: &Attack, scene: &Scene) -> Summary {
    let effects = &attack.effects;
    let harmful = || effects.iter().filter(|it| it.on_hit().is_some());
    let (hurts, any) =
        (harmful().next().is_some(), |is: fn(&Effect) -> bool| effects.iter().any(is));
    let leaves_its_level = effects.iter().filter_map(Effect::movement).any(|it| {
        it.has_a_place()
            || it.spec.height > 0.0
            || it.spec.goal == Goal::Aim
            || it.spec.through_walls
    });
    let heights = harmful().map(|it| heights(it, attack, scene)).reduce(Span::union);
    let is_near = |it: &Effect| {
        it.strike()
            .is_some_and(|it| matches!(it.kind, StrikeKind::Volume(_) | StrikeKind::Circle { .. }))
    };
    let burst_radius = match (harmful().count(), attack.strikes().next()) {
        (1, Some(&Strike { kind: StrikeKind::Circle { radius }, offset, .. }))
            if offset.x == 0.0 && !any(|it| it.movement().is_some()) =>
        {
            Some(radius)
        }
        _ => None,
    };
    let can_hit_overhead = |it: &Effect| {
        is_near(it)
            || it
                .hazard()
                .is_some_and(|it| !it.spec.harmless && (it.flight == Flight::Arcs || it.is_trap()))
    };
    let own = [&attack.only_if, &attack.cancel_if]
        .into_iter()
        .chain(attack.follow_ups.iter().map(|it| &it.only_if));
    let conditions = own.chain(effects.iter().flat_map(|it| [&it.only_if, &it.until]));
    let (summons, has_decoys) =
        (any(|it| it.summon().is_some()), any(|it| matches!(it.action, Action::Decoys(..))));
    let in_stage =
        |stage| (0..effects.len()).filter(move |it| effects[*it].action.stage() == stage);
    let in_stages = |stages: &[Stage]| stages.iter().copied().flat_map(in_stage).collect();
    Summary {
        heights: heights.filter(|_| !leaves_its_level).unwrap_or(ANY_HEIGHT),
        burst_radius,
        covered: covered(attack),
        hurts,
        is_melee: attack.strikes().any(Strike::is_melee),
        needs_a_clear_way: hurts && !leaves_its_level && harmful().all(is_near),
        only_heals: any(Effect::heals) && !hurts && !summons && !has_decoys,
        only_places_decoys: has_decoys && !summons && !hurts,
        only_summons: summons && !hurts,
        overhead: effects.iter().position(can_hit_overhead),
        reach: reach(attack),
        needs_world: any(|it| !it.is_self_contained()),
        guards: any(|it| matches!(it.action, Action::Guard(_))),
        hides: any(|it| matches!(&it.action, Action::Guard(it) if it.mode == GuardMode::Hidden)),
        strikes: attack.strikes().next().is_some(),
        adjusts: any(|it| matches!(it.action, Action::Adjust(stat, _) if stat.is_a_multiplier())),
        moves_or_aims: any(|it| matches!(it.action, Action::Move(_) | Action::Aim(_))),
        waits: waits(attack),
        run_order: [
            in_stages(&[Stage::Teleport]),
            in_stages(&[Stage::Aim, Stage::Move, Stage::Other]),
        ],
        reads: attack.hazards().map(|it| it.reads).fold(FactSet::of(conditions), FactSet::union),
        signature: signature(effects),
    }
}

/// The heights at which `effect` is worth trying.
fn heights(effect: &Effect, attack: &Attack, scene: &Scene) -> Span {
    let Some(strike) = effect.strike() else { return ANY_HEIGHT };
    match strike.kind {
        StrikeKind::Beam { .. } => ANY_HEIGHT,
        StrikeKind::Circle { radius } => {
            let center = scene.body.map_or(0.0, |body| body.blast_height(radius)) + strike.offset.y;
            Span::new(center, center).grown(radius)
        }
        StrikeKind::Volume(_) | StrikeKind::Nothing => {
            let bodiless = Span::default().grown(attack.spec.size().1 / 2.0);
            let body =
                scene.body.map_or(bodiless, |it| it.heights).grown(attack.spec.vertical_reach);
            strike.coverage().map_or(body, |it| body.union(it.heights))
        }
    }
}

fn reach(attack: &Attack) -> Option<f64> {
    let farthest = |it: Coverage| it.bounds().min.abs().max(it.bounds().max.abs()).length();
    let (mut swing, mut way, end) = (0.0_f64, 0.0, attack.times.iter().sum());
    for effect in &attack.effects {
        match &effect.action {
            Action::Move(it) if it.spec.goal != Goal::RootMotion && !waits(attack) => {
                way += it.travel(&effect.schedule, end)?.length() + it.spec.height;
            }
            _ if !effect.is_self_contained() => return None,
            Action::Strike(strike) if strike.volume().is_some() => {
                let at_rest = strike.sweeps.is_empty().then(|| strike.coverage()).flatten();
                let covered = strike.sweeps.iter().map(|it| it.coverage).chain(at_rest);
                swing = swing.max(covered.map(farthest).reduce(f64::max)?);
            }
            _ => {}
        }
    }
    Some(swing + way)
}

fn waits(attack: &Attack) -> bool {
    attack.effects.iter().any(|it| matches!(it.action, Action::Wait(_)))
}

/// The distances that the attack covers, if they depend on nothing but the attack.
fn covered(attack: &Attack) -> Option<Span> {
    let is_unknown = |it: &Effect| match &it.action {
        Action::Move(movement) => {
            it.only_if.is_set() || movement.travel(&it.schedule, 0.0).is_none()
        }
        Action::Aim(aim) => aim.aim == AimAt::Fixed || aim.angle != 0.0,
        Action::Wait(_) => {
            attack.effects.iter().filter_map(Effect::movement).any(Move::is_by_speed)
        }
        _ => false,
    };
    if attack.spec.steered || !attack.spec.faces_target || attack.effects.iter().any(is_unknown) {
        return None;
    }
    let harmful = attack.effects.iter().filter(|it| it.on_hit().is_some());
    harmful.map(|it| covered_by(it, attack)).reduce(|a, b| Some(a?.union(b?)))?
}

fn covered_by(effect: &Effect, attack: &Attack) -> Option<Span> {
    let standing = match &effect.action {
        Action::Emit(emit) if emit.spec.origin == Origin::Own => {
            let Emit { spec, hazard, muzzle } = &**emit;
            let start = spec.place.offset.x + spec.ring_radius + muzzle.map_or(0.0, |it| it.x);
            Span::new(0.0, hazard.range()? * (1.0 + spec.speed_jitter) + start.max(0.0))
        }
        Action::Strike(Strike { kind: StrikeKind::Circle { radius }, offset, .. }) => {
            Span::new((offset.x - radius).max(0.0), offset.x + radius)
        }
        Action::Strike(Strike { kind: StrikeKind::Beam { length, .. }, offset, .. }) => {
            Span::new(0.0, *length).shifted(offset.x)
        }
        Action::Strike(strike) if strike.sweeps.iter().any(|it| it.is_sampled) => {
            let sweeps = strike.sweeps.iter().zip(effect.schedule.spans());
            let each =
                sweeps.map(|(sweep, span)| carried(sweep.coverage.forward, attack, span.min));
            return each.reduce(Span::union);
        }
        _ => effect.strike()?.coverage()?.forward,
    };
    let last = effect.schedule.spans().take(1000).last()?;
    Some(carried(standing, attack, last.max))
}

/// `span`, with the ground that the fighter has passed over by `time`. A target may stop it earlier.
fn carried(span: Span, attack: &Attack, time: f64) -> Span {
    span.union(span.shifted(attack.travel(time).x))
}
