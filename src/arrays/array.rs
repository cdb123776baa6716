//! One array of any shape, kept in the type that it came in.

use serde::{Deserialize, Serialize};

use crate::attention::{Error, Matrix};
use crate::pace::Pace;
use crate::packed::npy::{self, Npy};
use crate::packed::scalar::{Kind, Scalar};
use crate::text::{Message, arrays, files};

/// Layers, a batch of one, heads, rows and columns.
pub const MAX_AXES: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Array {
    pub shape: Vec<usize>,
    pub scalar: Scalar,
    /// In C order.
    pub bytes: Vec<u8>,
}

impl Array {
    pub fn len(&self) -> usize {
        self.bytes.len() / self.scalar.size
    }

    /// The size of an axis, counted from the last. A missing axis has size 1, as in broadcasting.
    fn axis_from_end(&self, index: usize) -> usize {
        self.shape.iter().rev().nth(index).copied().unwrap_or(1)
    }

    pub fn columns(&self) -> usize {
        self.axis_from_end(0)
    }

    /// In one head's matrix.
    pub fn rows(&self) -> usize {
        self.axis_from_end(1)
    }

    pub fn heads(&self) -> usize {
        self.axis_from_end(2)
    }

    pub fn layers(&self) -> usize {
        self.axis_from_end(3)
    }

    /// The index of a head's row among all the array's rows. Axes of size 1 broadcast.
    pub fn flat_row(&self, [layer, head]: [usize; 2], row: usize) -> usize {
        let matrix = layer % self.layers() * self.heads() + head % self.heads();
        matrix * self.rows() + row % self.rows()
    }

    pub fn texts(&self) -> Vec<String> {
        self.bytes.chunks_exact(self.scalar.size).map(|entry| self.scalar.text(entry)).collect()
    }

    /// Appends one row's numbers to `into`.
    pub fn read_row(&self, flat_row: usize, into: &mut Vec<f64>) {
        let length = self.columns() * self.scalar.size;
        let bytes = &self.bytes[flat_row * length..][..length];
        // The two usual types have loops of their own, which the compiler vectorises.
        match self.scalar {
            Scalar::F32 => {
                into.extend(bytes.as_chunks().0.iter().map(|&x| f64::from(f32::from_le_bytes(x))));
            }
            Scalar::F64 => into.extend(bytes.as_chunks().0.iter().map(|&x| f64::from_le_bytes(x))),
            scalar => into.extend(bytes.chunks_exact(scalar.size).map(|x| scalar.number(x))),
        }
    }

    /// The listed rows of the matrix for `[layer, head]`.
    pub fn matrix(&self, head: [usize; 2], rows: &[usize]) -> Result<Matrix, Error> {
        let mut numbers = Vec::new();
        let too_large = |_| Error::TooLarge { rows: rows.len(), cols: self.columns() };
        numbers.try_reserve_exact(rows.len() * self.columns()).map_err(too_large)?;
        for &row in rows {
            self.read_row(self.flat_row(head, row), &mut numbers);
        }
        Matrix::new(numbers, self.columns())
    }

    pub fn shape_text(&self) -> String {
        npy::format_shape(&self.shape)
    }

    /// A row's index as Python writes it, such as `[0, 3]`, or with a column an entry's. The only
    /// row of a flat list has no index.
    pub fn index_text(&self, mut flat_row: usize, column: Option<usize>) -> String {
        let mut indices = Vec::from_iter(column.map(|column| column.to_string()));
        for size in self.shape.iter().rev().skip(1) {
            indices.insert(0, (flat_row % size).to_string());
            flat_row /= size;
        }
        if indices.is_empty() { String::new() } else { format!("[{}]", indices.join(", ")) }
    }

    /// `name` is for the error.
    pub async fn from_npy(name: &str, file: &[u8], pace: &Pace) -> Result<Self, Message> {
        let npy = Npy::parse(file).map_err(|why| arrays::in_array(name, &why))?;
        let (scalar, data) = typed_data(&npy).map_err(|why| arrays::in_array(name, &why))?;
        if data.is_empty() {
            return Err(arrays::empty(name));
        } else if npy.shape.len() > MAX_AXES {
            return Err(arrays::too_deep(name));
        }
        let shape: Vec<usize> = npy.shape.iter().map(|&size| size as usize).collect();
        let bytes = match npy.is_fortran {
            true => fortran_to_c_order(data, &shape, scalar.size, pace).await,
            false => data.to_vec(),
        };
        Ok(Self { shape, scalar, bytes })
    }

    pub fn to_npy(&self) -> Vec<u8> {
        npy::write(self.scalar, &self.shape, &self.bytes)
    }
}

/// The entries' type and exactly their bytes, if they are numbers or strings and are all there.
fn typed_data<'a>(npy: &Npy<'a>) -> Result<(Scalar, &'a [u8]), Message> {
    let code = npy.plain_dtype()?;
    // Booleans are read as the bytes 0 and 1.
    let scalar = npy::parse_scalar(&code.replace("b1", "u1"))?;
    if !scalar.is_number() && !matches!(scalar.kind, Kind::Bytes | Kind::Utf32) {
        return Err(files::bad_type(files::excerpt(code)));
    }
    let length = npy.shape.iter().copied().fold(scalar.size as u64, u64::saturating_mul);
    let data = usize::try_from(length).ok().and_then(|length| npy.data.get(..length));
    Ok((scalar, data.ok_or_else(files::ends_early)?))
}

/// Reorders entries of `size` bytes so that the last axis runs fastest, instead of the first.
async fn fortran_to_c_order(data: &[u8], shape: &[usize], size: usize, pace: &Pace) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(data.len());
    for c_index in 0..data.len() / size {
        let (mut rest, mut fortran_index) = (c_index, 0);
        for length in shape.iter().rev() {
            fortran_index = fortran_index * length + rest % length;
            rest /= length;
        }
        bytes.extend_from_slice(&data[fortran_index * size..][..size]);
        pace.tick().await;
    }
    bytes
}
