//! The kernel's errors, and the input checks that raise them.

use super::Matrix;

/// Why attention could not be computed.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The numbers do not fill whole rows.
    #[error("wrong shape: a length of {len} does not make rows of {cols} columns")]
    Shape {
        /// How many numbers there are.
        len: usize,
        /// The row length asked for.
        cols: usize,
    },
    /// Two sizes that must be equal are not.
    #[error("wrong shape: {what} must match, but are {left} and {right}")]
    Mismatch {
        /// The two sizes, in words.
        what: &'static str,
        /// The first size.
        left: usize,
        /// The second size.
        right: usize,
    },
    /// There is nothing to attend to.
    #[error("there are no keys: attention needs at least one")]
    NoKeys,
    /// An input holds NaN or an infinity.
    #[error("{matrix} must be finite, but is NaN or infinite at row {row}, column {col} (from 0)")]
    NotFinite {
        /// The matrix's name in the formula.
        matrix: &'static str,
        /// The row, from 0.
        row: usize,
        /// The column, from 0.
        col: usize,
    },
    /// Finite input gave numbers too large for the float type.
    #[error("the {0} overflow: scale the input down")]
    Overflow(&'static str),
    /// The temperature is negative or NaN.
    #[error("the temperature must be 0, positive or infinite, not negative or NaN")]
    Temperature,
    /// The result does not fit in memory.
    #[error("a result of {rows} × {cols} numbers is too large for memory")]
    TooLarge {
        /// The result's rows.
        rows: usize,
        /// The result's columns.
        cols: usize,
    },
}

pub(super) fn check_equal(what: &'static str, left: usize, right: usize) -> Result<(), Error> {
    if left == right { Ok(()) } else { Err(Error::Mismatch { what, left, right }) }
}

pub(super) fn check_finite<T: Copy + Into<f64>>(
    matrix: &'static str,
    m: &Matrix<T>,
) -> Result<(), Error> {
    match m.as_slice().iter().position(|&x| !x.into().is_finite()) {
        None => Ok(()),
        Some(at) => Err(Error::NotFinite { matrix, row: at / m.cols(), col: at % m.cols() }),
    }
}

pub(super) fn check_shapes<T>(q: &Matrix<T>, k: &Matrix<T>, v: &Matrix<T>) -> Result<(), Error> {
    if k.rows() == 0 {
        return Err(Error::NoKeys);
    }
    check_equal("the columns of Q and K", q.cols(), k.cols())?;
    check_equal("the rows of K and V", k.rows(), v.rows())
}

pub(super) fn check_inputs<T: Copy + Into<f64>>(
    q: &Matrix<T>,
    k: &Matrix<T>,
    v: &Matrix<T>,
) -> Result<(), Error> {
    check_shapes(q, k, v)?;
    check_finite("Q", q)?;
    check_finite("K", k)?;
    check_finite("V", v)
}
