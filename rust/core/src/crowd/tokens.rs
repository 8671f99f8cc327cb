//! Attack tokens: only so many fighters swing at one target at once, and the rest take turns.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Member;
use crate::world::ReceiverId;

/// Rounds for which a token stays with a holder that has stopped ticking, such as one whose
/// game no longer steps it.
const LEASE: u32 = 30;

/// The tokens of every target. A round is one tick of the whole crowd.
#[derive(Debug, Default)]
pub struct Tokens(FxHashMap<ReceiverId, Turns>);

#[derive(Debug, Default)]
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
        let Some(turns) = self.0.get_mut(&target) else { return true };
        let granted = turns.holders.len() < limit as usize && waited >= turns.precedence;
        if !granted {
            turns.longest_wait = turns.longest_wait.max(waited);
        }
        granted
    }

    /// Notes that `member` is swinging at `target`. Call it on each tick of the swing.
    pub fn hold(&mut self, target: ReceiverId, member: Member) {
        let holders = &mut self.0.entry(target).or_default().holders;
        match holders.iter_mut().find(|(holder, _)| *holder == member) {
            Some((_, silence)) => *silence = 0,
            None => holders.push((member, 0)),
        }
    }

    /// Takes back the token that `member` holds for `target`.
    pub fn release(&mut self, target: ReceiverId, member: Member) {
        if let Some(turns) = self.0.get_mut(&target) {
            turns.holders.retain(|(holder, _)| *holder != member);
        }
    }

    /// Begins a round.
    pub fn next_round(&mut self) {
        self.0.retain(|_, turns| {
            turns.holders.retain(|(_, silence)| {
                *silence += 1;
                *silence <= LEASE
            });
            turns.precedence = std::mem::take(&mut turns.longest_wait);
            !turns.holders.is_empty() || turns.precedence > 0.0
        });
    }
}
