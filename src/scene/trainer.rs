//! Brings a scene's models to the steps that it asks for, a millisecond or two at a time.
//!
//! Other long work hands its result to one panel. Training changes what every panel shows, so it
//! hands out whole scenes, as often as it is asked to.

use super::{Scene, Shared};
use crate::attention::Temperature;
use crate::model::learner::{Learner, Marks, Workspace};
use crate::settings::Refusal;

/// About as much work as a step.
const TEST_ROOMS_AT_ONCE: u32 = 10;

struct Runner {
    /// As the scene knows it.
    shown: Shared<Learner>,
    learner: Learner,
    marks: Marks,
    workspace: Workspace,
}

#[derive(Default)]
pub struct Trainer(Vec<Runner>);

impl Trainer {
    /// Drops the work that the scene has no use for.
    pub fn follow(&mut self, scene: &Scene) {
        let wanted = scene.models.in_use();
        self.0.retain(|runner| {
            wanted.contains(&runner.shown) && runner.learner.steps() <= scene.settings.trained
        });
        for shown in wanted {
            if self.0.iter().all(|runner| runner.shown != *shown) {
                let (learner, workspace) =
                    (Learner::clone(shown), Workspace::new(shown.recipe.model));
                self.0.push(Runner {
                    shown: shown.clone(),
                    learner,
                    marks: Marks::default(),
                    workspace,
                });
            }
        }
    }

    /// Tests a little, or else takes the slowest models one step towards `goal`, but not beyond
    /// `limit`. Returns false if there was nothing to do.
    pub fn advance(&mut self, goal: u32, limit: u32) -> bool {
        if let Some(Runner { learner, marks, workspace, .. }) =
            self.0.iter_mut().find(|runner| runner.learner.owes_test(goal))
        {
            learner.test(marks, TEST_ROOMS_AT_ONCE, Temperature::ONE, workspace);
            if marks.is_complete() {
                learner.record(std::mem::take(marks));
            }
            return true;
        }
        let sound = self.0.iter().filter(|runner| !runner.learner.has_diverged);
        let Some(slowest) = sound
            .map(|runner| runner.learner.steps())
            .min()
            .filter(|&steps| steps < goal.min(limit))
        else {
            return false;
        };
        for runner in self.0.iter_mut().filter(|runner| runner.learner.steps() == slowest) {
            runner.marks = Marks::default();
            runner.learner.step(&mut runner.workspace);
        }
        true
    }

    pub fn has_finished(&self, goal: u32) -> bool {
        self.0.iter().all(|runner| runner.learner.has_finished(goal))
    }

    /// The scene with the models as they are now.
    pub fn scene(&mut self, scene: &Scene) -> Result<Scene, Refusal> {
        for runner in &mut self.0 {
            runner.shown = Shared::new(runner.learner.clone());
        }
        scene.with_learners(&self.0.iter().map(|runner| runner.shown.clone()).collect::<Vec<_>>())
    }
}
