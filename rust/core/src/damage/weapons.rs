//! The player's weapon areas against a fighter's hurtboxes: each swing of a weapon hits once.

use glam::DVec3;
use smallvec::SmallVec;

use crate::math::Extent;
use crate::math::time::reached;

/// Seconds for which a weapon that never switches off, such as a circling blade, has to stay clear
/// of the fighter before it hits again.
const REARM_TIME: f64 = 0.3;
/// Or how many times its own [size](Extent::size) it has to move away, as a pooled bullet does on its way back to the gun.
const REARM_DISTANCE: f64 = 4.0;

/// What a weapon that names no damage deals.
pub const DEFAULT_DAMAGE: f64 = 1.0;

/// A weapon, known to the host as a `W`, inside a hurtbox.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch<W> {
    /// Which one.
    pub weapon: W,
    /// Where its origin is.
    pub position: DVec3,
    /// The hurtbox's damage multiplier.
    pub multiplier: f64,
}

/// The last touch of each weapon whose current swing has already hit, and the seconds since.
#[derive(Debug)]
pub struct SpentWeapons<W>(pub(crate) SmallVec<[(Touch<W>, f64); 1]>);

impl<W> Default for SpentWeapons<W> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<W: Copy + PartialEq> SpentWeapons<W> {
    /// Of the `touches` in a tick of `delta` seconds, those that are hits. A weapon that touches
    /// several hurtboxes at once hits the weakest spot. `locate` finds a weapon that is switched on.
    pub fn strike(
        &mut self,
        mut touches: Vec<Touch<W>>,
        delta: f64,
        locate: impl Fn(W) -> Option<(DVec3, Extent)>,
    ) -> Vec<Touch<W>> {
        self.0.retain(|(last, clear_for)| {
            *clear_for += delta;
            let is_near = |(position, own): (DVec3, Extent)| {
                position.distance(last.position) < REARM_DISTANCE * own.size()
            };
            touches.iter().any(|touch| touch.weapon == last.weapon)
                || (locate(last.weapon).is_some_and(is_near) && !reached(*clear_for, REARM_TIME))
        });
        touches.sort_by(|a, b| b.multiplier.total_cmp(&a.multiplier));
        touches.retain(|touch| {
            let known = self.0.iter().position(|(last, _)| last.weapon == touch.weapon);
            known.map(|index| self.0.swap_remove(index));
            self.0.push((*touch, 0.0));
            known.is_none()
        });
        touches
    }

    /// Notes that the swing of `weapon` is over.
    pub fn forget(&mut self, weapon: W) {
        self.0.retain(|(last, _)| last.weapon != weapon);
    }

    /// Whether no swing is remembered.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The switches of a weapon's area.
#[derive(Clone, Copy, Debug)]
pub struct Switches {
    /// Whether it runs, and has an enabled shape on some layer.
    pub is_enabled: bool,
    /// Whether others may notice it.
    pub monitorable: bool,
    /// Whether it looks for others.
    pub monitoring: bool,
    /// Whether it has any layer to look at.
    pub has_mask: bool,
    /// Where it is, unless a body holds it.
    pub free_position: Option<DVec3>,
}

/// How the game has switched one weapon so far. One game turns `monitoring` on for each swing, and another
/// leaves it off for good because the weapon has nothing to look for. Only the history tells them apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct WeaponHistory {
    last: Option<Switches>,
    /// The weapon has been switched off in another way, or has flown as a bullet does.
    ignores_monitoring: bool,
    is_switched_by_monitoring: bool,
}

impl WeaponHistory {
    /// Records the weapon's switches, and returns whether it has just turned `monitorable`.
    pub fn note(&mut self, now: &Switches) -> bool {
        let last = self.last.replace(*now).unwrap_or(*now);
        let has_flown =
            last.free_position.zip(now.free_position).is_some_and(|(from, to)| from != to);
        self.ignores_monitoring |= !now.is_enabled || !now.monitorable || has_flown;
        self.is_switched_by_monitoring |= now.monitoring != last.monitoring;
        now.monitorable && !last.monitorable
    }

    /// Whether [`note`](Self::note) would change nothing while the weapon has these two flags.
    pub fn has_nothing_to_learn(&self, [monitoring, monitorable]: [bool; 2]) -> bool {
        self.last.is_some_and(|last| {
            [last.monitoring, last.monitorable] == [monitoring, monitorable]
                && (self.ignores_monitoring || self.is_switched_by_monitoring || !last.has_mask)
        })
    }

    /// Whether the weapon has always been off, and only because of its `monitoring`.
    pub fn was_never_live(&self) -> bool {
        !self.is_switched_by_monitoring
            && self.last.is_some_and(|last| !self.ignores_monitoring && !self.is_live(&last))
    }

    /// Whether the weapon hits with the switches that it has `now`.
    pub fn is_live(&self, now: &Switches) -> bool {
        let is_passive =
            (self.ignores_monitoring || !now.has_mask) && !self.is_switched_by_monitoring;
        now.is_enabled && now.monitorable && (now.monitoring || is_passive)
    }
}
