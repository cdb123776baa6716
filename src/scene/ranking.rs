//! Ranks all the heads by one measure, such as their weight on the previous token.

use super::jobs::{Freshness, JobSpec, task};
use super::{AttentionMap, Scene, all_heads, evenly_spaced};
use crate::attention::variants::perplexity;
use crate::model::Query;
use crate::pace::Pace;
use crate::settings::{Need, Rank};

/// A mean is over as many evenly spaced queries as this much work allows, and at least `MIN_ROWS`.
const MAX_WORK: usize = 1 << 27;
const MIN_ROWS: usize = 48;

pub static RANKING: JobSpec = JobSpec {
    start: |scene, run| {
        task(async move { Ranking::of(&scene, scene.settings.rank, &run.pace).await })
    },
    freshness,
    is_on_demand: |_| false,
    is_background: true,
};

pub struct Ranking {
    pub by: Rank,
    /// How many queries the values are a mean over, and how many they could have been.
    pub rows: [usize; 2],
    /// The indices of a layer and a head, and its value. The highest comes first.
    pub heads: Vec<([usize; 2], f64)>,
}

fn freshness(then: &Scene, now: &Scene) -> Freshness {
    let pair = |it: &Scene| (it.settings.rank == Rank::Pair).then_some((it.query.index, it.other));
    match all_heads::freshness(then, now) {
        Freshness::Unrelated => Freshness::Unrelated,
        _ if (then.settings.rank, pair(then)) != (now.settings.rank, pair(now)) => Freshness::Stale,
        freshness => freshness,
    }
}

impl Scene {
    /// Whether the heads can be ranked in this way.
    pub fn can_rank(&self, by: Rank) -> bool {
        matches!(by, Rank::Pair | Rank::Spread) || self.has(Need::SelfAttention)
    }
}

impl Ranking {
    pub async fn of(scene: &Scene, by: Rank, pace: &Pace) -> Self {
        let (m, [layers, heads]) = (scene.queries.len(), scene.dataset.grid());
        let is_real = |&query: &usize| query < m && !scene.dataset.is_padding(query);
        let real = (0..m).filter(is_real);
        let mut queries: Vec<usize> = match by {
            Rank::Pair => vec![scene.query.index],
            Rank::Previous => real.filter(|&query| query > 0 && is_real(&(query - 1))).collect(),
            Rank::Next => real.filter(|query| is_real(&(query + 1))).collect(),
            Rank::Same | Rank::Spread => real.collect(),
        };
        queries.retain(|&query| by == Rank::Pair || !scene.queries.is_hidden(query));
        let count = if queries.len() <= MIN_ROWS { MIN_ROWS } else { rows_per_head(scene) };
        let rows =
            Vec::from_iter(evenly_spaced(queries.len(), count).iter().map(|&at| queries[at]));
        let mut ranked = Vec::new();
        for index in 0..layers * heads {
            let Some(map) = all_heads::attention_map(scene, index) else { continue };
            pace.step(index, layers * heads).await;
            let (mut sum, mut count) = (0.0, 0usize);
            for value in rows.iter().map(|&query| measure(scene, &map, by, query)) {
                sum += value.unwrap_or_default();
                count += usize::from(value.is_some());
                pace.work(map.row_cost()).await;
            }
            ranked.push(([index / heads, index % heads], sum / count.max(1) as f64));
        }
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Self { by, rows: [rows.len(), queries.len()], heads: ranked }
    }
}

fn rows_per_head(scene: &Scene) -> usize {
    let [layers, heads] = scene.dataset.grid();
    // Any one head's cost will do, and a mean of heads has none of its own.
    let row_cost = all_heads::attention_map(scene, 0).map_or(1, |map| map.row_cost());
    (MAX_WORK / (layers * heads) / row_cost).max(MIN_ROWS)
}

/// `None` for an empty row.
fn measure(scene: &Scene, map: &AttentionMap, by: Rank, query: usize) -> Option<f64> {
    let row = Query::Row(map.queries.slot_of[query]);
    let weights = map.head.row(&row, scene.settings.temperature).ok()?;
    weights.iter().any(|&weight| weight != 0.0).then(|| match by {
        Rank::Pair => weights[map.keys.slot_of[scene.other]],
        Rank::Previous => weights[map.keys.slot_of[query - 1]],
        Rank::Next => weights[map.keys.slot_of[query + 1]],
        Rank::Same => weights[map.keys.slot_of[query]],
        Rank::Spread => perplexity(&Vec::from_iter(weights.iter().map(|it| it.abs()))),
    })
}
