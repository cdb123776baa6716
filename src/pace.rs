//! Cooperative pauses for long work, so that the page can draw between them.
//!
//! Such work is `async` only so that it can stop and go on. It never waits for anything.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Roughly a millisecond of work, in bytes read.
const WORK_BETWEEN_PAUSES: usize = 1 << 16;
/// What one turn of a loop costs, whatever else it does.
const LOOP_OVERHEAD: usize = 8;

/// Tells one job when to pause, and holds how far it has come.
#[derive(Default)]
pub struct Pace {
    work_since_pause: Cell<usize>,
    progress: Cell<f64>,
}

impl Pace {
    /// Counts work that takes about as long as parsing `bytes`, and pauses if enough has added up.
    pub fn work(&self, bytes: usize) -> Pause {
        let work = self.work_since_pause.get() + bytes + LOOP_OVERHEAD;
        let is_due = work >= WORK_BETWEEN_PAUSES;
        self.work_since_pause.set(if is_due { 0 } else { work });
        Pause { is_due }
    }

    /// Counts `bytes` that were only copied.
    pub fn copied(&self, bytes: usize) -> Pause {
        self.work(bytes / 16)
    }

    /// Counts one turn of a cheap loop.
    pub fn tick(&self) -> Pause {
        self.work(0)
    }

    /// Records progress as `reached` does, and always pauses.
    pub fn step(&self, done: usize, total: usize) -> Pause {
        self.reached(done, total);
        Pause { is_due: true }
    }

    /// Records that `done` steps of `total` are finished.
    pub fn reached(&self, done: usize, total: usize) {
        self.progress.set((done as f64 / total.max(1) as f64).min(1.0));
    }

    /// The share of the job that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress.get()
    }
}

/// A future that is pending once if a pause is due, and otherwise ready at once.
#[must_use = "it pauses only when awaited"]
pub struct Pause {
    is_due: bool,
}

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        if std::mem::take(&mut self.is_due) { Poll::Pending } else { Poll::Ready(()) }
    }
}

/// Runs a job up to its next pause.
pub fn resume<T>(job: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    job.poll(&mut Context::from_waker(Waker::noop()))
}

/// Runs a job to its end, ignoring the pauses.
pub fn finish<T>(job: impl Future<Output = T>) -> T {
    let mut job = pin!(job);
    loop {
        if let Poll::Ready(result) = resume(job.as_mut()) {
            return result;
        }
    }
}
