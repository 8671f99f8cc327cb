//! Overrides a node's properties while tracking their authored values, so that it can be undone.

use std::array::from_fn;
use std::collections::VecDeque;

use crate::animation::Writer;

/// Ticks of telegraph to remember: longer than a hit flash or a scale punch.
pub const HISTORY_TICKS: usize = 64;
/// The rounding error allowed between a value that a script read and the one that it writes back.
const TOLERANCE: f32 = 1e-5;

/// Some properties of one node, as `N` numbers.
///
/// A number that differs from the one last written was set by a clip or a script, and gives the new
/// authored value. Each is tracked separately, so a script can set `position.y` alone.
pub struct PropertyOverride<const N: usize> {
    authored: [f32; N],
    /// The authored values, ignoring changes by scripts.
    rest: [f32; N],
    written: [f32; N],
    /// Recent pairs of authored values and the multiplied values that were shown for them.
    multiplied: VecDeque<[[f32; N]; 2]>,
}

impl<const N: usize> PropertyOverride<N> {
    pub fn over(current: [f32; N]) -> Self {
        Self { authored: current, rest: current, written: current, multiplied: VecDeque::new() }
    }

    pub fn rest(&self) -> [f32; N] {
        self.rest
    }

    pub fn written(&self) -> [f32; N] {
        self.written
    }

    /// Whether the node shows anything but its authored values.
    pub fn is_overridden(&self) -> bool {
        self.written != self.authored
    }

    /// Absorbs `writer`'s changes, and returns whether there were any. `unmirror` undoes facing.
    pub fn absorb(
        &mut self,
        current: [f32; N],
        writer: Writer,
        unmirror: impl FnOnce([f32; N]) -> [f32; N],
    ) -> bool {
        if current == self.written {
            return false;
        }
        let unmirrored = unmirror(current);
        for at in (0..N).filter(|at| current[*at] != self.written[*at]) {
            match writer {
                Writer::Clip => (self.authored[at], self.rest[at]) = (current[at], current[at]),
                Writer::Script => {
                    self.authored[at] = self.intended(at, current[at], unmirrored[at])
                }
            }
        }
        self.written = current;
        true
    }

    /// The authored values times `factor`, passed through `turn`, unless the node has them.
    pub fn apply(
        &mut self,
        factor: [f32; N],
        turn: impl FnOnce([f32; N]) -> [f32; N],
    ) -> Option<[f32; N]> {
        let entry = [self.authored, from_fn(|at| self.authored[at] * factor[at])];
        if entry[0] != entry[1] && self.multiplied.front() != Some(&entry) {
            self.multiplied.truncate(HISTORY_TICKS - 1);
            self.multiplied.push_front(entry);
        }
        self.write(turn(entry[1]))
    }

    /// The current values, moved by the smallest float step. A clip that then keys exactly the
    /// value shown, such as -0.3 after a mirrored 0.3, is still detected as a write.
    pub fn nudge(&mut self) -> Option<[f32; N]> {
        let (written, authored) = (self.written, self.authored);
        self.write(from_fn(|at| {
            if written[at] == authored[at] { written[at] } else { written[at].next_up() }
        }))
    }

    fn write(&mut self, values: [f32; N]) -> Option<[f32; N]> {
        (std::mem::replace(&mut self.written, values) != values).then_some(values)
    }

    /// The authored value that a script's write stands for. A tween or a shake ends on the authored
    /// value, or on the mirrored and telegraphed one that it first read. Both must return to rest.
    fn intended(&self, at: usize, as_authored: f32, unmirrored: f32) -> f32 {
        let from_rest = |value: f32| (value - self.rest[at]).abs();
        let value = if from_rest(as_authored) + TOLERANCE < from_rest(unmirrored) {
            as_authored
        } else {
            unmirrored
        };
        let mut oldest_first =
            self.multiplied.iter().rev().filter(|_| from_rest(value) > TOLERANCE);
        let read_back = oldest_first.find(|[_, shown]| (shown[at] - value).abs() <= TOLERANCE);
        read_back.map_or(value, |[authored, _]| authored[at])
    }
}
