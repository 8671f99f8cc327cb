//! One tick of a fight. This is the only place where the order of a tick is written.
//!
//! The hits that a fighter takes are no part of it. A host passes them to [`Fight::take_hit`] at any time.

use glam::DVec3;

use super::Fight;
use super::body::Motion;
use super::event::CallError;
use super::host::{Host, Removed};
use super::observation::Observation;
use super::senses::Footing;
use super::state::State;
use crate::crowd::{LOOK_INTERVAL, Neighbour, Neighbours};
use crate::world::EmptyWorld;

/// Runs the host's fight for `delta` seconds: advance, perceive, decide, act, move, show, hit.
///
/// Returns what the fighter saw, unless it [coasted](Fight::coasts), or the tick ended early because
/// of a hit-stop or because game code removed the fighter.
///
/// ```
/// # use std::ops::Deref;
/// # use bosskit_core::damage::{Hit, Outcome};
/// # use bosskit_core::fight::{Host, Motion, Observation, State, TargetInfo, step};
/// # use bosskit_core::spec::*;
/// # use bosskit_core::world::{EmptyWorld, World};
/// # use bosskit_core::{Definition, Fight};
/// # use glam::DVec3;
/// struct Field {
///     fight: Fight,
///     boss: DVec3,
/// }
///
/// impl Host for Field {
///     fn fight(&self) -> impl Deref<Target = Fight> {
///         &self.fight
///     }
///     fn with_fight<R>(&mut self, act: impl FnOnce(&mut Fight) -> R) -> R {
///         act(&mut self.fight)
///     }
///     fn with_world(&mut self, act: impl FnOnce(&mut Fight, &mut dyn World)) {
///         act(&mut self.fight, &mut EmptyWorld)
///     }
///     fn position(&self) -> DVec3 {
///         self.boss
///     }
///     fn observe(&self) -> Observation {
///         let (position, extent) = (DVec3::X * 300.0, Default::default());
///         let target = Some(TargetInfo { position, extent, hidden: false, solid: false });
///         Observation { position: self.boss, target, ..Observation::default() }
///     }
///     fn move_body(&mut self, motion: Motion, delta: f64) {
///         self.boss += (motion.velocity + motion.push) * delta;
///     }
///     fn deliver(&mut self, _: &Hit) -> Outcome {
///         Outcome::Landed
///     }
/// }
///
/// let phase = PhaseSpec { attacks: vec![Some(AttackIndex(0))], ..PhaseSpec::DEFAULT };
/// let (attacks, phases) = (vec![AttackSpec::DEFAULT], vec![Some(phase)]);
/// let (def, _) = Definition::compile(&FighterSpec { attacks, phases, ..FighterSpec::DEFAULT }, &Scene::default());
/// let mut field = Field { fight: Fight::new(def.into(), 1), boss: DVec3::ZERO };
///
/// // The boss walks until the target is within its attack's reach of 96 px, and winds up.
/// while field.fight.state() != State::Windup {
///     step(&mut field, 1.0 / 60.0)?;
/// }
/// assert!((204.0..210.0).contains(&field.boss.x));
/// # Ok::<(), bosskit_core::fight::CallError>(())
/// ```
pub fn step(host: &mut impl Host, delta: f64) -> Result<Option<Observation>, CallError> {
    let fight_delta = host.with_fight(|fight| fight.advance(delta))?;
    if fight_delta == delta && host.fight().expects_to_coast(delta) {
        let position = host.position();
        if host.fight().coasts(position, delta) {
            coast(host, position, delta);
            return Ok(None);
        }
    }
    Ok(run(host, delta, fight_delta).unwrap_or(None))
}

/// A tick with nothing to perceive, decide or hit.
fn coast(host: &mut impl Host, position: DVec3, delta: f64) {
    let gives_way = host.fight().state.coast.gives_way;
    let neighbours = if gives_way { neighbours(host, position, 0.0) } else { Neighbours::new() };
    let motion = host.with_fight(|fight| fight.coast(position, &neighbours));
    host.move_body(motion, delta);
    if host.fight().state.coast.position != position {
        update_spacing(host);
    }
    host.show_coasting(delta);
}

/// Lets a fighter coast after a tick in which it has moved by `motion`, if nothing needs its attention.
fn start_coasting(host: &mut impl Host, seen: &Observation, motion: Motion, is_crowded: bool) {
    let position = host.position();
    if !host.fight().could_coast(seen, motion, position) {
        return;
    }
    // Another may be coming the other way.
    let margin =
        2.0 * host.fight().context().gait_speed() * LOOK_INTERVAL * host.fight().intervals(seen);
    let gives_way = is_crowded || !neighbours(host, position, margin).is_empty();
    let Some(coast) = host.fight().plan_coast(seen, motion.velocity, position, gives_way) else {
        return;
    };
    let mut is_safe = !host.fight().may_coast_to_a_ledge(&coast);
    if !is_safe {
        host.with_world(|fight, world| is_safe = fight.has_floor_for(&coast, seen, world));
    }
    if is_safe {
        host.with_fight(|fight| fight.state.coast = coast);
    }
}

/// Those to whom a fighter at `position` would give way if its room were wider by `margin`.
fn neighbours(host: &mut impl Host, position: DVec3, margin: f64) -> Neighbours {
    let scale = host.crowd_scale();
    let found = host.with_crowd(|fight, crowd, member| {
        let room = fight.room_to_keep()?.grown(margin).scaled(scale);
        Some(crowd.spacing.neighbours(member, position * scale, room))
    });
    found.flatten().unwrap_or_default()
}

/// The fighter's clock has moved by `fight_delta` seconds, which is less than `delta` in a hit-stop.
fn run(host: &mut impl Host, delta: f64, fight_delta: f64) -> Result<Option<Observation>, Removed> {
    hold_token(host);
    if !host.fight().summons().is_empty() {
        host.check_summons();
    }
    host.set_frozen(fight_delta == 0.0);
    host.send_events();
    resume(host)?;
    if fight_delta == 0.0 {
        run_hazards_alone(host, delta)?;
        return Ok(None);
    }
    let mut seen = perceive(host)?;
    let neighbours = neighbours(host, seen.position, 0.0);
    seen.findings.is_in_the_way = host.fight().is_in_the_way(&seen, &neighbours);
    decide(host, &mut seen)?;
    if host.fight().needs_world() {
        // Whatever cuts short a move through walls puts the fighter elsewhere.
        seen.position = host.position();
        host.with_world(|fight, world| fight.act(&seen, world, delta));
        seen.position = host.position();
    } else if host.fight().has_timelines() {
        host.with_fight(|fight| fight.run_timelines(&seen, &mut EmptyWorld));
    }
    let motion = move_body(host, &seen, &neighbours, fight_delta)?;
    if host.may_coast() {
        start_coasting(host, &seen, motion, !neighbours.is_empty());
    }
    if !host.fight().state.hazards.is_empty() || host.fight().waits_for_muzzles() {
        let position = host.position();
        host.with_fight(|fight| fight.state.hazards.follow_owner(position));
    }
    host.show(fight_delta);
    // Most ticks end here, and leave any edits by the clips' callbacks to the next.
    if !host.fight().may_hit() {
        let may_have_changed = host.may_have_run_game_code();
        let is_live = !may_have_changed || host.is_live();
        (is_live && may_have_changed).then(|| drop_lost_target(host));
        return Ok(is_live.then_some(seen));
    }
    resume(host)?;
    if host.fight().waits_for_muzzles() {
        let moved = Observation { position: host.position(), ..seen };
        host.with_world(|fight, world| fight.fire_from_muzzles(&moved, world));
        host.show(0.0);
        resume(host)?;
    }
    if host.fight().looks_for_hits() {
        let moved = Observation { position: host.position(), ..seen };
        host.with_world(|fight, world| fight.find_hits(&moved, world));
    }
    if host.fight().traits().contact_damage > 0.0 {
        let moved = Observation { position: host.position(), ..seen };
        host.with_world(|fight, world| fight.find_contact_hits(&moved, world));
    }
    deliver_hits(host);
    Ok(Some(seen))
}

/// A hit-stop holds the fighter, but not its hazards.
fn run_hazards_alone(host: &mut impl Host, delta: f64) -> Result<(), Removed> {
    if delta > 0.0 && !host.fight().state.hazards.is_empty() {
        drop_lost_target(host);
        let seen = host.observe();
        host.with_world(|fight, world| fight.run_hazards(&seen, world, delta));
        host.show(0.0);
        resume(host)?;
        deliver_hits(host);
    }
    Ok(())
}

fn perceive(host: &mut impl Host) -> Result<Observation, Removed> {
    if !host.fight().is_swinging() {
        host.look_for_edits();
    }
    update_target(host);
    resume(host)?;
    let mut seen = host.observe();
    let reads = host.fight().reads();
    if Footing::is_read(reads) {
        host.with_world(|fight, world| fight.sense_footing(&seen, reads, world));
    }
    host.with_fight(|fight| {
        fight.perceive(&seen, reads);
        fight.check_true_rules();
        fight.check_next_phase();
    });
    if host.fight().has_meter_news() && host.watches_meters() {
        host.with_fight(Fight::announce_meters);
    }
    host.send_events();
    look_again(host, &mut seen)?;
    Ok(seen)
}

/// Lets go of a target that has left the game.
pub fn drop_lost_target(host: &mut impl Host) {
    if host.fight().target().is_some() && !host.is_target_live() {
        host.with_fight(|fight| fight.target.set(None, false));
    }
}

/// Finds the target for this tick. A script's choice comes before the default. During a swing the
/// target can be lost but not replaced, and an assigned target stays until it is lost.
pub fn update_target(host: &mut impl Host) {
    drop_lost_target(host);
    let keeps_target = |fight: &Fight| {
        fight.is_swinging() || fight.state() == State::Dead || fight.is_target_assigned()
    };
    if keeps_target(&host.fight()) {
        return;
    }
    let found = host.scripted_target().or_else(|| host.default_target());
    // The script may have assigned a target itself.
    if found != host.fight().target() && !host.fight().is_target_assigned() {
        host.with_fight(|fight| fight.target.set(found, false));
    }
}

fn decide(host: &mut impl Host, seen: &mut Observation) -> Result<(), Removed> {
    // Where the navigation gives out, a fighter that finds its own paths goes on without it.
    let route = host.find_route();
    seen.findings.route = route
        .filter(|it| !(it.is_spent && it.link.is_none() && host.fight().context().finds_paths()));
    seen.findings.is_roaming = host.fight().state.gaits.goal.is_some();
    look_again(host, seen)?;
    if host.fight().cares_about_cover(seen) {
        host.with_world(|fight, world| seen.findings.has_cover = fight.has_cover(seen, world));
    }
    let is_granted = host.with_crowd(|fight, crowd, _| {
        if fight.holds_token() {
            return None;
        }
        let (waited, limit) = (fight.wants_token(seen)?, fight.traits().max_attackers);
        Some(crowd.tokens.ask(fight.target()?, limit, waited))
    });
    seen.findings.must_wait = !is_granted.flatten().unwrap_or(true);
    let choice = host.scripted_attack(seen);
    look_again(host, seen)?;
    if host.with_fight(|fight| fight.settle_in(seen)) {
        host.with_world(|fight, world| fight.decide(seen, choice, world));
    }
    hold_token(host);
    host.send_events();
    look_again(host, seen)
}

fn move_body(
    host: &mut impl Host,
    seen: &Observation,
    neighbours: &[Neighbour],
    delta: f64,
) -> Result<Motion, Removed> {
    let mut motion = host.with_fight(|fight| fight.motion(seen, neighbours));
    if host.fight().needs_ledge_check(&motion, seen) {
        host.with_world(|fight, world| fight.avoid_ledges(&mut motion, seen, world));
    }
    let plane = host.fight().definition().plane;
    (motion.velocity, motion.push) = (plane.flatten(motion.velocity), plane.flatten(motion.push));
    if !motion.through_walls {
        let (scripts, before) = (host.fight().steering_scripts(), host.fight().state());
        scripts.for_each(|script| motion.velocity = host.steer(script, motion.velocity, delta));
        // A script may itself have started a shift.
        let state = host.fight().state();
        if state != before && matches!(state, State::PhaseShift | State::Dead) {
            (motion.velocity, motion.push) = (DVec3::ZERO, DVec3::ZERO);
        }
        resume(host)?;
    }
    host.move_body(motion, delta);
    update_spacing(host);
    Ok(motion)
}

fn deliver_hits(host: &mut impl Host) {
    while host.fight().has_hits()
        && host.is_live()
        && let Some(hit) = host.with_fight(Fight::next_hit)
    {
        let outcome = host.deliver(&hit);
        host.with_fight(|fight| fight.resolve_hit(&hit, outcome));
        host.send_events();
    }
}

/// Tells the crowd whether the fighter holds a token.
pub fn hold_token(host: &mut impl Host) {
    host.with_crowd(|fight, crowd, member| {
        crowd.tokens.hold(member, fight.target().filter(|_| fight.holds_token()));
    });
}

/// Tells the crowd where the fighter stands. Two fighters that went by each other's last position
/// would each take itself to be in front, and they would run off together.
pub fn update_spacing(host: &mut impl Host) {
    let (room, scale) = (host.fight().room(), host.crowd_scale());
    let spot = room.map(|room| (host.position() * scale, room.scaled(scale)));
    host.with_crowd(|_, crowd, member| match spot {
        Some((position, room)) => crowd.spacing.place(member, position, room),
        None => crowd.spacing.remove(member),
    });
}

/// Returns whether game code may have changed anything.
fn resume(host: &mut impl Host) -> Result<bool, Removed> {
    let has_run = host.resume()?;
    if has_run {
        drop_lost_target(host);
    }
    Ok(has_run)
}

/// Resumes, and brings `seen` up to date.
fn look_again(host: &mut impl Host, seen: &mut Observation) -> Result<(), Removed> {
    if resume(host)? {
        *seen = Observation { findings: seen.findings, ..host.observe() };
    }
    Ok(())
}
