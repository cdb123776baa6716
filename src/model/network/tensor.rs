//! The networks' weights and activations.

use crate::attention::Matrix;

/// A matrix, and the gradient of the loss with respect to it.
pub struct Tensor {
    pub value: Matrix<f32>,
    pub gradient: Matrix<f32>,
}

impl Tensor {
    pub fn new(rows: usize, cols: usize) -> Self {
        let mut tensor = Self { value: Matrix::empty(), gradient: Matrix::empty() };
        tensor.reset(rows, cols);
        tensor
    }

    /// Becomes zeros of a new shape, reusing the allocations.
    pub fn reset(&mut self, rows: usize, cols: usize) {
        self.value.reset(rows, cols);
        self.gradient.reset(rows, cols);
    }

    pub fn rows(&self) -> usize {
        self.value.rows()
    }
}
