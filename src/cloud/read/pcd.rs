//! PCL's PCD: ascii, binary and binary_compressed.

use super::Contents;
use super::columns::{Column, PointColumns};
use super::header::Header;
use super::lines::Lines;
use super::names::Fields;
use crate::pace::Pace;
use crate::packed::MAX_UNPACKED;
use crate::packed::scalar::{Kind, Scalar};
use crate::text::{Message, files};

struct Field {
    name: String,
    scalar: Scalar,
    count: usize,
}

impl Field {
    /// In bytes. It is a `u64`, since sums of these could overflow wasm's 32-bit `usize`.
    fn size(&self) -> u64 {
        self.scalar.size as u64 * self.count as u64
    }
}

pub fn recognises(bytes: &[u8]) -> bool {
    let mut header = Header::new("PCD", bytes);
    let is_pcd = |line: &str| {
        line.starts_with("# .PCD") || line.starts_with("FIELDS ") || line.starts_with("FIELDS\t")
    };
    let lines = std::iter::from_fn(|| header.next_line().ok());
    lines.take_while(|line| line.starts_with(['#', 'V', 'F'])).any(|line| is_pcd(&line))
}

/// The fields, the number of points, and how the data is stored.
fn parse_header(header: &mut Header) -> Result<(Vec<Field>, u64, String), Message> {
    let mut fields: Vec<Field> = Vec::new();
    let (mut points, mut width, mut height) = (None, None, 1);
    loop {
        let line = header.next_line()?;
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let count = |word: &str| word.parse::<u64>().map_err(|_| header.invalid());
        match words[..] {
            ["FIELDS" | "COLUMNS", ref names @ ..] => {
                fields = names
                    .iter()
                    .map(|&name| Field { name: name.into(), scalar: Scalar::F32, count: 1 })
                    .collect();
            }
            [key @ ("SIZE" | "TYPE" | "COUNT"), ref values @ ..]
                if values.len() == fields.len() =>
            {
                for (field, &value) in fields.iter_mut().zip(values) {
                    let small =
                        || value.parse::<u16>().map(usize::from).map_err(|_| header.invalid());
                    match (key, value) {
                        ("SIZE", _) => field.scalar.size = small()?,
                        ("COUNT", _) => field.count = small()?,
                        (_, "F") => field.scalar.kind = Kind::Float,
                        (_, "I") => field.scalar.kind = Kind::Signed,
                        (_, "U") => field.scalar.kind = Kind::Unsigned,
                        _ => return Err(header.invalid()),
                    }
                }
            }
            ["WIDTH", word] => width = Some(count(word)?),
            ["HEIGHT", word] => height = count(word)?,
            ["POINTS", word] => points = Some(count(word)?),
            ["DATA", storage @ ("ascii" | "binary" | "binary_compressed")] => {
                let is_valid = fields.iter().all(|it| it.scalar.is_number() && it.count > 0);
                return match points.or_else(|| width?.checked_mul(height)) {
                    Some(points) if is_valid => Ok((fields, points, storage.into())),
                    _ => Err(header.invalid()),
                };
            }
            ["SIZE" | "TYPE" | "COUNT" | "DATA", ..] => return Err(header.invalid()),
            _ => {}
        }
    }
}

pub async fn read(bytes: &[u8], contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut header = Header::new("PCD", bytes);
    let (fields, declared, storage) = parse_header(&mut header)?;
    let chosen =
        Fields::named(fields.iter().map(|field| field.name.as_str()), &mut contents.notices)?;
    if storage == "ascii" {
        let text = String::from_utf8_lossy(header.rest);
        let lines = Lines::after(&text, header.line);
        return read_text(lines, &fields, &chosen, declared, contents, pace).await;
    }
    let offset_of = |field: usize| fields[..field].iter().map(Field::size).sum::<u64>();
    let record_size = offset_of(fields.len());
    let is_compressed = storage == "binary_compressed";
    let decompressed;
    let data = if is_compressed && declared > 0 {
        decompressed = decompress(header.rest, declared, record_size, pace).await?;
        &decompressed
    } else {
        header.rest
    };
    let complete = data.len() as u64 / record_size;
    if complete < declared {
        return Err(files::vertices_end_early(declared, complete));
    }
    let column = |field: usize| {
        // Compressed data is stored field by field, not point by point.
        let (start, stride) = if is_compressed {
            (offset_of(field) * declared, fields[field].size())
        } else {
            (offset_of(field), record_size)
        };
        Column { scalar: fields[field].scalar, start: start as usize, stride: stride as usize }
    };
    let axes = chosen.axes.iter().map(|&field| column(field)).collect();
    let columns = PointColumns { count: declared as usize, axes, label: chosen.label.map(column) };
    columns.read(data, contents, pace).await
}

async fn read_text(
    mut lines: Lines<'_>,
    fields: &[Field],
    chosen: &Fields,
    declared: u64,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    // Each field's first word in a line. A field takes `count` words.
    let (mut first_word, mut width) = (Vec::new(), 0usize);
    for field in fields {
        first_word.push(width);
        width = width.saturating_add(field.count);
    }
    let mut words = Vec::new();
    while let Some(line) = lines.content(pace).await? {
        words.clear();
        words.extend(line.split_ascii_whitespace());
        let point = if words.len() >= width {
            chosen.point(|field| lines.number_in(words[first_word[field]]))
        } else if lines.rest.is_empty() {
            break;
        } else {
            Err(files::ragged(lines.number, words.len(), width))
        };
        let label = chosen.label.and_then(|field| words.get(first_word[field]).copied());
        contents.add_row(point, label, lines.is_cut)?;
    }
    let found = contents.points.len();
    if (found as u64) < declared {
        return Err(files::vertices_end_early(declared, found));
    } else if found as u64 > declared {
        contents.notices.push(files::count_differs(declared, found));
    }
    Ok(())
}

/// Decompresses LZF, which follows its compressed and its full size. The output grows as it is
/// decoded, so a false size allocates nothing.
async fn decompress(
    body: &[u8],
    points: u64,
    record_size: u64,
    pace: &Pace,
) -> Result<Vec<u8>, Message> {
    let ([packed, size], rest) = match body.as_chunks::<4>().0 {
        [packed, size, ..] => {
            ([*packed, *size].map(|word| u32::from_le_bytes(word) as usize), &body[8..])
        }
        _ => return Err(files::ends_early()),
    };
    if points.checked_mul(record_size) != Some(size as u64) {
        return Err(files::unpacked_size(points));
    } else if size > MAX_UNPACKED {
        return Err(files::unpacks_too_large(MAX_UNPACKED >> 20));
    }
    let mut input = rest.get(..packed).ok_or_else(files::ends_early)?;
    let mut output = Vec::new();
    while let Some(&control) = input.split_off_first().filter(|_| output.len() < size) {
        let (control, before) = (usize::from(control), output.len());
        if control < 32 {
            output.extend_from_slice(input.split_off(..control + 1).ok_or_else(files::corrupt)?);
        } else {
            let mut byte =
                || input.split_off_first().map(|&it| usize::from(it)).ok_or_else(files::corrupt);
            let length = 2 + (control >> 5) + if control >> 5 == 7 { byte()? } else { 0 };
            let from = before
                .checked_sub(((control & 31) << 8) + byte()? + 1)
                .ok_or_else(files::corrupt)?;
            // A back-reference, which may overlap its own copy.
            (from..from + length).for_each(|at| output.push(output[at]));
        }
        pace.reached(output.len(), size);
        pace.work((output.len() - before) / 4).await;
    }
    if output.len() == size { Ok(output) } else { Err(files::corrupt()) }
}
