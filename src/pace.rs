//! Long work is `async` only so that it can stop between frames. It waits for nothing.

use std::cell::Cell;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Roughly a millisecond of work, in bytes read.
const WORK_BETWEEN_PAUSES: usize = 1 << 16;

#[derive(Default)]
pub struct Pace {
    work: Cell<usize>,
    progress: Cell<f64>,
}

impl Pace {
    /// Counts work worth about `bytes` of reading, and pauses now and then.
    pub fn work(&self, bytes: usize) -> Pause {
        let work = self.work.get() + bytes + 8;
        let due = work >= WORK_BETWEEN_PAUSES;
        self.work.set(if due { 0 } else { work });
        Pause(due)
    }

    /// Ends one short step of `total`, the first `done` of which are now behind.
    pub fn step(&self, done: usize, total: usize) -> Pause {
        self.reached(done, total);
        Pause(true)
    }

    pub fn reached(&self, done: usize, total: usize) {
        self.progress.set(done as f64 / total.max(1) as f64);
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.progress.get()
    }
}

pub struct Pause(bool);

impl Future for Pause {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<()> {
        if std::mem::take(&mut self.0) { Poll::Pending } else { Poll::Ready(()) }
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
