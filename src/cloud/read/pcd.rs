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
    let (mut points, mut grid) = (None, [None, Some(1u64)]);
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
            ["WIDTH", width] => grid[0] = Some(count(width)?),
            ["HEIGHT", height] => grid[1] = Some(count(height)?),
            ["POINTS", total] => points = Some(count(total)?),
            ["DATA", storage @ ("ascii" | "binary" | "binary_compressed")] => {
                let points = points.or_else(|| grid[0]?.checked_mul(grid[1]?));
                let is_sound =
                    fields.iter().all(|field| field.scalar.is_number() && field.count > 0);
                return Ok((
                    fields,
                    points.filter(|_| is_sound).ok_or_else(|| header.invalid())?,
                    storage.into(),
                ));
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
    // How much of a record comes before a field. Sums are in u64, since wasm's usize is small.
    let before = |field: usize, size: fn(&Field) -> usize| {
        fields[..field].iter().map(|it| size(it) as u64).sum::<u64>()
    };
    let width = |field: &Field| field.scalar.size * field.count;

    if storage == "ascii" {
        let place =
            |field: usize| usize::try_from(before(field, |it| it.count)).unwrap_or(usize::MAX);
        let places = Fields {
            axes: chosen.axes.iter().map(|&it| place(it)).collect(),
            label: chosen.label.map(place),
        };
        let text = String::from_utf8_lossy(header.rest);
        return read_text(
            Lines::after(&text, header.line),
            &places,
            place(fields.len()),
            declared,
            contents,
            pace,
        )
        .await;
    }
    let record = before(fields.len(), width);
    let is_packed = storage == "binary_compressed";
    let unpacked;
    let data = if is_packed && declared > 0 {
        unpacked = unpack(header.rest, declared, record, pace).await?;
        &unpacked
    } else {
        header.rest
    };
    let complete = data.len() as u64 / record;
    if complete < declared {
        return Err(files::vertices_end_early(declared, complete));
    }
    let column = |field: usize| {
        let (scalar, offset) = (fields[field].scalar, before(field, width));
        // Compressed data is stored field by field, not point by point.
        let (start, stride) = if is_packed {
            (offset * declared, width(&fields[field]) as u64)
        } else {
            (offset, record)
        };
        Column { scalar, start: start as usize, stride: stride as usize }
    };
    let axes = chosen.axes.iter().map(|&field| column(field)).collect();
    let columns = PointColumns { count: declared as usize, axes, label: chosen.label.map(column) };
    columns.read(data, contents, pace).await
}

async fn read_text(
    mut lines: Lines<'_>,
    places: &Fields,
    width: usize,
    declared: u64,
    contents: &mut Contents,
    pace: &Pace,
) -> Result<(), Message> {
    let mut words = Vec::new();
    while let Some(line) = lines.content(pace).await? {
        words.clear();
        words.extend(line.split_ascii_whitespace());
        if words.len() < width && lines.rest.is_empty() {
            break;
        }
        let point = match words.len() < width {
            true => Err(files::ragged(lines.number, words.len(), width)),
            false => places.point(|place| lines.number_in(words[place])),
        };
        contents.add_row(
            point,
            places.label.and_then(|place| words.get(place).copied()),
            lines.is_cut,
        )?;
    }
    let found = contents.points.len();
    if (found as u64) < declared {
        return Err(files::vertices_end_early(declared, found));
    } else if found as u64 > declared {
        contents.notices.push(files::count_differs(declared, found));
    }
    Ok(())
}

/// LZF, after two size words. The output grows with what is really there.
async fn unpack(body: &[u8], points: u64, record: u64, pace: &Pace) -> Result<Vec<u8>, Message> {
    let ([packed, size], rest) = match body.as_chunks::<4>().0 {
        [packed, size, ..] => {
            ([*packed, *size].map(|word| u32::from_le_bytes(word) as usize), &body[8..])
        }
        _ => return Err(files::ends_early()),
    };
    if points.checked_mul(record) != Some(size as u64) {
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
            // The stretch may overlap its own copy.
            (from..from + length).for_each(|at| output.push(output[at]));
        }
        pace.reached(output.len(), size);
        pace.work((output.len() - before) / 4).await;
    }
    if output.len() == size { Ok(output) } else { Err(files::corrupt()) }
}
