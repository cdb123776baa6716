//! Q, K or V as a head reads it.

use std::borrow::Cow;

use crate::attention::Matrix;

/// About how many entries are converted at once.
const BLOCK: usize = 1 << 16;

/// Gives the listed rows.
type Reader = Box<dyn Fn(&[usize]) -> Matrix>;

pub enum Operand {
    Held(Matrix),
    /// Copying a large array to `f64` would hold up the page, so its rows are read when needed.
    Lazy {
        shape: [usize; 2],
        read: Reader,
    },
}

impl Operand {
    /// Reads all of it now if it is small, or so narrow that pictures draw its rows as points.
    pub fn new(shape @ [rows, cols]: [usize; 2], read: Reader) -> Self {
        if rows * cols <= BLOCK || cols <= 3 {
            Self::Held(read(&Vec::from_iter(0..rows)))
        } else {
            Self::Lazy { shape, read }
        }
    }

    pub fn held(&self) -> Option<&Matrix> {
        if let Self::Held(matrix) = self { Some(matrix) } else { None }
    }

    pub fn rows(&self) -> usize {
        match self {
            Self::Held(matrix) => matrix.rows(),
            Self::Lazy { shape, .. } => shape[0],
        }
    }

    pub fn cols(&self) -> usize {
        match self {
            Self::Held(matrix) => matrix.cols(),
            Self::Lazy { shape, .. } => shape[1],
        }
    }

    pub fn row(&self, i: usize) -> Cow<'_, [f64]> {
        match self {
            Self::Held(matrix) => matrix.row(i).into(),
            Self::Lazy { read, .. } => read(&[i]).as_slice().to_vec().into(),
        }
    }

    /// The listed rows, in that order and a block at a time.
    pub fn select(&self, rows: &[usize]) -> impl Iterator<Item = Matrix> {
        rows.chunks(BLOCK.div_ceil(self.cols())).map(move |rows| match self {
            Self::Held(matrix) => matrix.select(rows),
            Self::Lazy { read, .. } => read(rows),
        })
    }

    /// All rows, first to last. A held matrix is one block.
    pub fn blocks(&self) -> impl Iterator<Item = Cow<'_, Matrix>> {
        let rows = self.rows();
        let step = self.held().map_or(BLOCK.div_ceil(self.cols()), |_| rows.max(1));
        (0..rows).step_by(step).map(move |first| match self {
            Self::Held(matrix) => Cow::Borrowed(matrix),
            Self::Lazy { read, .. } => {
                Cow::Owned(read(&Vec::from_iter(first..rows.min(first + step))))
            }
        })
    }
}
