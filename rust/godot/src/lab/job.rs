//! Runs the lab on other threads, so that the main thread can show its progress.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bosskit_lab::{BossModel, Options, Progress, Report};

/// Dropping a job stops its threads, as they must not outlive the library.
pub struct Job {
    pub progress: Arc<Progress>,
    outcome: Receiver<Result<Report, String>>,
    thread: Option<JoinHandle<()>>,
}

impl Job {
    pub fn start(model: BossModel, options: Options) -> Self {
        let (progress, (sender, outcome)) = (Arc::new(Progress::default()), mpsc::channel());
        let shared = progress.clone();
        let thread = thread::spawn(move || {
            let report = bosskit_lab::examine(&model, &options, &shared);
            _ = sender.send(report.map_err(|why| why.to_string()));
        });
        Self { progress, outcome, thread: Some(thread) }
    }

    /// The outcome, or `None` if the job is still running after `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Result<Report, String>> {
        match self.outcome.recv_timeout(timeout) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err("the lab crashed".into())),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
