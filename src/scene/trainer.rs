//! Brings a scene's models to the steps that it asks for, a millisecond or two at a time.
//!
//! Other long work hands its result to one panel. Training changes what every panel shows, so it
//! hands out whole scenes, as often as it is asked to.

use super::{Scene, Shared};
use crate::attention::Temperature;
use crate::model::learner::{Learner, Metrics, Workspace};
use crate::settings::Refusal;

struct TrainingRun {
    /// The learner that the scene holds. `learner` is a copy that trains on from it.
    shown: Shared<Learner>,
    learner: Learner,
    goal: u32,
    metrics: Metrics,
    workspace: Workspace,
}

#[derive(Default)]
pub struct Trainer(Vec<TrainingRun>);

impl Trainer {
    /// Keeps one run for each of the scene's models, and drops the others.
    pub fn follow(&mut self, scene: &Scene) {
        let mut old = std::mem::take(&mut self.0);
        for (shown, goal) in scene.models.with_goals() {
            let is_useful =
                |run: &mut TrainingRun| run.shown == *shown && run.learner.steps() <= goal;
            let run = old.extract_if(.., is_useful).next().unwrap_or_else(|| TrainingRun {
                shown: shown.clone(),
                learner: Learner::clone(shown),
                goal,
                metrics: Metrics::default(),
                workspace: Workspace::new(&shown.recipe),
            });
            self.0.push(TrainingRun { goal, ..run });
        }
    }

    /// Does part of an evaluation that is due, or else takes the slowest models one step towards their
    /// goals, but not beyond `limit`. Returns false if there was nothing to do.
    pub fn advance(&mut self, limit: u32) -> bool {
        if let Some(TrainingRun { learner, metrics, workspace, .. }) =
            self.0.iter_mut().find(|run| run.learner.needs_evaluation(run.goal))
        {
            if learner.test(metrics, Temperature::ONE, workspace) {
                learner.record(std::mem::take(metrics));
            }
            return true;
        }
        let mut due: Vec<_> =
            self.0.iter_mut().filter(|run| !run.learner.has_finished(run.goal)).collect();
        let Some(slowest) =
            due.iter().map(|run| run.learner.steps()).min().filter(|&steps| steps < limit)
        else {
            return false;
        };
        for run in due.iter_mut().filter(|run| run.learner.steps() == slowest) {
            run.metrics = Metrics::default();
            run.learner.step(&mut run.workspace);
        }
        true
    }

    pub fn has_finished(&self) -> bool {
        self.0.iter().all(|run| run.learner.has_finished(run.goal))
    }

    /// The scene with the models as they are now.
    pub fn scene(&mut self, scene: &Scene) -> Result<Scene, Refusal> {
        for run in &mut self.0 {
            run.shown = Shared::new(run.learner.clone());
        }
        scene.with_learners(&self.0.iter().map(|run| run.shown.clone()).collect::<Vec<_>>())
    }
}
