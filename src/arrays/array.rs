//! One array, kept in the type that it came in, and as NPY.

use crate::attention::{Error, Matrix};
use crate::cloud::read::binary::{Kind, Scalar};
use crate::cloud::read::npy::{self, Header, MAGIC};
use crate::pace::Pace;
use crate::text::{Message, arrays, files};

/// Layers, a batch of one, heads, rows and columns.
pub const MAX_AXES: usize = 5;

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

    fn entry(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.scalar.size..][..self.scalar.size]
    }

    pub fn text(&self, index: usize) -> String {
        self.scalar.text(self.entry(index))
    }

    pub fn columns(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    /// Appends a row, counted through all the leading axes.
    pub fn read_row(&self, row: usize, into: &mut Vec<f64>) {
        let Scalar { kind, size, big_endian } = self.scalar;
        let bytes = &self.bytes[row * self.columns() * size..][..self.columns() * size];
        match (kind, size, big_endian) {
            (Kind::Float, 4, false) => {
                into.extend(bytes.as_chunks().0.iter().map(|&x| f64::from(f32::from_le_bytes(x))));
            }
            (Kind::Float, 8, false) => {
                into.extend(bytes.as_chunks().0.iter().map(|&x| f64::from_le_bytes(x)));
            }
            _ => into.extend(bytes.chunks_exact(size).map(|x| self.scalar.number(x))),
        }
    }

    /// The listed rows of the matrix whose first row is `first`.
    pub fn matrix(&self, first: usize, rows: &[usize]) -> Result<Matrix, Error> {
        let mut numbers = Vec::new();
        let too_large = |_| Error::TooLarge { rows: rows.len(), cols: self.columns() };
        numbers.try_reserve_exact(rows.len() * self.columns()).map_err(too_large)?;
        rows.iter().for_each(|row| self.read_row(first + row, &mut numbers));
        Matrix::new(numbers, self.columns())
    }

    /// As Python writes it: `(12, 9, 64)`.
    pub fn shape_text(&self) -> String {
        let sizes: Vec<String> = self.shape.iter().map(usize::to_string).collect();
        format!("({}{})", sizes.join(", "), if sizes.len() == 1 { "," } else { "" })
    }

    /// The place of an entry, as Python writes it: `[0, 3, 5]`. `skip` leaves out the last axes.
    pub fn index_text(&self, mut index: usize, skip: usize) -> String {
        let mut places = Vec::new();
        for size in self.shape.iter().rev() {
            places.insert(0, (index % size).to_string());
            index /= size;
        }
        format!("[{}]", places[..places.len() - skip].join(", "))
    }

    pub async fn from_npy(name: &str, file: &[u8], pace: &Pace) -> Result<Self, Message> {
        let parts = npy::with_header(file, |Header { descr, shape, is_fortran }, data| {
            let code = descr.atom().ok_or_else(|| files::bad_type("structured"))?;
            let scalar = npy::scalar(&code.replace("b1", "u1"))?;
            if !scalar.is_number() && !matches!(scalar.kind, Kind::Bytes | Kind::Characters) {
                return Err(files::bad_type(files::excerpt(code)));
            }
            let length = shape.iter().copied().fold(scalar.size as u64, u64::saturating_mul);
            let data = usize::try_from(length).ok().and_then(|length| data.get(..length));
            Ok((scalar, shape, is_fortran, data.ok_or_else(files::ends_early)?))
        });
        let (scalar, shape, is_fortran, data) =
            parts.map_err(|why| arrays::in_array(name, &why))?;
        if data.is_empty() {
            return Err(arrays::empty(name));
        } else if shape.len() > MAX_AXES {
            return Err(arrays::too_deep(name));
        }
        let shape = shape.into_iter().map(|size| size as usize).collect();
        let mut array = Self { shape, scalar, bytes: data.to_vec() };
        for index in (0..array.len()).take_while(|_| is_fortran) {
            // The last axis runs fastest here, and slowest there.
            let (mut rest, mut there) = (index, 0);
            for size in array.shape.iter().rev() {
                (there, rest) = (there * size + rest % size, rest / size);
            }
            let size = scalar.size;
            array.bytes[index * size..][..size].copy_from_slice(&data[there * size..][..size]);
            pace.work(0).await;
        }
        Ok(array)
    }

    pub fn to_npy(&self) -> Vec<u8> {
        let Scalar { kind, size, big_endian } = self.scalar;
        let (letter, count) = match kind {
            Kind::Signed => ('i', size),
            Kind::Unsigned => ('u', size),
            Kind::Float => ('f', size),
            Kind::Characters => ('U', size / 4),
            Kind::Bytes | Kind::Opaque => ('S', size),
        };
        let (order, shape) = (if big_endian { '>' } else { '<' }, self.shape_text());
        let header = format!(
            "{{'descr': '{order}{letter}{count}', 'fortran_order': False, 'shape': {shape}}}"
        );
        // With the ten bytes before it, the header fills a multiple of 64.
        let header = format!("{header:<181}\n");
        [MAGIC, &[1, 0, header.len() as u8, 0], header.as_bytes(), &self.bytes].concat()
    }
}
