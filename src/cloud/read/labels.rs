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

impl FromIterator<String> for Labels {
    /// The names come in the order in which they first appear.
    fn from_iter<I: IntoIterator<Item = String>>(each: I) -> Self {
        let (mut labels, mut numbers) = (Self::default(), HashMap::<String, u32>::new());
        for label in each {
            let number = numbers.get(label.as_str()).copied().unwrap_or_else(|| {
                numbers.insert(label.clone(), labels.names.len() as u32);
                labels.names.push(label);
                labels.names.len() as u32 - 1
            });
            labels.of_point.push(number);
        }
        labels
    }
}
