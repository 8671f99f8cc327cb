//! Runs the lab on other threads, so that the main thread can show its progress.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bosskit_lab::{FightModel, LabError, Options, Progress};

/// An audit or a tuning.
pub type Work<T> = fn(&FightModel, &Options, &Progress) -> Result<T, LabError>;

/// Dropping a job stops its threads, as they must not outlive the library.
pub struct Job<T> {
    pub progress: Arc<Progress>,
    outcome: Receiver<Result<T, String>>,
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: Work<T>, model: FightModel, options: Options) -> Self {
        let (progress, (sender, outcome)) = (Arc::new(Progress::default()), mpsc::channel());
        let shared = progress.clone();
        let thread = thread::spawn(move || {
            _ = sender.send(work(&model, &options, &shared).map_err(|why| why.to_string()));
        });
        Self { progress, outcome, thread: Some(thread) }
    }

    /// The outcome, or `None` if the job is still running after `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T, String>> {
        match self.outcome.recv_timeout(timeout) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err("the lab crashed".into())),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
