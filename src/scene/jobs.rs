//! Long work, done a little in each frame. A panel names its `Work` and reads the result.

use std::any::Any;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use super::{Scene, Shared};
use crate::pace::{Pace, resume};

pub type Task = Pin<Box<dyn Future<Output = Box<dyn Any>>>>;

pub struct Work {
    pub start: fn(Shared<Scene>, Rc<Pace>) -> Task,
    /// How work begun for the first scene suits the second.
    pub fit: fn(&Scene, &Scene) -> Fit,
    /// It would take too long to start unasked.
    pub needs_asking: fn(&Scene) -> bool,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fit {
    Useless,
    /// A result may stay on show, marked as out of date.
    Showable,
    /// Worth finishing too: while a slider moves, an older result beats none at all.
    Close,
    Current,
}

pub fn task<T: Any>(work: impl Future<Output = T> + 'static) -> Task {
    Box::pin(async { Box::new(work.await) as Box<dyn Any> })
}

pub struct Finished {
    scene: Shared<Scene>,
    result: Box<dyn Any>,
}

struct Running {
    scene: Shared<Scene>,
    task: Task,
    pace: Rc<Pace>,
}

/// The last result, which stays on show, and the work under way.
pub struct Job {
    work: &'static Work,
    pub finished: Option<Shared<Finished>>,
    running: Option<Running>,
}

impl Job {
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.finished.as_ref().is_some_and(|it| (self.work.fit)(&it.scene, scene) == Fit::Current)
    }

    /// From 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f64> {
        self.running.as_ref().map(|running| running.pace.progress())
    }

    fn start(&mut self, scene: &Shared<Scene>) {
        if self.running.is_none() {
            let pace = Rc::new(Pace::default());
            let task = (self.work.start)(scene.clone(), pace.clone());
            self.running = Some(Running { scene: scene.clone(), task, pace });
        }
    }

    /// Drops whatever is of no use to this scene, and starts unless it must be asked.
    fn follow(&mut self, scene: &Shared<Scene>) {
        let (fit, unasked) = (self.work.fit, !(self.work.needs_asking)(scene));
        let worth_finishing = if unasked { Fit::Close } else { Fit::Current };
        self.running.take_if(|running| fit(&running.scene, scene) < worth_finishing);
        self.finished.take_if(|finished| fit(&finished.scene, scene) == Fit::Useless);
        if unasked && !self.is_current(scene) {
            self.start(scene);
        }
    }

    fn step(&mut self) {
        let Some(running) = &mut self.running else { return };
        if let Poll::Ready(result) = resume(running.task.as_mut()) {
            self.finished = Some(Shared::new(Finished { scene: running.scene.clone(), result }));
            self.running = None;
        }
    }
}

#[derive(Default)]
pub struct Jobs(Vec<Job>);

impl Jobs {
    pub fn get(&self, work: &Work) -> Option<&Job> {
        self.0.iter().find(|job| std::ptr::eq(job.work, work))
    }

    pub fn result<T: Any>(&self, work: &Work) -> Option<&T> {
        self.get(work)?.finished.as_ref()?.result.downcast_ref()
    }

    /// Keeps a job for each of `wanted`, and works on them for as long as `has_time`.
    pub fn advance(
        &mut self,
        scene: &Shared<Scene>,
        wanted: &[&'static Work],
        has_time: &dyn Fn() -> bool,
    ) {
        self.0.retain(|job| wanted.iter().any(|work| std::ptr::eq(job.work, *work)));
        for &work in wanted {
            if self.get(work).is_none() {
                self.0.push(Job { work, finished: None, running: None });
            }
        }
        for job in &mut self.0 {
            job.follow(scene);
            // One step at least, so that no job starves.
            while job.running.is_some() {
                job.step();
                if job.running.is_none() {
                    job.follow(scene);
                }
                if !has_time() {
                    break;
                }
            }
        }
    }

    /// Finishes all that nobody has to ask for.
    pub fn catch_up(&mut self, scene: &Shared<Scene>, wanted: &[&'static Work]) {
        self.advance(scene, wanted, &|| false);
        while self.are_catching_up(scene) {
            self.advance(scene, wanted, &|| false);
        }
    }

    pub fn are_running(&self) -> bool {
        self.0.iter().any(|job| job.running.is_some())
    }

    /// Whether a panel is waiting for work that nobody had to ask for.
    pub fn are_catching_up(&self, scene: &Scene) -> bool {
        self.0.iter().any(|job| job.running.is_some() && !(job.work.needs_asking)(scene))
    }

    /// Starts what has to be asked for, even if it has been done before.
    pub fn ask(&mut self, scene: &Shared<Scene>) {
        self.on_request(scene).for_each(|job| job.start(scene));
    }

    /// Stops what had to be asked for.
    pub fn cancel(&mut self, scene: &Scene) {
        self.on_request(scene).for_each(|job| job.running = None);
    }

    fn on_request(&mut self, scene: &Scene) -> impl Iterator<Item = &mut Job> {
        self.0.iter_mut().filter(|job| (job.work.needs_asking)(scene))
    }
}
