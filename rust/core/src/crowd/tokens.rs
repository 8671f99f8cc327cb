//! Attack tokens: only so many fighters swing at one target at once, and the rest take turns.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Member;
use crate::world::ReceiverId;

/// Rounds for which a token stays with a holder that has stopped ticking, such as one whose
/// game no longer steps it.
const LEASE: u32 = 30;

/// The tokens of every target. A round is one tick of the whole crowd.
#[derive(Clone, Debug, Default)]
pub struct Tokens {
    turns: FxHashMap<ReceiverId, Turns>,
    /// For each member, the target that it holds a token for.
    held: Vec<Option<ReceiverId>>,
}

#[derive(Clone, Debug, Default)]
struct Turns {
    /// Each with the rounds since it last ticked.
    holders: SmallVec<[(Member, u32); 4]>,
    /// The longest wait of those turned away in the last round. Nobody goes before them.
    precedence: f64,
    /// The same for this round so far.
    longest_wait: f64,
}

impl Tokens {
    /// Whether a fighter that has `waited` so many seconds, and puts up with `limit` attackers
    /// at once, may attack `target` now.
    pub fn ask(&mut self, target: ReceiverId, limit: u32, waited: f64) -> bool {
        let Some(turns) = self.turns.get_mut(&target) else { return true };
        let granted = turns.holders.len() < limit as usize && waited >= turns.precedence;
        if !granted {
            turns.longest_wait = turns.longest_wait.max(waited);
        }
        granted
    }

    /// Makes `member` hold a token for `target` and for no other. Call it on each tick of a swing.
    #[inline]
    pub fn hold(&mut self, member: Member, target: Option<ReceiverId>) {
        if target.is_none() && self.held.get(member.0).is_none_or(Option::is_none) {
            return;
        }
        self.held.resize(self.held.len().max(member.0 + 1), None);
        let old =
            std::mem::replace(&mut self.held[member.0], target).filter(|it| Some(*it) != target);
        if let Some(turns) = old.and_then(|old| self.turns.get_mut(&old)) {
            turns.holders.retain(|(holder, _)| *holder != member);
        }
        let Some(target) = target else { return };
        let holders = &mut self.turns.entry(target).or_default().holders;
        match holders.iter_mut().find(|(holder, _)| *holder == member) {
            Some((_, silence)) => *silence = 0,
            None => holders.push((member, 0)),
        }
    }

    /// Begins a round.
    pub fn next_round(&mut self) {
        self.turns.retain(|_, turns| {
            turns.holders.retain(|(_, silence)| {
                *silence += 1;
                *silence <= LEASE
            });
            turns.precedence = std::mem::take(&mut turns.longest_wait);
            !turns.holders.is_empty() || turns.precedence > 0.0
        });
    }
}
