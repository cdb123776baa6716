//! Clouds as people save them from spreadsheets, MATLAB, NumPy and sensors.

use super::formats::{floats, npy};
use super::*;
use crate::attention::variants::distance;
use crate::packed::npz;
use crate::random::Random;
use crate::scene::Snapshot;
use crate::scene::tests::{changes, scene_of_file};

macro_rules! saved {
    ($($name:literal)*) => {
        [$(($name, include_bytes!(concat!("../../../../tests/fixtures/saved/", $name)).as_slice())),*]
    };
}

pub const FILES: [(&str, &[u8]); 14] = saved! {
    "big5_labels.csv" "boolean_labels.npz" "columns_by_key.npz" "cp1252_labels.csv"
    "gbk_labels.csv" "index_and_empty_columns.csv" "matlab_display.txt" "matlab_literal.txt"
    "nuscenes_sweep.bin" "padded.stl" "shift_jis_labels.csv" "small_far_part.csv" "total_row.csv"
    "with_normals.npz"
};

const TWO: [Point; 2] = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]];

/// An NPZ of `f32` arrays. A shape that ends in F is in Fortran order.
fn archive(arrays: &[(&str, &str, &[f64])]) -> Vec<u8> {
    let member = |shape: &str, numbers: &[f64]| {
        let order = if shape.ends_with('F') { "True" } else { "False" };
        npy("'<f4'", order, shape.trim_end_matches('F'), &floats(numbers.iter().copied()))
    };
    let members =
        arrays.iter().map(|&(name, shape, it)| (name, (member(shape, it), vec![].into())));
    npz::write(&Vec::from_iter(members)).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn each_saved_file_reads_as_expected() {
    let expected: Value = serde_json::from_slice(saved!("EXPECTED.json")[0].1).unwrap();
    assert_eq!(expected.as_object().unwrap().len(), FILES.len());
    for (name, bytes) in FILES {
        let expected = &expected[name];
        // A browser fills in the locale's script.
        let locale = expected["locale"].as_str().map(|it| it.replace('-', "-Zzzz-"));
        let decoded = locale.map(|it| charset::decode_for(bytes, &it).0);
        let read = contents(decoded.as_ref().map_or(bytes, |it| it.as_bytes())).unwrap();
        assert_eq!(expected["mesh"] == true, !read.triangles.is_empty(), "{name}");
        if let Ok(first) = serde_json::from_value::<Point>(expected["first"].clone()) {
            assert_eq!(expected["points"], read.points.len(), "{name}");
            assert!(distance(&first, &read.points[0]) < 1e-4, "{name}: {:?}", read.points[0]);
        }
        let parts = read.labels.map(|it| it.names).unwrap_or_default();
        match expected["parts"].as_u64() {
            Some(count) => assert_eq!(parts.len() as u64, count),
            None if expected["labels"].is_null() => {}
            None => assert_eq!(serde_json::json!(parts), expected["labels"], "{name}"),
        }
        if expected["all_shown"] == true {
            assert_eq!(expected["points"], scene_of_file(bytes, "").len());
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_sweep_of_any_size_has_its_own_layout() {
    let mut random = Random::new(3);
    for count in (0..24).map(|step| 40 + 20 * step * step * step / 8).chain([34_720, 20_000]) {
        for (width, is_ahead) in [(4, false), (5, false), (5, true)] {
            let mut numbers = Vec::new();
            for point in 0..count {
                let mut coordinate = || 60.0 * random.uniform() - if is_ahead { 0.0 } else { 30.0 };
                let record = [coordinate(), coordinate(), coordinate(), 7.0, (point % 32) as f64];
                numbers.extend_from_slice(&record[..width]);
            }
            assert_eq!(
                contents(floats(numbers.into_iter())).unwrap().points.len(),
                count,
                "{width}"
            );
        }
    }
    let whole_numbers = floats((0..400).map(|i| f64::from(1 + i * 7 % 30)));
    assert_refused(whole_numbers, "100 points with 4 numbers each (KITTI), or of 80 with 5");
}

#[wasm_bindgen_test(unsupported = test)]
fn totals_are_no_points_and_points_are_no_totals() {
    let points: Vec<Point> = (1..=6).map(|i| [f64::from(i) + 0.5, 2.5, -1.5]).collect();
    let table = |before: fn(usize) -> String, after: &str| -> String {
        let row = |(i, [x, y, z]): (usize, &Point)| format!("{}{x},{y},{z}{after}\n", before(i));
        points.iter().enumerate().map(row).collect()
    };
    let (bare, numbered) = (table(|_| "".into(), ""), table(|i| format!("{},", i + 1), ""));
    let (by_part, with_parts) = (table(|_| "leg,".into(), ""), table(|_| "".into(), ",leg"));
    for text in [
        format!("{bare}24,15,-9\n"),
        format!("x,y,z\n{bare}Total,15,-9"),
        format!("{numbered}合計,24,15,-9\n平均,4,2.5,-1.5\n"),
        format!("part,x,y,z\n{by_part}leg Total,24,15,-9\nGrand Total,24,15,-9\n"),
        format!("x,y,z,label\n{with_parts}24.01,15,-9,Total\n"),
        format!("{bare}TOTAL:,24,15,-9").replace(',', " "),
    ] {
        let read = contents(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(read.points, points, "{text}");
        assert!(read.labels.is_none_or(|it| it.names == ["leg"]), "{text}");
        assert!(read.notices.iter().any(|it| it.english().contains("as totals")), "{text}");
    }
    let about_origin = "1,0,0\n-1,0,0\n0,1,0\n0,-1,0\n0,0,1\n0,0,-1\n0,0,0";
    for text in [
        about_origin,
        &format!("{with_parts}1,2,3,total"),
        &format!("{by_part}total station,1,2,3"),
    ] {
        assert_eq!(contents(text).unwrap().points.len(), 7, "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn pandas_index_is_never_x() {
    for (header, tail) in [
        (",0,1,2,,", ",,"),
        (",0,1,2,Unnamed: 4", ","),
        (",0,1,2,label", ",leg"),
        (",0,1,2,note,", ",seen,"),
    ] {
        let text = format!("{header}\n7,1,2,3{tail}\n3,4,5,6{tail}\n");
        assert_eq!(contents(&text).unwrap().points, TWO, "{text}");
    }
    assert_eq!(contents("0,1,2,label\n1.0,2,3,a\n4,5,6,b").unwrap().points, TWO);
    assert_eq!(contents("0,1,2,leg\n1.5,2,3,leg").unwrap().points.len(), 2);
    assert_eq!(contents(",a,b,c,,\n7,1,2,3,,\n3,4,5,6,,").unwrap().points, [[-1.0; 3], [1.0; 3]]);
}

#[wasm_bindgen_test(unsupported = test)]
fn whatever_matlab_writes_or_displays_is_read() {
    for text in [
        "P = [1 2 3; 4 5 6];",
        "[1,2,3;4,5,6]",
        ">> P = [1, 2, 3;\r\n     4, 5, 6]",
        "% the chair [m]\nP = [ ...\n 1 2 ... x and y\n 3 % a leg\n 4 5 6\n];\nplot3(P(:,1), P(:,2), P(:,3))",
        "P = [1 4; 2 5; 3 6]';",
        "P =\n\n   1.0e+03 *\n\n    0.0010    0.0020    0.0030\n    0.0040    0.0050    0.0060\n",
        "ans =\r\n   1.0e-02 *\r\n  100  200  300\r\nans =\r\n  4  5  6\r\n",
        "[1; 2; 3]\n[4; 5; 6]",
        "[1 2 3]\n[4 5 6]",
    ] {
        assert_eq!(contents(text).map(|it| it.points), Ok(TWO.into()), "{text}");
    }
    let points = |text| contents(text).unwrap().points;
    assert_eq!(points("P = [1 2 3 4; 5 6 7 9]';"), points("1 5\n2 6\n3 7\n4 9"));
    let with_labels = points("P = [7 1 2 3 4; 5 6 7 8 9; 1 0 2 0 3; 1 1 2 2 2]';");
    assert_eq!(with_labels, points("7 5 1\n1 6 0\n2 7 2\n3 8 0\n4 9 3"));
    assert_refused("P = [1 2 3; 4 5", "ends early");
    assert_refused("P = [1 2 3; 4 5 6];\nF = [1 2 3; 2 3 4];", "several matrices");
    assert_refused(
        "P =\n  Columns 1 through 3\n 1 2 3\n 4 5 6\n  Column 4\n 7\n 8",
        "blocks of columns",
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn an_archives_points_and_labels_are_found_by_name_or_by_shape() {
    let (flat, parts) = (TWO.as_flattened(), &[7.0, 8.0][..]);
    let [x, y, z]: [&[f64]; 3] = [&[1.0, 4.0], &[2.0, 5.0], &[3.0, 6.0]];
    for arrays in [
        &[("Z", "(2,)", z), ("X", "(2, 1)", x), ("Y", "(2,)", y), ("label", "(2,)", parts)][..],
        &[
            ("surface_normals", "(2, 3)", &[0.0; 6]),
            ("surface", "(2, 3)", flat),
            ("class", "(2,)", parts),
        ],
        &[("x", "(2, 3)", flat), ("y", "(2,)", parts)],
        &[("data", "(1, 2, 3)", flat), ("seg", "(1, 2)", parts), ("label", "(1,)", &[3.0])],
        &[
            ("data", "(2, 2, 3)", &flat.repeat(2)),
            ("label", "(2, 1)", x),
            ("seg", "(2, 2)F", &[7.0, 0.0, 8.0, 0.0]),
        ],
    ] {
        let read = contents(archive(arrays)).unwrap();
        assert_eq!((&read.points[..], labels(&read)), (&TWO[..], vec!["7", "8"]), "{arrays:?}");
        assert_eq!(scene_of_file(&archive(arrays), "").len(), 2);
    }
    let beside = contents(archive(&[("points", "(2, 3)", flat), ("attn", "(2,)", x)])).unwrap();
    assert_eq!(beside.notices.last().unwrap().english(), "Not read: attn.");
    assert_eq!(contents(saved!("zip64.npz")[0].1).unwrap().points, TWO);
    assert_refused(archive(&[("a", "(2, 3)", flat), ("b", "(2, 3)", flat)]), "either “a” or “b”");
    assert_refused(
        archive(&[("x", "(2,)", x), ("y", "(6,)", flat)]),
        "differ in shape: (2) and (6)",
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn padding_at_the_end_of_any_text_is_ignored() {
    let stl = FILES
        .iter()
        .find(|(name, _)| *name == "padded.stl")
        .unwrap()
        .1
        .strip_suffix(b"\x1A")
        .unwrap();
    for file in [stl, b"1 2 3\n4 5 6", b"v 1 2 3\r\nv 4 5 6\r\n", b"OFF\n2 0 0\n1 2 3\n4 5 6"] {
        for padding in [&b"\x1A\r\n"[..], &[0; 700]] {
            assert_eq!(
                contents([file, padding].concat()).unwrap().points,
                contents(file).unwrap().points
            );
        }
    }
}

/// A base of `count` points, after which comes `rest`.
fn base(count: usize, rest: &str) -> String {
    let row = |i: usize| format!("{},{},{},base\n", i * i % 97, i * 7 % 89, i % 83);
    format!("x,y,z,part\n{}{rest}", (0..count).map(row).collect::<String>())
}

#[wasm_bindgen_test(unsupported = test)]
fn a_named_part_is_never_left_out() {
    let lamp: String = (0..10).map(|i| format!("{i},0,{},lamp\n", 2000 + i)).collect();
    let shown = |rest: &str| scene_of_file(base(500, rest).as_bytes(), "").len();
    assert_eq!([shown(&lamp), shown("0,0,2000,bulb\n")], [510, 501]);
    assert_eq!([shown("0,0,2000,base\n"), shown("0,0,2000,\n")], [500, 500]);
    assert_eq!(shown(&format!("{lamp}0,0,90000,lamp\n")), 510);
    // Nor by thinning.
    assert_eq!(
        scene_of_file(base(20_000, "5,5,5,screw\n").as_bytes(), "points=50").keys.parts.len(),
        2
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn points_after_a_stray_keep_their_rows_numbers_also_in_a_saved_figure() {
    let scene = scene_of_file(base(40, "0,0,9000,base\n1,2,3,last\n").as_bytes(), "query=42");
    let saved = scene.keys.to_csv() + &scene.keys.csv_comments();
    for scene in [&scene, &scene_of_file(saved.as_bytes(), "points=41 query=42")] {
        let snapshot = serde_json::json!(Snapshot::of(
            scene,
            &Default::default(),
            crate::text::Language::English
        ));
        assert_eq!([&snapshot["query"], &snapshot["ids"][39], &snapshot["ids"][40]], [42, 40, 42]);
        assert_eq!(scene.query.describe().english(), "point 42 (last)");
        let refusal = |it| scene.with(&changes(it)).map(drop).unwrap_err().for_author();
        assert!(refusal("query=41").english().contains("left out"));
        assert!(refusal("other=43").english().contains("1 to 42"));
    }
}
