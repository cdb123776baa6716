//! Brings a scene's models to the steps that it asks for, a millisecond or two at a time.
//!
//! Other long work hands its result to one panel. Training changes what every panel shows, so it
//! hands out whole scenes, as often as it is asked to.

use super::{Scene, Shared};
use crate::attention::Temperature;
use crate::model::learner::{Learner, Marks, Workspace};
use crate::text::Message;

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
        let wanted = scene.learning.in_use();
        self.0.retain(|it| {
            wanted.contains(&it.shown) && it.learner.steps() <= scene.settings.trained.0
        });
        for shown in wanted {
            if self.0.iter().all(|it| it.shown != *shown) {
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
            self.0.iter_mut().find(|it| it.learner.owes_test(goal))
        {
            learner.test(marks, TEST_ROOMS_AT_ONCE, Temperature::ONE, workspace);
            if marks.is_complete() {
                learner.record(std::mem::take(marks));
            }
            return true;
        }
        let sound = self.0.iter().filter(|it| !it.learner.has_diverged);
        let Some(slowest) =
            sound.map(|it| it.learner.steps()).min().filter(|&it| it < goal.min(limit))
        else {
            return false;
        };
        for it in self.0.iter_mut().filter(|it| it.learner.steps() == slowest) {
            it.marks = Marks::default();
            it.learner.step(&mut it.workspace);
        }
        true
    }

    pub fn has_finished(&self, goal: u32) -> bool {
        self.0.iter().all(|it| it.learner.has_finished(goal))
    }

    /// The scene with the models as they are now.
    pub fn scene(&mut self, scene: &Scene) -> Result<Scene, Message> {
        for it in &mut self.0 {
            it.shown = Shared::new(it.learner.clone());
        }
        scene.with_learners(&self.0.iter().map(|it| it.shown.clone()).collect::<Vec<_>>())
    }
}
