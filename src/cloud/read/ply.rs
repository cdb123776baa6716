//! PLY: ascii, and binary in either byte order.

use std::str::SplitAsciiWhitespace;

use super::Contents;
use super::header::Header;
use super::lines::{Lines, MAX_LINE};
use super::names::Fields;
use crate::cloud::Up;
use crate::pace::Pace;
use crate::packed::scalar::{Kind, Scalar, number_as_label};
use crate::text::{Message, files};

struct Element {
    name: String,
    count: u64,
    properties: Vec<Property>,
}

struct Property {
    name: String,
    scalar: Scalar,
    /// For a list, the type of its length.
    length: Option<Scalar>,
}

pub fn recognises(bytes: &[u8]) -> bool {
    Header::new("PLY", bytes).next_line().is_ok_and(|line| line.eq_ignore_ascii_case("ply"))
}

fn scalar(name: &str, big_endian: bool) -> Option<Scalar> {
    let (kind, size) = match name {
        "char" | "int8" => (Kind::Signed, 1),
        "uchar" | "uint8" => (Kind::Unsigned, 1),
        "short" | "int16" => (Kind::Signed, 2),
        "ushort" | "uint16" => (Kind::Unsigned, 2),
        "int" | "int32" => (Kind::Signed, 4),
        "uint" | "uint32" => (Kind::Unsigned, 4),
        "int64" => (Kind::Signed, 8),
        "uint64" => (Kind::Unsigned, 8),
        "half" | "float16" => (Kind::Float, 2),
        "float" | "float32" => (Kind::Float, 4),
        "double" | "float64" => (Kind::Float, 8),
        _ => return None,
    };
    Some(Scalar { kind, size, big_endian })
}

/// The elements, and whether the body is text.
fn parse_header(header: &mut Header) -> Result<(Vec<Element>, bool), Message> {
    let (mut elements, mut is_text, mut big_endian) = (Vec::<Element>::new(), None, false);
    loop {
        let line = header.next_line()?;
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        let scalar = |name: &str| scalar(name, big_endian).ok_or_else(|| header.invalid());
        let property = match words[..] {
            ["end_header", ..] => return Ok((elements, is_text.ok_or_else(|| header.invalid())?)),
            ["format", format @ ("ascii" | "binary_little_endian" | "binary_big_endian"), ..] => {
                (is_text, big_endian) = (Some(format == "ascii"), format == "binary_big_endian");
                continue;
            }
            ["element", name, count, ..] => {
                let count = count.parse().map_err(|_| header.invalid())?;
                elements.push(Element {
                    name: name.to_ascii_lowercase(),
                    count,
                    properties: Vec::new(),
                });
                continue;
            }
            ["property", "list", length, item, name, ..] => {
                Property { name: name.into(), scalar: scalar(item)?, length: Some(scalar(length)?) }
            }
            ["property", kind, name, ..] => {
                Property { name: name.into(), scalar: scalar(kind)?, length: None }
            }
            ["format" | "element" | "property", ..] => return Err(header.invalid()),
            _ => continue,
        };
        elements.last_mut().ok_or_else(|| header.invalid())?.properties.push(property);
    }
}

enum Body<'a> {
    Text(Lines<'a>, SplitAsciiWhitespace<'a>),
    Binary(&'a [u8]),
}

impl Body<'_> {
    /// `None` where the file ends.
    fn number(&mut self, scalar: Scalar) -> Result<Option<f64>, Message> {
        match self {
            Self::Binary(bytes) => Ok(bytes.split_off(..scalar.size).map(|it| scalar.number(it))),
            Self::Text(lines, words) => match words.next() {
                Some(word) => lines.number_in(word).map(Some),
                None if lines.rest.trim_ascii_start().is_empty() => Ok(None),
                None => Err(files::short_line(lines.number)),
            },
        }
    }

    /// Reads one record: each property's number into `values`, and the items of the property at
    /// `corner_list` into `corners`. Returns false where the file ends.
    fn record(
        &mut self,
        element: &Element,
        corner_list: Option<usize>,
        values: &mut Vec<f64>,
        corners: &mut Vec<f64>,
    ) -> Result<bool, Message> {
        values.clear();
        corners.clear();
        for (index, property) in element.properties.iter().enumerate() {
            let Some(value) = self.number(property.length.unwrap_or(property.scalar))? else {
                return Ok(false);
            };
            values.push(value);
            if property.length.is_some() && !(0.0..MAX_LINE as f64).contains(&value) {
                return Err(files::bad_list(number_as_label(value)));
            }
            for _ in 0..property.length.map_or(0, |_| value as usize) {
                let Some(item) = self.number(property.scalar)? else { return Ok(false) };
                corners.extend((corner_list == Some(index)).then_some(item));
            }
        }
        Ok(true)
    }
}

pub async fn read(bytes: &[u8], contents: &mut Contents, pace: &Pace) -> Result<(), Message> {
    let mut header = Header::new("PLY", bytes);
    let (elements, is_text) = parse_header(&mut header)?;
    let position = |name: &str| elements.iter().position(|element| element.name == name);
    let vertex_at = position("vertex").ok_or_else(files::no_points)?;
    let (vertex, face_at) = (&elements[vertex_at], position("face"));
    let has = |name: &str| vertex.properties.iter().any(|it| it.name == name);
    if has("packed_position") {
        return Err(files::compressed_splats(
            "npx @playcanvas/splat-transform in.compressed.ply out.ply",
        ));
    }
    // Splats are trained in a camera's frame.
    contents.usual_up = has("f_dc_0").then_some(Up::MinusY);
    let names = vertex.properties.iter().map(|it| if it.length.is_none() { &it.name } else { "" });
    let fields = Fields::named(names, &mut contents.notices)?;
    let vertices = usize::try_from(vertex.count).unwrap_or(usize::MAX);

    let text = String::from_utf8_lossy(if is_text { header.rest } else { &[] });
    let lines = Lines::after(&text, header.line);
    let mut body = if is_text {
        Body::Text(lines, "".split_ascii_whitespace())
    } else {
        Body::Binary(header.rest)
    };
    let (mut values, mut corners) = (Vec::new(), Vec::new());
    let needed = &elements[..=vertex_at.max(face_at.unwrap_or(0))];
    for (at, element) in needed.iter().enumerate().filter(|(_, it)| !it.properties.is_empty()) {
        let is_corners = |it: &Property| it.length.is_some() && it.name.starts_with("vertex_ind");
        let corner_list =
            element.properties.iter().position(is_corners).filter(|_| Some(at) == face_at);
        for done in 0..element.count {
            let before = if let Body::Binary(rest) = &body { rest.len() } else { 0 };
            if let Body::Text(lines, words) = &mut body {
                *words = lines.content(pace).await?.unwrap_or_default().split_ascii_whitespace();
            }
            let record = body.record(element, corner_list, &mut values, &mut corners);
            let is_whole = match (record, &body) {
                (Err(cause), Body::Text(lines, _)) if at == vertex_at => {
                    contents.add_row(Err(cause), None, lines.is_cut)?;
                    continue;
                }
                (record, _) => record?,
            };
            if !is_whole {
                return Err(match at {
                    _ if at == vertex_at => files::vertices_end_early(element.count, done),
                    _ if Some(at) == face_at => files::faces_end_early(element.count, done),
                    _ => files::ends_early(),
                });
            }
            if at == vertex_at {
                let label = fields.label.map(|field| number_as_label(values[field]));
                contents.add_point(fields.point(|field| Ok(values[field]))?, label.as_deref())?;
            }
            contents.add_face(&corners, vertices).map_err(|cause| match &body {
                Body::Text(lines, _) => files::at_line(lines.number, &cause),
                Body::Binary(_) => cause,
            })?;
            if let Body::Binary(rest) = &body {
                pace.reached(bytes.len() - rest.len(), bytes.len());
                pace.work(before - rest.len()).await;
            }
        }
    }
    Ok(())
}
