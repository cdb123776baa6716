//! Long jobs, done a little in each frame. A panel names its `JobSpec` and reads the result.

use std::any::Any;
use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::Poll;

use super::{Scene, Shared};
use crate::pace::{Pace, resume};

pub type JobFuture = Pin<Box<dyn Future<Output = Box<dyn Any>>>>;

pub struct JobSpec {
    pub start: fn(Shared<Scene>, Rc<JobContext>) -> JobFuture,
    /// How fresh a job that began for the first scene is for the second.
    pub freshness: fn(&Scene, &Scene) -> Freshness,
    /// Whether it would take so long that it waits for the reader to start it.
    pub is_on_demand: fn(&Scene) -> bool,
    /// Whether it runs after the other jobs, as those over all heads do.
    pub is_background: bool,
}

/// A running task's means to pause, and to offer drafts.
#[derive(Default)]
pub struct JobContext {
    pub pace: Pace,
    draft: Cell<Option<Box<dyn Any>>>,
}

impl JobContext {
    /// Offers part of the result, to be shown while there is no whole one.
    pub fn draft(&self, result: impl Any) {
        self.draft.set(Some(Box::new(result)));
    }
}

/// How well a job that began for one scene suits another, from worst to best.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Freshness {
    /// It is about other data.
    Unrelated,
    /// A result may stay on show, marked as out of date.
    Stale,
    /// Out of date, but worth finishing: while a slider moves, an older result beats none at all.
    Close,
    Current,
}

impl Freshness {
    /// For a result that depends on T too, given what else has changed.
    pub fn between(then: &Scene, now: &Scene, is_unrelated: bool, is_stale: bool) -> Self {
        match () {
            _ if is_unrelated => Self::Unrelated,
            _ if is_stale => Self::Stale,
            _ if then.settings.temperature != now.settings.temperature => Self::Close,
            _ => Self::Current,
        }
    }
}

pub fn task<T: Any>(future: impl Future<Output = T> + 'static) -> JobFuture {
    Box::pin(async { Box::new(future.await) as Box<dyn Any> })
}

pub struct Finished {
    scene: Shared<Scene>,
    result: Box<dyn Any>,
    is_draft: bool,
}

impl Finished {
    pub fn result<T: Any>(&self) -> Option<&T> {
        self.result.downcast_ref()
    }
}

struct Running {
    scene: Shared<Scene>,
    task: JobFuture,
    run: Rc<JobContext>,
}

/// The last result, which stays on show, and the run under way.
pub struct Job {
    spec: &'static JobSpec,
    pub finished: Option<Shared<Finished>>,
    running: Option<Running>,
}

impl Job {
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.finished
            .as_ref()
            .is_some_and(|done| (self.spec.freshness)(&done.scene, scene) == Freshness::Current)
    }

    fn has_draft(&self) -> bool {
        self.finished.as_ref().is_some_and(|finished| finished.is_draft)
    }

    /// From 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f64> {
        self.running.as_ref().map(|running| running.run.pace.progress())
    }

    fn start(&mut self, scene: &Shared<Scene>) {
        if self.running.is_none() {
            let run = Rc::new(JobContext::default());
            let task = (self.spec.start)(scene.clone(), run.clone());
            self.running = Some(Running { scene: scene.clone(), task, run });
        }
    }

    /// Drops whatever is of no use to this scene, and starts unless it is on demand.
    fn follow(&mut self, scene: &Shared<Scene>) {
        let (freshness, is_automatic) = (self.spec.freshness, !(self.spec.is_on_demand)(scene));
        let worth_finishing = if is_automatic { Freshness::Close } else { Freshness::Current };
        self.running.take_if(|running| freshness(&running.scene, scene) < worth_finishing);
        self.finished.take_if(|finished| freshness(&finished.scene, scene) == Freshness::Unrelated);
        if is_automatic && (!self.is_current(scene) || self.has_draft()) {
            self.start(scene);
        }
    }

    fn step(&mut self) {
        let takes_draft = self.finished.is_none() || self.has_draft();
        let Some(Running { scene, task, run }) = &mut self.running else { return };
        let (result, is_draft) = match (resume(task.as_mut()), run.draft.take()) {
            (Poll::Ready(result), _) => (result, false),
            (Poll::Pending, Some(draft)) if takes_draft => (draft, true),
            (Poll::Pending, _) => return,
        };
        self.finished = Some(Shared::new(Finished { scene: scene.clone(), result, is_draft }));
        self.running.take_if(|_| !is_draft);
    }
}

#[derive(Default)]
pub struct Jobs(Vec<Job>);

impl Jobs {
    pub fn get(&self, spec: &JobSpec) -> Option<&Job> {
        self.0.iter().find(|job| std::ptr::eq(job.spec, spec))
    }

    pub fn result<T: Any>(&self, spec: &JobSpec) -> Option<&T> {
        self.get(spec)?.finished.as_ref()?.result()
    }

    /// Keeps a job for each of `wanted`, and works on them for as long as `has_time`.
    pub fn advance(
        &mut self,
        scene: &Shared<Scene>,
        wanted: &[&'static JobSpec],
        has_time: &dyn Fn() -> bool,
    ) {
        self.0.retain(|job| wanted.iter().any(|spec| std::ptr::eq(job.spec, *spec)));
        for &spec in wanted {
            self.get_or_add(spec);
        }
        let (background, others): (Vec<_>, Vec<_>) =
            self.0.iter_mut().partition(|job| job.spec.is_background);
        for job in others.into_iter().chain(background) {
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

    fn get_or_add(&mut self, spec: &'static JobSpec) -> &mut Job {
        let at = self.0.iter().position(|job| std::ptr::eq(job.spec, spec)).unwrap_or_else(|| {
            self.0.push(Job { spec, finished: None, running: None });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Finishes those of `wanted` that are not on demand, and leaves the other jobs as they are.
    pub fn catch_up(&mut self, scene: &Shared<Scene>, wanted: &[&'static JobSpec]) {
        for &spec in wanted {
            let job = self.get_or_add(spec);
            job.follow(scene);
            while job.running.is_some() && !(spec.is_on_demand)(scene) {
                job.step();
                job.follow(scene);
            }
        }
    }

    pub fn are_running(&self) -> bool {
        self.0.iter().any(|job| job.running.is_some())
    }

    /// Whether a panel is waiting for a job that is not on demand.
    pub fn are_catching_up(&self, scene: &Scene) -> bool {
        self.0.iter().any(|job| job.running.is_some() && !(job.spec.is_on_demand)(scene))
    }

    /// Starts the jobs that are on demand, even if they have run before.
    pub fn start_on_demand(&mut self, scene: &Shared<Scene>) {
        self.on_demand(scene).for_each(|job| job.start(scene));
    }

    /// Stops the jobs that are on demand.
    pub fn cancel_on_demand(&mut self, scene: &Scene) {
        self.on_demand(scene).for_each(|job| job.running = None);
    }

    fn on_demand(&mut self, scene: &Scene) -> impl Iterator<Item = &mut Job> {
        self.0.iter_mut().filter(|job| (job.spec.is_on_demand)(scene))
    }
}
