//! The marks of a timeline's effects: where each is about to hit, and the beams that are on.

use glam::DVec3;

use super::mark::{Mark, MarkKind};
use crate::definition::{Action, Beat, Effect, Fact, HazardKind, StrikeKind};
use crate::fight::Fight;
use crate::fight::action::Swing;
use crate::math::time::{progress, reached};
use crate::math::{Frame, Shape, ground};
use crate::spec::Tint;

/// The colour of a telegraph that is no threat, but a cast to break.
const HEALING: Tint = Tint::new(0.3, 0.9, 0.45, 0.5);
/// Set in the ids of the fighter's own marks, which keeps them apart from those of its hazards.
pub(super) const OWN: u64 = 1 << 62;
/// The seconds of warning that a strike outside attacks gives, if it has as many.
const BACKGROUND_LEAD: f64 = 0.6;

impl Fight {
    pub(super) fn telegraphs<'a>(
        &self,
        swing: &'a Swing,
        position: DVec3,
        show: &mut impl FnMut(Mark<'a>),
    ) {
        for (index, effect, track) in swing.effects() {
            // What is left to chance is telegraphed, in case it happens.
            let may_happen =
                effect.only_if.allows(self) || effect.only_if.reads().has(Fact::Random);
            let Some((kind, number, progress)) =
                may_happen.then(|| display(swing, index, effect)).flatten()
            else {
                continue;
            };
            let mut id = OWN | self.occurrence_id(swing, index, number);
            let plain = Mark {
                attack: Some(&swing.attack),
                effect: Some(effect),
                color: effect.heals().then_some(HEALING),
                ..Mark::plain(kind, id, None, progress)
            };
            let is_overhead = swing.hits_overhead && swing.attack.summary.overhead == Some(index);
            for shape in track
                .telegraph
                .iter()
                .copied()
                .chain(is_overhead.then(|| self.context().overhead_shape(position)))
            {
                show(Mark { id, shape: Some(shape), ..plain });
                id += 1;
            }
            let (Some(strike), Some(volume)) = (effect.strike(), plain.volume()) else { continue };
            let next = swing.next(index);
            let sweep = strike.sweeps.get(number as usize).or(strike.sweeps.last()).zip(next);
            let sweep = sweep.map(|(sweep, span)| {
                let (mut facing, plane) = (self.state.body.facing.clone(), self.rules.def.plane);
                let (now, to_target) = (
                    facing.frame(plane, self.stance(position)),
                    self.state.senses.target.map(|it| it.offset),
                );
                let origin = swing.stance_at(span.min, strike, now, to_target.map(ground));
                swing
                    .aim_at(span.min, plane, now.facing, to_target)
                    .inspect(|it| facing.follow(*it));
                // A spin goes the same way round, whichever way the art is mirrored.
                let frame = facing.frame_for(volume, plane, origin);
                (sweep, Frame { is_mirrored: frame.is_mirrored && !sweep.spins(), ..frame })
            });
            let shape = sweep.map(|(it, frame)| Shape::Box {
                origin: frame.origin,
                facing: frame.facing,
                coverage: it.coverage,
            });
            show(Mark { id, shape, sweep, ..plain });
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
        (Action::Emit(_, hazard), _) if matches!(hazard.kind, HazardKind::Shot { .. }) => {
            let is_in_windup =
                effect.schedule.beat == Some(Beat::Windup) && swing.playhead.beat == Beat::Windup;
            let is_chained = is_in_windup && swing.attack.chain.is_some() && !track.is_stopped;
            let first =
                if is_chained { swing.attack.times[0] } else { effect.schedule.first()?.min };
            let filled =
                (is_chained || swing.next(index).is_some()).then(|| filling(swing, first))??;
            Some((MarkKind::Telegraph, 0, filled))
        }
        _ if is_due || (effect.on_hit().is_none() && !effect.heals()) => None,
        _ => Some((MarkKind::Telegraph, track.begun, filling(swing, swing.next(index)?.min)?)),
    }
}

/// How full the telegraph of what happens at `time` is, once it shows. Each gives as much warning as
/// the attack's first hit does, and at least the length of the windup.
fn filling(swing: &Swing, time: f64) -> Option<f64> {
    let first = || {
        let shown = swing.attack.effects.iter().filter(|it| it.on_hit().is_some() || it.heals());
        shown.filter_map(|it| Some(it.schedule.first()?.min)).fold(time, f64::min)
    };
    let end = swing.scaled(time);
    let lead = match swing.background {
        Some(_) => BACKGROUND_LEAD,
        None if end <= swing.playhead.times[0] => end,
        None => swing.scaled(first()).max(swing.playhead.times[0]),
    };
    let (start, elapsed) = (end - lead.min(end), swing.playhead.elapsed);
    reached(elapsed, start).then(|| progress(elapsed - start, end - start))
}
