//! What the name of a column or a field says about it.

use crate::cloud::Point;
use crate::text::{Message, files};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// x, y or z.
    Axis(usize),
    /// A stand-in for z, where there are x and y but no z.
    Height,
    /// A surveyor's E, N or H. One such letter alone may stand for anything.
    Compass(usize),
    Label,
    /// A stand-in for a label. Beside one, it names the whole shape.
    Class,
    Index,
    Other,
}

/// Words that a coordinate's name may have besides its letter.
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
    for filler in ["座標", "坐標", "坐标", "軸", "值"] {
        name = name.replace(filler, "");
    }
    let words = name.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    match words.filter(|word| !FILLERS.contains(word)).collect::<String>().as_str() {
        "x" | "posx" | "positionx" | "xcoord" | "points0" | "easting" | "east" => Role::Axis(0),
        "y" | "posy" | "positiony" | "ycoord" | "points1" | "northing" | "north" => Role::Axis(1),
        "z" | "posz" | "positionz" | "zcoord" | "points2" => Role::Axis(2),
        "e" => Role::Compass(0),
        "n" => Role::Compass(1),
        "h" => Role::Compass(2),
        "elevation" | "elev" | "alt" | "depth" | "altitude" | "height" | "高程" | "高度" => {
            Role::Height
        }
        "part" | "parts" | "partid" | "seg" | "segs" | "segment" | "segmentation" | "labels"
        | "部位" | "部件" | "標籤" => Role::Label,
        word if word.ends_with("label") => Role::Label,
        "class" | "classid" | "classification" | "category" | "cluster" | "類別" | "分類"
        | "班級" => Role::Class,
        "id" | "pointid" | "index" | "idx" | "no" | "unnamed0" | "編號" | "序號" | "點號"
        | "學號" | "座號" => Role::Index,
        "" if name.trim_matches('#').is_empty() => Role::Index,
        _ if name.trim_end_matches(',').ends_with("_id") => Role::Index,
        _ => Role::Other,
    }
}

/// Whether this is a usual name for a whole array of points, or for a field of x, y and z.
pub fn is_points_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let stems = [
        "pos",
        "position",
        "xyz",
        "point",
        "pt",
        "pc",
        "coord",
        "coordinate",
        "vert",
        "vertex",
        "vertice",
        "location",
        "cloud",
        "point_cloud",
        "pointcloud",
    ];
    stems.iter().any(|stem| matches!(name.strip_prefix(stem), Some("" | "s")))
}

/// Whether the name is that of normals, colours, faces or other triples that are no positions.
pub fn is_other_vectors_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["n", "vn", "f"].contains(&&name[..])
        || ["norm", "nrm", "nxyz", "col", "rgb", "vel", "dir", "face", "tri"]
            .iter()
            .any(|stem| name.split(['_', ' ']).any(|word| word.starts_with(stem)))
}

/// The ASCII form of a full-width letter or digit, as Chinese input methods type them.
pub fn half_width(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xFEE0) as u8),
        _ => c,
    }
}

/// Which of some fields hold the coordinates and the label.
pub struct Fields {
    /// x, y and, if there is one, z.
    pub axes: Vec<usize>,
    pub label: Option<usize>,
}

impl Fields {
    pub fn named<'a>(
        names: impl Iterator<Item = &'a str>,
        notices: &mut Vec<Message>,
    ) -> Result<Self, Message> {
        let roles: Vec<Role> = names.map(role).collect();
        let axes = named_axes(&roles).ok_or_else(files::no_axes)?;
        notices.extend((axes.len() == 2).then(files::flat));
        Ok(Self { axes, label: named_label(&roles) })
    }

    /// Builds a point from the value of each axis's field.
    pub fn point(&self, value: impl Fn(usize) -> Result<f64, Message>) -> Result<Point, Message> {
        let mut point = [0.0; 3];
        for (coordinate, &field) in point.iter_mut().zip(&self.axes) {
            *coordinate = value(field)?;
        }
        Ok(point)
    }
}

/// The indices of x, y and, if there is one, z.
pub fn named_axes(roles: &[Role]) -> Option<Vec<usize>> {
    let find = |wanted: Role| roles.iter().position(|&role| role == wanted);
    let z = find(Role::Axis(2)).or(find(Role::Height));
    match [0, 1].map(Role::Axis).map(find) {
        [Some(x), Some(y)] => Some([x, y].into_iter().chain(z).collect()),
        _ => {
            let [east, north, height] = [0, 1, 2].map(Role::Compass).map(find);
            Some(vec![east?, north?, z.or(height)?])
        }
    }
}

pub fn named_label(roles: &[Role]) -> Option<usize> {
    [Role::Label, Role::Class]
        .iter()
        .find_map(|wanted| roles.iter().position(|role| role == wanted))
}

impl Role {
    /// Whether numbers under this name identify or classify, and measure nothing.
    pub fn is_categorical(self) -> bool {
        matches!(self, Self::Index | Self::Label | Self::Class)
    }
}
