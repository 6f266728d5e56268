//! Threads that end before the process does. One that is starting, ending or inside a system
//! library can crash a process that exits.

use std::cell::RefCell;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// A thread that is stuck, as on a sound server that never answers, is given up after this long.
const PATIENCE: Duration = Duration::from_secs(2);

/// Dropping it waits for its threads.
#[derive(Debug, Default)]
pub(super) struct Threads(RefCell<Vec<JoinHandle<()>>>);

impl Threads {
    /// With no thread to be had, the job is dropped.
    pub fn spawn(&self, name: &str, job: impl FnOnce() + Send + 'static) {
        self.join_finished();
        self.0.borrow_mut().extend(thread::Builder::new().name(name.into()).spawn(job));
    }

    fn join_finished(&self) {
        self.0.borrow_mut().extract_if(.., |it| it.is_finished()).for_each(|it| _ = it.join());
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        let began = Instant::now();
        while !self.0.get_mut().is_empty() && began.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
            self.join_finished();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn dropping_waits_for_a_slow_thread_and_gives_up_on_a_stuck_one() {
        let (threads, (sender, done)) = (Threads::default(), mpsc::channel());
        let (_never_sent, stuck) = mpsc::channel::<()>();
        threads.spawn("stuck", move || _ = stuck.recv());
        threads.spawn("slow", move || {
            thread::sleep(Duration::from_millis(50));
            _ = sender.send(());
        });
        drop(threads);
        assert_eq!(done.try_recv(), Ok(()));
    }
}
