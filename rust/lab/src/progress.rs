//! Runs the lab's work on its own threads, and lets another thread watch or cancel it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rayon::{ThreadBuilder, ThreadPoolBuildError, ThreadPoolBuilder};
use thiserror::Error;

/// Why the lab could not do its work.
#[derive(Debug, Error)]
pub enum LabError {
    /// The system refused to start its threads.
    #[error(transparent)]
    Threads(#[from] ThreadPoolBuildError),
    /// There is nothing to tune for.
    #[error("there is no target. Set `win_rate`, `seconds` or both")]
    NoTarget,
    /// It was cancelled.
    #[error("it was stopped")]
    Cancelled,
}

/// The progress of an audit or a tuning, for another thread to read or cancel.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    expected: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
    /// The number of steps done, and the total.
    pub fn get(&self) -> (usize, usize) {
        let expected = self.expected.load(Relaxed);
        (self.done.load(Relaxed).min(expected), expected)
    }

    pub(crate) fn expect(&self, steps: usize) {
        self.expected.fetch_add(steps, Relaxed);
    }

    /// Counts the steps that turned out not to be needed as done.
    pub(crate) fn finish(&self) {
        self.done.store(self.expected.load(Relaxed), Relaxed);
    }

    /// Skips every step that has not begun. The result is then incomplete and should be discarded.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Takes one step, unless the work has been cancelled.
    pub(crate) fn step<T>(&self, step: impl FnOnce() -> T) -> Option<T> {
        let result = self.is_running().then(step);
        self.done.fetch_add(1, Relaxed);
        result
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.is_cancelled.load(Relaxed)
    }
}

/// Does `work` on a pool of `threads`, or of one for each core. The pool is scoped, so that no thread
/// can outlive the call and the loaded library.
pub fn on_threads<T: Send>(threads: u32, work: impl FnOnce() -> T + Send) -> Result<T, LabError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads as usize);
    Ok(pool.build_scoped(ThreadBuilder::run, |pool| pool.install(work))?)
}
