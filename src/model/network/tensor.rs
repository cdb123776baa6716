use crate::attention::Matrix;

/// Numbers, and beside each the derivative of the loss with respect to it.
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

    /// Zeros, in the memory that it has already.
    pub fn reset(&mut self, rows: usize, cols: usize) {
        self.value.reset(rows, cols);
        self.gradient.reset(rows, cols);
    }

    pub fn rows(&self) -> usize {
        self.value.rows()
    }
}
