//! Each point's part, by name.

use std::collections::HashMap;

#[derive(Default)]
pub struct Labels {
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
}

/// The index into `Labels::names` of each label met so far.
#[derive(Default)]
pub struct Numbering(HashMap<String, u32>);

impl Numbering {
    /// A new label adds its `name` to `names`.
    pub fn of(&mut self, label: &str, names: &mut Vec<String>, name: fn(&str) -> String) -> u32 {
        self.0.get(label).copied().unwrap_or_else(|| {
            self.0.insert(label.into(), names.len() as u32);
            names.push(name(label));
            names.len() as u32 - 1
        })
    }
}

impl FromIterator<String> for Labels {
    /// The names come in the order in which they first appear.
    fn from_iter<I: IntoIterator<Item = String>>(each: I) -> Self {
        let (mut labels, mut numbers) = (Self::default(), Numbering::default());
        for label in each {
            labels.of_point.push(numbers.of(&label, &mut labels.names, str::to_owned));
        }
        labels
    }
}
