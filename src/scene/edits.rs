//! The settings that hold a matrix, whose entries can be changed one at a time.

use super::Scene;
use crate::attention::Matrix;
use crate::model::Derivation;
use crate::settings::{Change, Choice, MAX_ENTRY, Need, Refusal, Setting};
use crate::text::refusals;

/// A setting's matrix as it is in use, with `auto` filled in.
pub struct EditableMatrix {
    setting: Setting,
    matrix: Matrix,
    to_change: fn(Matrix) -> Change,
    /// For W_Q, the change that pins W_K, and the reverse. The two must keep one width, whatever
    /// score or weighting is chosen next.
    partner: Option<Change>,
}

impl EditableMatrix {
    /// `None` if the setting holds no matrix in this scene.
    pub fn of(scene: &Scene, setting: Setting) -> Option<Self> {
        let new = |matrix, to_change, partner| Some(Self { setting, matrix, to_change, partner });
        if setting == Setting::Arrow {
            let q = Matrix::new(scene.query.q().filter(|q| q.len() == 2)?, 2).ok()?;
            return new(q, |q| Change::Arrow(q.as_slice().try_into().ok()), None);
        }
        let Derivation { h, w } = scene.attention.head.derivation.as_ref()?;
        let worked_column = |column: usize| {
            let entries = scene.keys.slot_of.iter().map(|&slot| h.row(slot)[column]);
            Matrix::new(entries.collect(), h.rows()).ok().filter(|_| scene.has(Need::WorkedExample))
        };
        let (wq, wk) = (w.wq.clone(), w.wk.clone());
        match setting {
            Setting::Wq => new(wq, |m| Change::Wq(Some(m)), Some(Change::Wk(Some(wk)))),
            Setting::Wk => new(wk, |m| Change::Wk(Some(m)), Some(Change::Wq(Some(wq)))),
            Setting::Wv => new(w.wv.clone(), |m| Change::Wv(Some(m)), None),
            Setting::Scores => new(worked_column(1)?, |m| Change::Scores(Some(m)), None),
            Setting::Values => new(worked_column(2)?, |m| Change::Values(Some(m)), None),
            _ => None,
        }
    }

    /// The row and the column of the entry with this row-major index.
    pub fn position_of(&self, index: usize) -> [usize; 2] {
        [index / self.matrix.cols(), index % self.matrix.cols()]
    }

    pub fn get(&self, [row, column]: [usize; 2]) -> Option<f64> {
        self.matrix.iter_rows().nth(row)?.get(column).copied()
    }

    /// The changes that put one entry, or else every entry, through `edit`.
    pub fn edit(
        mut self,
        at: Option<[usize; 2]>,
        edit: impl Fn(f64) -> f64,
    ) -> Result<Vec<Change>, Refusal> {
        match at {
            Some([row, column]) => {
                let missing = || refusals::no_such_entry(self.setting.as_str());
                let old = self.get([row, column]).ok_or_else(missing)?;
                self.matrix.row_mut(row)[column] = edit(old);
            }
            None => self.matrix = self.matrix.map(edit),
        }
        if !self.matrix.as_slice().iter().all(|entry| entry.abs() <= MAX_ENTRY) {
            return Err(refusals::entry_too_large().into());
        }
        Ok(self.partner.into_iter().chain([(self.to_change)(self.matrix)]).collect())
    }
}

/// The changes that make a matrix `auto` again, with its partner, if they have those numbers. They
/// then follow the score and the weighting, as before they were edited.
pub fn back_to_auto(scene: &Scene, setting: Setting) -> Vec<Change> {
    let Some(edited) = EditableMatrix::of(scene, setting) else { return Vec::new() };
    let settings = edited.partner.iter().map(Change::setting).chain([setting]);
    let resets = Vec::from_iter(settings.map(Change::Reset));
    let auto = scene.with(&resets).ok().and_then(|scene| EditableMatrix::of(&scene, setting));
    let is_same = auto.is_some_and(|it| it.matrix == edited.matrix && it.partner == edited.partner);
    if is_same { resets } else { Vec::new() }
}
