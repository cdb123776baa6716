//! One key's column of A: the weight that each query gives it.

use super::Scene;
use super::jobs::{Freshness, JobSpec, task};
use crate::model::Query;
use crate::pace::Pace;
use crate::settings::Direction;

/// The most query-key pairs for which a column is offered. It takes all of A, since each entry
/// needs its row's denominator.
pub const MAX_PAIRS: usize = 1 << 24;

impl Scene {
    pub fn can_show_column(&self) -> bool {
        self.queries.len().saturating_mul(self.len()) <= MAX_PAIRS
    }
}

pub static COLUMN: JobSpec = JobSpec {
    start: |scene, run| task(async move { column(&scene, &run.pace).await }),
    freshness,
    is_on_demand: |_| false,
    is_background: false,
};

/// A weight for each query, and `None` where the key is masked for it or it is padding. Empty while
/// the figure shows a row.
pub struct Column(pub Vec<Option<f64>>);

fn freshness(then: &Scene, now: &Scene) -> Freshness {
    let directions = [then, now].map(|scene| scene.settings.direction);
    if directions == [Direction::Row; 2] {
        return Freshness::Current;
    }
    let is_unrelated = directions[0] != directions[1] || then.queries.cloud != now.queries.cloud;
    let is_stale = then.attention.value != now.attention.value || then.other != now.other;
    Freshness::between(then, now, is_unrelated, is_stale)
}

async fn column(scene: &Scene, pace: &Pace) -> Column {
    if !scene.shows_column() {
        return Column(Vec::new());
    }
    let (head, key) = (&scene.attention.head, scene.keys.slot_of[scene.other]);
    let mut column = Vec::new();
    for (point, &slot) in scene.queries.slot_of.iter().enumerate() {
        let query = Query::Row(slot);
        let weight = head.row(&query, scene.settings.temperature).map_or(0.0, |row| row[key]);
        let is_masked =
            scene.dataset.is_padding(point) || head.masked(&query).get(key) == Some(&true);
        column.push((!is_masked).then_some(weight));
        pace.reached(column.len(), scene.queries.len());
        pace.work(scene.attention.row_cost()).await;
    }
    Column(column)
}
