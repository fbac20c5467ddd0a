//! A thread that does the slow work on files in order, so that play does not wait for it. A page in
//! a browser has no threads, so there each job is done at once.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

type Job = Box<dyn FnOnce() + Send>;

/// Its thread starts with the first job. Dropping it waits for all of them.
pub struct Worker<R> {
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
    results: VecDeque<Receiver<R>>,
}

impl<R> Default for Worker<R> {
    fn default() -> Self {
        Self { thread: None, results: VecDeque::new() }
    }
}

impl<R: Send + 'static> Worker<R> {
    pub fn start(&mut self, job: impl FnOnce() -> R + Send + 'static) {
        let (outbox, result) = channel();
        let job = move || _ = outbox.send(job());
        self.results.push_back(result);
        if cfg!(target_family = "wasm") {
            return job();
        }
        let (jobs, _) = self.thread.get_or_insert_with(|| {
            let (jobs, inbox) = channel::<Job>();
            (jobs, std::thread::spawn(move || inbox.into_iter().for_each(|job| job())))
        });
        let _ = jobs.send(Box::new(job));
    }

    /// Whether there are results that have not been taken.
    pub fn is_busy(&self) -> bool {
        !self.results.is_empty()
    }

    /// The result of the next job, if it is over or `waits`.
    pub fn next_result(&mut self, waits: bool) -> Option<R> {
        let next = self.results.front()?;
        let result = if waits { next.recv().ok() } else { next.try_recv().ok() }?;
        self.results.pop_front();
        Some(result)
    }
}

impl<R> Drop for Worker<R> {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
