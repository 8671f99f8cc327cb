//! What a player sees at a glance: the boss, and the marks on the screen.

use bosskit_core::Fight;
use bosskit_core::definition::Carrier;
use bosskit_core::fight::State;
use bosskit_core::math::{Frame, Shape, Upright};
use bosskit_core::view::MarkKind;
use glam::DVec3;
use smallvec::SmallVec;

/// The most threats that it keeps an eye on: the nearest.
const ATTENTION: usize = 8;
/// Seconds of its flight that a shot is seen to threaten.
const SHOT_LEAD: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    /// It hits as its telegraph is full, and is `progress` of the way there.
    Filling { progress: f64 },
    /// It hits on contact, and may be coming this way.
    Moving,
    /// Ground to keep off: a trap, or a lane that shots will fly down.
    Ground,
}

#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub id: u64,
    pub shape: Shape,
    pub danger: Danger,
    /// For a shot, the stretch that it is about to cross. Otherwise `shape`.
    pub path: Shape,
}

#[derive(Clone, Debug)]
pub struct Sight {
    pub boss: DVec3,
    pub state: State,
    pub is_invulnerable: bool,
    pub threats: SmallVec<[Threat; ATTENTION]>,
}

impl Sight {
    pub fn of(fight: &Fight, boss: DVec3, player: Upright) -> Self {
        let plane = fight.definition().plane;
        let mut threats = SmallVec::<[Threat; ATTENTION]>::new();
        fight.marks(boss, |mark| {
            let Some(effect) = mark.effect.filter(|it| it.on_hit().is_some()) else { return };
            let volume = || Some(mark.volume()?.shape(plane, fight.stance(boss), fight.facing()));
            if mark.hazard.is_some_and(|it| it.spec.harmless) {
                return;
            }
            let is_a_lane = mark.hazard.is_some_and(|it| !it.is_a_blast())
                || effect.strike().is_some_and(|it| it.carrier.is_some_and(Carrier::is_flight));
            let danger = match (mark.kind, is_a_lane) {
                (MarkKind::Telegraph, true) => Danger::Ground,
                (MarkKind::Trap | MarkKind::Zone, _) => Danger::Ground,
                (MarkKind::Telegraph, _) => Danger::Filling { progress: mark.progress },
                (MarkKind::Shot | MarkKind::Beam, _) => Danger::Moving,
                _ => return,
            };
            let swept = || {
                let (sweep, frames) = fight.sweep_of(&mark, boss)?;
                let (Frame { origin, facing, .. }, frames) = Frame::relative(&frames)?;
                Some(Shape::Box { origin, facing, coverage: sweep.coverage_of(&frames) })
            };
            let Some(shape) = mark.shape.or_else(swept).or_else(volume) else { return };
            let path = match (shape, mark.hazard, mark.kind) {
                (Shape::Capsule { from, to, radius }, Some(hazard), MarkKind::Shot) => {
                    let ahead = (to - from).normalize_or_zero() * hazard.spec.speed * SHOT_LEAD;
                    Shape::Capsule { from, to: from + ahead, radius }
                }
                _ => shape,
            };
            threats.push(Threat { id: mark.id, shape, danger, path });
            let bends = mark.lane.iter().skip(1);
            threats.extend(bends.map(|&shape| Threat { id: mark.id, shape, danger, path: shape }));
        });
        if threats.len() > ATTENTION {
            let gap = |threat: &Threat| threat.path.distance_to(player, plane);
            threats.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
            threats.truncate(ATTENTION);
        }
        Self { boss, state: fight.state(), is_invulnerable: fight.is_invulnerable(), threats }
    }
}
