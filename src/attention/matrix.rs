//! The one matrix type.

use super::Error;

/// A row-major matrix with at least one column. In attention, each row is one point.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix<T = f64> {
    cols: usize,
    data: Vec<T>,
}

impl<T> Matrix<T> {
    /// Cuts `data` into rows of `cols` numbers.
    ///
    /// # Errors
    /// [`Error::Shape`] if `cols` is 0 or the last row would be short.
    pub fn new(data: Vec<T>, cols: usize) -> Result<Self, Error> {
        if cols == 0 || !data.len().is_multiple_of(cols) {
            return Err(Error::Shape { len: data.len(), cols });
        }
        Ok(Self { cols, data })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.data.len() / self.cols
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Row `i`, from 0.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, i: usize) -> &[T] {
        &self.data[i * self.cols..(i + 1) * self.cols]
    }

    /// The rows, first to last.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.data.chunks_exact(self.cols)
    }

    /// All entries, row after row.
    pub fn as_slice(&self) -> &[T] {
        &self.data
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.data
    }

    pub(crate) fn row_mut(&mut self, i: usize) -> &mut [T] {
        &mut self.data[i * self.cols..(i + 1) * self.cols]
    }
}

impl<T: Copy + Default> Matrix<T> {
    /// Copies an array of rows.
    ///
    /// # Errors
    /// [`Error::Shape`] if the rows have no columns.
    pub fn from_rows<const COLS: usize>(rows: &[[T; COLS]]) -> Result<Self, Error> {
        Self::new(rows.as_flattened().to_vec(), COLS)
    }

    /// Zeros, or `Error::TooLarge`. Small inputs can ask for a huge result, and a failed
    /// allocation would trap in wasm.
    pub(crate) fn zeros(rows: usize, cols: usize) -> Result<Self, Error> {
        let mut data = Vec::new();
        match rows.checked_mul(cols) {
            Some(len) if data.try_reserve_exact(len).is_ok() => data.resize(len, T::default()),
            _ => return Err(Error::TooLarge { rows, cols }),
        }
        Self::new(data, cols)
    }
}

#[cfg(feature = "figure")]
impl<T: Copy + Default> Matrix<T> {
    /// A matrix with no rows, to be given a shape by `reset`.
    pub(crate) fn empty() -> Self {
        Self { cols: 1, data: Vec::new() }
    }

    /// Becomes zeros of a new shape, reusing the allocation.
    pub(crate) fn reset(&mut self, rows: usize, cols: usize) {
        self.cols = cols;
        self.data.clear();
        self.data.resize(rows * cols, T::default());
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> Matrix<U> {
        Matrix { cols: self.cols, data: self.data.iter().map(|&x| convert(x)).collect() }
    }

    /// The listed rows, in that order. For a permutation, this is P times the matrix.
    pub(crate) fn select(&self, rows: &[usize]) -> Self {
        let mut data = Vec::with_capacity(rows.len() * self.cols);
        for &i in rows {
            data.extend_from_slice(self.row(i));
        }
        Matrix { cols: self.cols, data }
    }
}
