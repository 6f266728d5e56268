//! Work that must not hold up a frame.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

use super::Host;
use super::host::lock;

/// How often the loop looks in on work that is under way.
pub(super) const POLL_MS: u64 = 15;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Jobs that run one after another, in order, on some state `S`.
pub(super) struct Queue<S>(Arc<Inner<S>>);

struct Inner<S> {
    state: Mutex<S>,
    jobs: Mutex<VecDeque<Job<S>>>,
    unfinished: AtomicUsize,
}

impl<S> Inner<S> {
    fn drain(&self) {
        // Whoever holds the state takes the next job, which keeps them in order.
        let mut state = lock(&self.state);
        while let Some(job) = { lock(&self.jobs).pop_front() } {
            job(&mut state);
            self.unfinished.fetch_sub(1, SeqCst);
        }
    }
}

impl<S: Send + 'static> Queue<S> {
    pub fn new(state: S) -> Self {
        Self(Arc::new(Inner {
            state: Mutex::new(state),
            jobs: Mutex::default(),
            unfinished: AtomicUsize::new(0),
        }))
    }

    pub fn push(&self, host: &dyn Host, job: impl FnOnce(&mut S) + Send + 'static) {
        let was_idle = self.0.unfinished.fetch_add(1, SeqCst) == 0;
        let mut jobs = lock(&self.0.jobs);
        jobs.push_back(Box::new(job));
        // A thread that is on its way to an earlier job will come to this one too.
        let needs_a_thread = was_idle || jobs.len() == 1;
        drop(jobs);
        if needs_a_thread {
            let inner = self.0.clone();
            host.spawn(Box::new(move || inner.drain()));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.0.unfinished.load(SeqCst) > 0
    }

    /// Waits until every job is done.
    pub fn finish(&self) {
        self.0.drain();
    }
}

/// A result that is being worked out. Dropping this asks the work to stop.
pub(super) struct Task<T>(Arc<Slot<T>>);

/// Where the work leaves its result.
pub(super) struct Slot<T> {
    pub stop: AtomicBool,
    result: Mutex<Option<T>>,
}

impl<T> Slot<T> {
    pub fn fill(&self, result: T) {
        *lock(&self.result) = Some(result);
    }
}

impl<T> Task<T> {
    pub fn new() -> (Self, Arc<Slot<T>>) {
        let slot = Arc::new(Slot { stop: AtomicBool::new(false), result: Mutex::new(None) });
        (Self(slot.clone()), slot)
    }

    pub fn take(&self) -> Option<T> {
        lock(&self.0.result).take()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.0.stop.store(true, SeqCst);
    }
}
