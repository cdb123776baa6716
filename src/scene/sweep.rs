//! Many rows of attention, computed a few at a time so that no frame waits for them.

use super::keyed::Shared;
use super::layer::Layer;
use super::{Scene, spread};
use crate::attention::{Matrix, Sampler, Temperature};
use crate::cloud::Cloud;

/// Beyond this many points, the heatmap shows a sample of `HEATMAP_SAMPLE`.
const HEATMAP_WHOLE: usize = 256;
const HEATMAP_SAMPLE: usize = 160;

pub struct Sweep {
    cloud: Shared<Cloud>,
    layer: Shared<Layer>,
    temperature: Temperature,
    /// The querying points.
    pub rows: Vec<usize>,
    /// The points on which each one's weight is kept.
    pub columns: Vec<usize>,
    /// rows × columns
    pub weights: Vec<f32>,
    /// rows × d_v
    pub outputs: Vec<f32>,
}

impl Sweep {
    fn done(&self) -> usize {
        self.outputs.len() / self.layer.v.cols()
    }

    fn is_for(&self, scene: &Scene) -> bool {
        self.layer == scene.layer.value && self.temperature == scene.settings.temperature
    }
}

/// The rows and columns of a sweep.
pub type Plan = fn(&Cloud) -> (Vec<usize>, Vec<usize>);

/// Chosen by identity, so that a shuffle shows the same entries in new places.
pub fn heatmap_plan(cloud: &Cloud) -> (Vec<usize>, Vec<usize>) {
    let count = if cloud.len() <= HEATMAP_WHOLE { cloud.len() } else { HEATMAP_SAMPLE };
    let points: Vec<usize> =
        spread(cloud.len(), count).iter().map(|&i| cloud.arranged[i]).collect();
    (points.clone(), points)
}

pub fn outputs_plan(cloud: &Cloud) -> (Vec<usize>, Vec<usize>) {
    ((0..cloud.len()).collect(), Vec::new())
}

/// All of Y takes n² scores, which is too long to start unasked for a large cloud.
pub fn outputs_need_asking(scene: &Scene) -> bool {
    scene.len() > 2048
}

/// The last finished sweep, which stays on show, and the one under way.
#[derive(Default)]
pub struct Job {
    pub finished: Option<Shared<Sweep>>,
    running: Option<Sweep>,
    /// K and V in `f32`, kept while only the temperature changes.
    sampler: Option<(Shared<Layer>, Sampler)>,
}

impl Job {
    pub fn is_current(&self, scene: &Scene) -> bool {
        self.finished.as_ref().is_some_and(|sweep| sweep.is_for(scene))
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn progress(&self) -> Option<f64> {
        self.running.as_ref().map(|sweep| sweep.done() as f64 / sweep.rows.len() as f64)
    }

    pub fn cancel(&mut self) {
        self.running = None;
    }

    /// Drops whatever belongs to another scene, and starts a sweep if given a plan.
    pub fn follow(&mut self, scene: &Scene, plan: Option<Plan>) {
        // While a slider moves, finishing an older temperature beats never finishing any.
        let is_of_use = |sweep: &Sweep| {
            sweep.is_for(scene) || (plan.is_some() && sweep.layer == scene.layer.value)
        };
        self.running.take_if(|sweep| !is_of_use(sweep));
        let fits = |sweep: &Sweep| {
            sweep.cloud == scene.cloud.value && sweep.layer.v.cols() == scene.layer.v.cols()
        };
        self.finished.take_if(|sweep| !fits(sweep));
        if let Some(plan) = plan.filter(|_| !self.is_running() && !self.is_current(scene)) {
            let (rows, columns) = plan(&scene.cloud);
            self.running = Some(Sweep {
                cloud: scene.cloud.value.clone(),
                layer: scene.layer.value.clone(),
                temperature: scene.settings.temperature,
                rows,
                columns,
                weights: Vec::new(),
                outputs: Vec::new(),
            });
        }
    }

    /// Computes the next few rows.
    pub fn advance(&mut self) {
        let Some(sweep) = &mut self.running else { return };
        let (layer, t) = (&sweep.layer, sweep.temperature);
        let slots = |points: &[usize]| points.iter().map(|&p| layer.slot_of[p]).collect::<Vec<_>>();
        let narrow = |m: &Matrix| m.map(|x| x as f32);
        let next = &sweep.rows[sweep.done()..];
        let next = &next[..next.len().min(Sampler::QUERIES_AT_ONCE)];
        self.sampler.take_if(|(of, _)| of != layer);
        if self.sampler.is_none() && layer.is_standard() {
            let sampler =
                Sampler::new(&narrow(&layer.k), &narrow(&layer.v), &slots(&sweep.columns));
            self.sampler = sampler.ok().map(|sampler| (layer.clone(), sampler));
        }
        let queries = narrow(&layer.q.select(&slots(next)));
        let (outputs, weights) = (&mut sweep.outputs, &mut sweep.weights);
        let fused = self.sampler.as_mut();
        if !fused.is_some_and(|(_, it)| it.sample(queries.as_slice(), t, outputs, weights)) {
            // `Scene` refuses settings with which a row could fail.
            let row = layer.read(&layer.query(next[0]), t).ok();
            let weight = |slot: usize| row.as_ref().map_or(0.0, |row| row.weights[slot] as f32);
            let output = |c: usize| row.as_ref().map_or(0.0, |row| row.output[c] as f32);
            weights.extend(slots(&sweep.columns).into_iter().map(weight));
            outputs.extend((0..layer.v.cols()).map(output));
        }
        if sweep.done() == sweep.rows.len() {
            self.finished = self.running.take().map(Shared::new);
        }
    }
}
