mod course;
mod formats;
mod mutations;
mod saved;
mod tables;

use serde_json::Value;
use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::cloud::Point;
use crate::pace::finish;

macro_rules! fixtures {
    ($($name:literal)*) => {
        &[$(($name, include_bytes!(concat!("../../../../tests/fixtures/clouds/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = fixtures! {
    "csv_2d.csv" "csv_big5_labels.csv" "csv_pandas_index.csv" "csv_pandas_numeric_header.csv"
    "csv_ragged.csv" "csv_reordered_quoted.csv" "csv_semicolon_decimal_comma.csv"
    "csv_title_row_blank_tail.csv" "empty.csv" "npy_be_f4_batch1.npy" "npy_fortran.npy"
    "npy_pickled.npy" "obj_colours_no_faces.obj" "off_bad_face_index.off" "off_glued_header.off"
    "pcd_compressed.pcd" "pcd_compressed_4gb.pcd" "pcd_organized_nan.pcd" "ply_4_billion.ply"
    "ply_ascii_blank_nan.ply" "ply_ascii_cr_only.ply" "ply_be_double_utm.ply"
    "ply_bin_crlf_header.ply" "ply_bin_truncated.ply" "ply_zero_vertices.ply" "pts_count_line.pts"
    "pts_no_count.pts" "xyz_all_identical.xyz" "xyz_one_point.xyz" "xyz_savetxt_nonfinite.xyz"
};

/// The points that most of the samples hold.
const POINTS: [Point; 4] =
    [[0.5, -1.25, 2.0], [1.5, 0.25, -3.0], [-2.5, 4.0, 0.75], [3.25, -0.5, 1.0]];

fn contents(bytes: impl AsRef<[u8]>) -> Result<Contents, String> {
    finish(read(bytes.as_ref(), &Pace::default())).map_err(|cause| cause.english().to_owned())
}

fn labels(contents: &Contents) -> Vec<&str> {
    let names =
        contents.labels.iter().flat_map(|it| it.of_point.iter().map(|&i| &it.names[i as usize]));
    names.map(String::as_str).collect()
}

fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = contents(file).err().unwrap_or_else(|| panic!("read, despite: {cause}"));
    assert!(error.contains(cause), "{error}");
}

#[wasm_bindgen_test(unsupported = test)]
fn every_sample_reads_as_expected() {
    let expected: Value =
        serde_json::from_str(include_str!("../../../../tests/fixtures/clouds/EXPECTED.json"))
            .unwrap();
    assert_eq!(expected.as_object().unwrap().len(), FILES.len());
    for &(name, bytes) in FILES {
        let expected = &expected[name];
        if let Some(cause) = expected["error"].as_str() {
            assert_refused(bytes, cause);
            continue;
        }
        let read = contents(bytes).unwrap();
        assert_eq!(serde_json::json!(read.points), expected["points"], "{name}");
        assert_eq!(read.skipped as u64, expected["skipped"].as_u64().unwrap_or(0), "{name}");
        assert_eq!(read.triangles.len() as u64, expected["faces"].as_u64().unwrap_or(0), "{name}");
        assert_eq!(
            labels(&read),
            expected["labels"].as_array().cloned().unwrap_or_default(),
            "{name}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn foreign_files_and_limits_are_named() {
    assert_refused("%PDF-1.7", "looks like PDF");
    assert_refused("<!DOCTYPE html><p>404 1 2", "looks like HTML");
    assert_refused("solid a\nfacet normal 0 0 1", "ends early");
    assert_refused([1u8, 2, 3, 200].repeat(50), "unknown format");
    assert_refused("hello", "no row holds two or more numbers");
    assert_refused(vec![b' '; MAX_FILE + 1], "limit of 64 MB");
    assert_refused("1 ".repeat(600_000), "line 1 is longer than the limit");
    assert_refused(
        formats::npy("'|u1'", "False", "(2000001, 3)", &vec![0; 6_000_003]),
        "limit of 2,000,000 points",
    );
}
