//! The marks of a timeline's effects: where each is about to hit, and the beams that are on.

use std::borrow::Cow;
use std::sync::Arc;

use glam::DVec3;

use super::hazards::lanes;
use super::mark::{Mark, MarkKind};
use crate::definition::{Action, Beat, Effect, StrikeKind, Sweep};
use crate::fight::Fight;
use crate::fight::action::Swing;
use crate::math::{Frame, Shape};
use crate::spec::{Flight, Tint};

/// The colour of a telegraph that is no threat, but a cast to break.
const HEALING: Tint = Tint::new(0.3, 0.9, 0.45, 0.5);
/// Set in the ids of the fighter's own marks, which keeps them apart from those of its hazards.
pub(super) const OWN: u64 = 1 << 62;

impl Fight {
    /// The sweep of `mark`, if it has one, and the frames that a fighter at `position` takes it through.
    pub fn sweep_of<'a>(
        &self,
        mark: &Mark<'a>,
        position: DVec3,
    ) -> Option<(&'a Arc<Sweep>, Cow<'a, [Frame]>)> {
        let ((sweep, frames), volume) = mark.sweep.zip(mark.volume())?;
        let here =
            self.state.body.facing.frame_for(volume, self.config.def.plane, self.stance(position));
        Some((sweep, if frames.is_empty() { vec![here].into() } else { frames.into() }))
    }
    pub(super) fn telegraphs<'a>(
        &self,
        swing: &'a Swing,
        position: DVec3,
        show: &mut impl FnMut(Mark<'a>),
    ) {
        for (index, effect, track) in swing.effects() {
            let is_shown = (effect.on_hit().is_some() || effect.heals()) && effect.may_happen(self);
            let Some((kind, number, progress)) =
                is_shown.then(|| display(swing, index, effect)).flatten()
            else {
                continue;
            };
            let mut id = OWN | self.occurrence_id(swing, index, number);
            let plain = Mark {
                attack: Some(&swing.attack),
                effect: Some(effect),
                hazard: effect.hazard(),
                color: effect.heals().then_some(HEALING),
                ..Mark::plain(kind, id, None, progress)
            };
            let is_overhead = swing.hits_overhead && swing.attack.summary.overhead == Some(index);
            let pieces =
                |it: &'a [Shape]| it.chunks(if plain.hazard.is_some() { it.len() } else { 1 });
            for lane in lanes(&track.telegraph).flat_map(pieces) {
                show(Mark { id, shape: Some(lane[0]), lane, ..plain });
                id += 1;
            }
            if is_overhead {
                show(Mark { id, shape: Some(self.context().overhead_shape(position)), ..plain });
                id += 1;
            }
            if let Some(strike) = effect.strike().filter(|_| plain.volume().is_some()) {
                let sweep = strike.sweeps.get(number as usize).or(strike.sweeps.last());
                show(Mark { id, sweep: sweep.map(|it| (it, &track.forecast[..])), ..plain });
            }
        }
    }
}

/// How an effect shows now, if it does: as which mark, for which occurrence, and how far along.
fn display(swing: &Swing, index: usize, effect: &Effect) -> Option<(MarkKind, u32, f64)> {
    let track = &swing.tracks[index];
    let is_due = swing.is_due(index);
    // An occurrence that is due begins later in the same tick.
    let under_way = swing.current(index).or_else(|| swing.next(index).filter(|_| is_due));
    let is_over = track.run.as_ref().is_some_and(|run| run.is_over);
    match (&effect.action, under_way) {
        (Action::Strike(strike), Some(span)) if matches!(strike.kind, StrikeKind::Beam { .. }) => {
            Some((MarkKind::Beam, track.number(), swing.progress_through(span)))
        }
        (Action::Strike(strike), Some(span))
            if matches!(strike.kind, StrikeKind::Circle { .. }) && span.length() > 0.0 =>
        {
            (!is_over).then_some((MarkKind::Telegraph, track.number(), 1.0))
        }
        // The lanes of a volley stay until its last shot, and those of a chain's loops until the release.
        (Action::Emit(emit), _) if emit.hazard.flight == Flight::Flies => {
            let is_in_windup =
                effect.schedule.beat == Some(Beat::Windup) && swing.playhead.beat == Beat::Windup;
            let is_chained = is_in_windup && swing.attack.chain.is_some() && !track.is_stopped;
            let first =
                if is_chained { swing.attack.times[0] } else { effect.schedule.first()?.min };
            let filled = (is_chained || swing.next(index).is_some())
                .then(|| swing.telegraph_progress(first))??;
            Some((MarkKind::Telegraph, 0, filled))
        }
        _ if is_due => None,
        _ => Some((
            MarkKind::Telegraph,
            track.begun,
            swing.telegraph_progress(swing.next(index)?.min)?,
        )),
    }
}
