//! What a player sees at a glance: the fighters, and the marks on the screen.

use bosskit_core::definition::{Carrier, Effect, Hazard};
use bosskit_core::fight::State;
use bosskit_core::math::{Coverage, Plane, Shape, Upright, ground};
use bosskit_core::view::{Mark, MarkKind};
use glam::{DVec2, DVec3};

use super::LOOK_INTERVAL;
use crate::level::RoundedBox;
use crate::player::{Opponent, Player, UNBLOCKABLE};
use crate::seconds;

/// The most threats that it keeps an eye on: the nearest.
const ATTENTION: usize = 8;
/// Seconds of its flight that a shot is seen to threaten.
const SHOT_LEAD: f64 = 0.8;
/// The same for a body that hurts to touch.
const BODY_LEAD: f64 = 0.6;
/// The id of the threat of touching a fighter, which no mark has.
const BODY: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    /// It hits `lag` seconds after its telegraph is full, which is `progress` of the way there.
    Filling { progress: f64, lag: f64 },
    /// It hits on contact, and may be coming this way.
    Moving,
    /// Ground to keep off: a trap or a pool.
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    /// The index of its fighter, and the id of its mark.
    pub id: (usize, u64),
    pub shape: Shape,
    pub danger: Danger,
    /// For a shot, the stretch that it is about to cross. Otherwise `shape`.
    pub path: Shape,
    pub is_blockable: bool,
}

/// The fighter to go for.
#[derive(Clone, Copy, Debug)]
pub struct Quarry {
    pub body: RoundedBox,
    pub state: State,
    pub is_invulnerable: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Sight {
    pub quarry: Option<Quarry>,
    /// How many fighters are winding up.
    pub windups: usize,
    pub threats: Vec<Threat>,
}

impl Sight {
    /// Replaces what this has seen, in the same memory. `before` is the last sight.
    pub fn look(
        &mut self,
        before: Option<&Self>,
        opponents: &[Opponent],
        player: &Player,
        plane: Plane,
    ) {
        let (threats, me) = (&mut self.threats, player.profile.body_at(player.feet));
        threats.clear();
        for (index, opponent) in opponents.iter().enumerate() {
            let fight = opponent.fight;
            if fight.has_marks() {
                add_marks(threats, (index, opponent), me);
            }
            if fight.traits().contact_damage > 0.0
                && opponent.is_standing()
                && !fight.is_concealed()
            {
                let shape = Shape::upright(opponent.position, &fight.body(), 0.0)
                    .scaled(opponent.model.scale.recip());
                threats.push(body_threat((index, BODY), shape, before));
            }
        }
        if threats.len() > ATTENTION {
            threats.sort_by_cached_key(|it| it.path.distance_to(me, plane) as i64);
            threats.truncate(ATTENTION);
        }
        self.windups = opponents.iter().filter(|it| it.fight.state() == State::Windup).count();
        self.quarry = player.nearest(opponents).map(|index| &opponents[index]).map(|it| Quarry {
            body: it.body(),
            state: it.fight.state(),
            is_invulnerable: it.fight.is_invulnerable(),
        });
    }
}

/// Adds the threats of all the marks of `opponent`.
fn add_marks(threats: &mut Vec<Threat>, (index, opponent): (usize, &Opponent), me: Upright) {
    let (origin, first) = (opponent.stage_origin, threats.len());
    let position = opponent.position + origin * opponent.model.scale;
    let (opponent, me) =
        (Opponent { position, ..*opponent }, Upright { feet: me.feet + origin, ..me });
    opponent.fight.marks(position, |mark| add_threats(threats, &mark, (index, &opponent), me));
    for threat in &mut threats[first..] {
        (threat.shape, threat.path) = (threat.shape.shifted(-origin), threat.path.shifted(-origin));
    }
}

fn add_threats(
    threats: &mut Vec<Threat>,
    mark: &Mark,
    (index, opponent): (usize, &Opponent),
    me: Upright,
) {
    let Opponent { fight, position, model, .. } = *opponent;
    let Some((effect, danger)) =
        mark.effect.and_then(|it| Some((it, danger_of(mark, it, me.feet * model.scale)?)))
    else {
        return;
    };
    let (plane, scale) = (model.scene.plane, model.scale);
    let volume = || Some(mark.volume()?.shape(plane, fight.stance(position), fight.facing()));
    let swept = || {
        let (sweep, frames) = fight.sweep_of(mark, position)?;
        let (first, last) = frames.first().zip(frames.last())?;
        // The sweep's own box is for the way that the fighter goes on open ground, from where it starts.
        let ends = [(sweep.frames.first()?, first), (sweep.frames.last()?, last)];
        let [from, to] = ends.map(|(usual, it)| first.to_local(it.origin) - usual.origin);
        let bounds = sweep.coverage.bounds();
        let coverage = Coverage::of(bounds.shifted(from).union(bounds.shifted(to)), false);
        Some(Shape::Box { origin: first.origin, facing: first.facing, coverage })
    };
    let Some(shape) = mark.shape.or_else(swept).or_else(volume) else { return };
    let middle = plane.flatten(me.feet + DVec3::Y * me.height / 2.0) * scale;
    let [shape, path] = match mark.hazard.filter(|_| danger == Danger::Moving) {
        Some(hazard) => front_and_path(shape, hazard, middle, plane),
        None => [shape; 2],
    };
    // Most shots of a pattern are nowhere near.
    let Shape::Capsule { radius, .. } = path.tail() else {
        return threats.push(threat((index, mark.id), [shape, path], danger, effect, scale));
    };
    if mark.kind == MarkKind::Shot
        && path.nearest_on_axis(middle).distance(middle) > radius + 8.0 * me.height * scale
    {
        return;
    }
    let bends = mark.lane.iter().skip(1).map(|it| [*it; 2]);
    threats.extend(
        [[shape, path]]
            .into_iter()
            .chain(bends)
            .map(|it| threat((index, mark.id), it, danger, effect, scale)),
    );
}

/// The threat of touching a body in `shape`, which is taken to go on as it has moved since `before`.
fn body_threat(id: (usize, u64), shape: Shape, before: Option<&Sight>) -> Threat {
    let earlier = before.and_then(|it| it.threats.iter().find(|it| it.id == id));
    let earlier = earlier.map_or(shape, |it| it.shape);
    let ahead =
        (shape.origin() - earlier.origin()).with_y(0.0) * (BODY_LEAD / seconds(LOOK_INTERVAL));
    let path = match shape {
        Shape::Capsule { from, radius, .. } if ahead.length() > radius / 2.0 => {
            Shape::Capsule { from, to: from + ahead, radius }
        }
        _ => shape,
    };
    Threat { id, shape, danger: Danger::Moving, path, is_blockable: true }
}

fn threat(
    id: (usize, u64),
    shapes: [Shape; 2],
    danger: Danger,
    effect: &Effect,
    scale: f64,
) -> Threat {
    let [shape, path] =
        if scale == 1.0 { shapes } else { shapes.map(|it| it.scaled(scale.recip())) };
    let is_blockable = effect.strike().is_none_or(|it| it.hold_time == 0.0)
        && effect.on_hit().is_some_and(|it| !it.spec.tags.iter().any(|tag| tag == UNBLOCKABLE));
    Threat { id, shape, danger, path, is_blockable }
}

fn danger_of(mark: &Mark, effect: &Effect, feet: DVec3) -> Option<Danger> {
    if effect.on_hit().is_none() || mark.hazard.is_some_and(|it| it.spec.harmless) {
        return None;
    }
    let flies_by = effect.strike().is_some_and(|it| it.carrier.is_some_and(Carrier::is_flight));
    let speed = mark
        .hazard
        .filter(|it| !it.is_a_blast())
        .map_or(0.0, |it| it.spec.speed.max(it.spec.growth));
    let lag = mark
        .shape
        .filter(|_| speed > 0.0)
        .map_or(0.0, |it| ground(it.origin() - feet).length() / speed);
    let moves = mark.hazard.is_some_and(|it| it.spec.thickness > 0.0);
    match mark.kind {
        MarkKind::Telegraph if !flies_by => Some(Danger::Filling { progress: mark.progress, lag }),
        MarkKind::Zone if moves => Some(Danger::Moving),
        MarkKind::Telegraph | MarkKind::Trap | MarkKind::Zone => Some(Danger::Ground),
        MarkKind::Shot | MarkKind::Beam => Some(Danger::Moving),
        _ => None,
    }
}

/// The part of a hazard in `shape` that threatens a player at `middle`, and the stretch that it is
/// about to cross. Of a ring, that is the piece of its band on the player's side.
fn front_and_path(shape: Shape, hazard: &Hazard, middle: DVec3, plane: Plane) -> [Shape; 2] {
    let Shape::Capsule { from, to, radius } = shape else { return [shape; 2] };
    let (front, velocity, radius) = match hazard.spec.thickness.min(radius) / 2.0 {
        0.0 if hazard.spec.length > 0.0 && hazard.spec.speed == 0.0 => return [shape; 2],
        0.0 => (shape, (to - from).normalize_or_zero() * hazard.spec.speed, radius),
        half => {
            let way = plane.from_screen(plane.to_screen(middle - from).normalize_or(DVec2::X));
            (Shape::disc(from + way * (radius - half), half), way * hazard.spec.growth, half)
        }
    };
    [
        front,
        Shape::Capsule { from: front.origin(), to: front.origin() + velocity * SHOT_LEAD, radius },
    ]
}
