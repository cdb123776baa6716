use wasm_bindgen_test::wasm_bindgen_test;

use super::*;
use crate::cloud::pace::finish;

fn contents(bytes: impl AsRef<[u8]>) -> Result<Contents, String> {
    finish(read(bytes.as_ref(), &Pace::default())).map_err(|cause| cause.english)
}

#[wasm_bindgen_test(unsupported = test)]
fn off_reads_counts_glued_to_the_keyword_and_polygons() {
    let mesh =
        contents("OFF4 1 0\n0 0 0\n1 0 0\n1 1 0 # corner\n0 1 0\n4 0 1 2 3 255 0 0\n").unwrap();
    assert_eq!(mesh.points[2], [1.0, 1.0, 0.0]);
    assert_eq!(mesh.triangles, [[0, 1, 2], [0, 2, 3]]);
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unreadable_file_names_the_cause() {
    for (file, cause) in [
        ("", "the file is empty"),
        ("hello", "no row holds two or more numbers"),
        ("1 2 3\n4 x 6\n7 8 9", "line 2 has “x” where a number should be"),
        ("1 2 3\n4 5 6\n7 8", "line 3 has 2 columns, expected 3"),
        ("OFF\n3 0 0\n0 0 0\n", "declares 3 vertices"),
        ("OFF\n1 1 0\n0 0 0\n3 0 0 1\n", "on line 4, a face refers to vertex 1"),
        ("%PDF-1.7", "looks like PDF"),
    ] {
        let error = contents(file).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
