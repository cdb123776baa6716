//! What a column's name says about it.

use super::numbers::half_width;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// x, y or z.
    Axis(usize),
    /// A stand-in for z, where there are x and y but no z.
    Height,
    Label,
    Index,
    Other,
}

const FILLERS: [&str; 13] = [
    "pos",
    "position",
    "coord",
    "coordinate",
    "point",
    "axis",
    "scalar",
    "m",
    "mm",
    "cm",
    "km",
    "in",
    "ft",
];

/// "X", "pos_x", "x (mm)" and "X座標" all name x.
pub fn role(name: &str) -> Role {
    let mut name: String = name.chars().map(|c| half_width(c).to_ascii_lowercase()).collect();
    name.truncate(name.find(['(', '[']).unwrap_or(name.len()));
    for filler in ["座標", "坐標", "坐标", "軸"] {
        name = name.replace(filler, "");
    }
    let words = name.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    match words.filter(|word| !FILLERS.contains(word)).collect::<String>().as_str() {
        "x" | "posx" | "positionx" | "xcoord" | "points0" | "easting" => Role::Axis(0),
        "y" | "posy" | "positiony" | "ycoord" | "points1" | "northing" => Role::Axis(1),
        "z" | "posz" | "positionz" | "zcoord" | "points2" => Role::Axis(2),
        "elevation" | "altitude" | "height" | "高程" | "高度" => Role::Height,
        "label" | "labels" | "part" | "parts" | "partid" | "partlabel" | "class" | "classid"
        | "classification" | "category" | "seg" | "segment" | "部位" | "部件" | "標籤" | "類別"
        | "分類" => Role::Label,
        "id" | "index" | "idx" | "no" | "unnamed0" | "編號" | "序號" => Role::Index,
        "" if name.trim_matches('#').is_empty() => Role::Index,
        _ => Role::Other,
    }
}
