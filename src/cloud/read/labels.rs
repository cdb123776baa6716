//! Each point's label, stored as an index into the different names.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::text::number;

#[derive(Default, Serialize, Deserialize)]
pub struct Labels {
    /// In the order in which they first appear.
    pub names: Vec<String>,
    /// Each point's index into `names`.
    pub of_point: Vec<u32>,
}

impl Labels {
    /// The labels of some points, without the names that none of them has.
    pub fn select(&self, points: impl Iterator<Item = usize>) -> Self {
        let mut selected = Self::default();
        let mut renumbered = vec![None; self.names.len()];
        for old in points.map(|i| self.of_point[i] as usize) {
            let new = *renumbered[old].get_or_insert_with(|| {
                selected.names.push(self.names[old].clone());
                selected.names.len() as u32 - 1
            });
            selected.of_point.push(new);
        }
        selected
    }

    /// Rewrites a name such as "1.0" as "1", and merges the names that are then the same.
    pub fn normalise_numbers(&mut self) {
        if self.names.iter().all(|name| whole_float(name).is_none()) {
            return;
        }
        let normalise = |name: String| whole_float(&name).map_or(name, number::exact);
        let merged = Self::from_iter(self.names.drain(..).map(normalise));
        for label in &mut self.of_point {
            *label = merged.of_point[*label as usize];
        }
        self.names = merged.names;
    }
}

/// Builds `Labels` one point at a time.
#[derive(Default)]
pub struct LabelEncoder {
    pub labels: Labels,
    indices: HashMap<String, u32>,
}

impl LabelEncoder {
    pub fn push(&mut self, label: &str) {
        let index = self.indices.get(label).copied().unwrap_or_else(|| {
            let index = self.labels.names.len() as u32;
            self.indices.insert(label.into(), index);
            self.labels.names.push(label.into());
            index
        });
        self.labels.of_point.push(index);
    }
}

impl FromIterator<String> for Labels {
    fn from_iter<I: IntoIterator<Item = String>>(labels: I) -> Self {
        let mut encoder = LabelEncoder::default();
        labels.into_iter().for_each(|label| encoder.push(&label));
        encoder.labels
    }
}

/// The whole number in a label that is written as a float. NumPy saves 13 as 1.300000000000000000e+01.
pub fn whole_float(label: &str) -> Option<f64> {
    label.parse().ok().filter(|number: &f64| number.fract() == 0.0 && label.contains('.'))
}
