//! The matrices whose entries can be changed one at a time.

use super::Scene;
use crate::attention::Matrix;
use crate::model::Derivation;
use crate::settings::{Change, Value, change};

impl Scene {
    /// As it is in use, with `auto` filled in.
    fn matrix(&self, setting: &str) -> Option<Matrix> {
        if setting == "arrow" {
            return Matrix::new(self.q().filter(|it| it.len() == 2)?, 2).ok();
        }
        let Derivation { h, w } = self.head.derivation.as_ref()?;
        let feature = |c: usize| {
            let column = self.keys.slot_of.iter().map(|&slot| h.row(slot)[c]);
            Matrix::new(column.collect(), h.rows())
                .ok()
                .filter(|_| self.has(super::Need::ThreeKeys))
        };
        match setting {
            "wq" => Some(w.wq.clone()),
            "wk" => Some(w.wk.clone()),
            "wv" => Some(w.wv.clone()),
            "scores" => feature(1),
            "values" => feature(2),
            _ => None,
        }
    }

    /// The row and the column of the entry that is so far along.
    pub fn place_of_entry(&self, setting: &str, index: usize) -> Option<[usize; 2]> {
        self.matrix(setting).map(|it| [index / it.cols(), index % it.cols()])
    }

    pub fn entry(&self, setting: &str, [row, column]: [usize; 2]) -> Option<f64> {
        self.matrix(setting)?.iter_rows().nth(row)?.get(column).copied()
    }

    /// The changes that put one entry, or else all, through `new`.
    pub fn edited(
        &self,
        setting: &str,
        at: Option<[usize; 2]>,
        new: &dyn Fn(f64) -> f64,
    ) -> Option<Vec<Change>> {
        let mut matrix = self.matrix(setting)?;
        match at {
            Some(at) => matrix.row_mut(at[0])[at[1]] = new(self.entry(setting, at)?),
            None => matrix.as_mut_slice().iter_mut().for_each(|x| *x = new(*x)),
        }
        // W_Q and W_K must keep one width, whatever score or weighting is chosen next.
        let partner = [["wq", "wk"], ["wk", "wq"]].into_iter().find(|it| it[0] == setting);
        let partner = partner.and_then(|[_, name]| Some(change(name, self.matrix(name)?.text())));
        Some(partner.into_iter().chain([change(setting, matrix.text())]).collect())
    }
}
