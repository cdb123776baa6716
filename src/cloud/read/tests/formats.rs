//! Meshes and binary formats.

use super::*;

pub fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

pub fn floats(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(|x| (x as f32).to_le_bytes()).collect()
}

/// Each point as three `f32`, then what `label` gives.
fn records(label: impl Fn(u8) -> Vec<u8>) -> Vec<u8> {
    POINTS
        .into_iter()
        .zip(0..)
        .flat_map(|(point, i)| [floats(point), label(i % 2)].concat())
        .collect()
}

const PCD: &str = "VERSION .7\nFIELDS x y z _ label\nSIZE 4 4 4 1 1\nTYPE F F F U U\nCOUNT 1 1 1 2 1\nWIDTH 2\nHEIGHT 2\n";
const PLY: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\nproperty uchar label\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n";

/// Files of `POINTS`, labelled 0, 1, 0, 1.
pub fn labelled() -> Vec<Vec<u8>> {
    let rows = |between: &str| {
        POINTS
            .iter()
            .zip(0..)
            .map(|([x, y, z], i)| format!("{x} {y} {z} {between}{}\n", i % 2))
            .collect::<String>()
    };
    let binary_ply = |ending: &str| {
        let header = format!("ply\nformat binary_little_endian 1.0\n{PLY}").replace('\n', ending);
        [header.as_bytes(), &records(|label| vec![label]), &[4, 0, 1, 2, 3]].concat()
    };
    vec![
        [
            b"ply\nformat ascii 1.0\ncomment caf\xE9\n",
            PLY.as_bytes(),
            rows("").as_bytes(),
            b"4 0 1 2 3\n",
        ]
        .concat(),
        binary_ply("\n"),
        binary_ply("\r"),
        format!("{PCD}DATA ascii\n{}", rows("9 9 ")).into(),
        [format!("{PCD}DATA binary\n").into(), records(|label| vec![9, 9, label])].concat(),
        npy(
            "[('x', '<f4'), ('y', '<f4'), ('z', '<f4'), ('', '|V1'), ('label', '>i2')]",
            "False",
            "(4,)",
            &records(|label| vec![9, 0, label]),
        ),
        npy(
            "[('pos', '<f4', (3,)), ('part', '<U2')]",
            "False",
            "(1, 4)",
            &records(|label| vec![b'0' + label, 0, 0, 0, 0, 0, 0, 0]),
        ),
    ]
}

#[wasm_bindgen_test(unsupported = test)]
fn label_fields_give_the_parts() {
    for file in labelled() {
        let read = contents(&file).unwrap();
        assert_eq!((&read.points[..], labels(&read)), (&POINTS[..], vec!["0", "1", "0", "1"]));
        assert_eq!(read.triangles.len(), if file.starts_with(b"ply") { 2 } else { 0 });
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_cut_short_anywhere_is_refused() {
    let compressed = FILES.iter().find(|file| file.0 == "pcd_compressed.pcd").unwrap().1;
    for file in labelled().into_iter().chain([compressed.into()]) {
        for length in 0..file.len() - 1 {
            assert!(
                contents(&file[..length]).is_err(),
                "{}",
                String::from_utf8_lossy(&file[..length])
            );
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn npy_takes_every_real_type_and_layout() {
    let point =
        |descr: &str, data: &[u8]| contents(npy(descr, "False", "(1, 3)", data)).unwrap().points[0];
    assert_eq!(point("'<f2'", &[0, 0x3C, 0, 0xC1, 1, 0]), [1.0, -2.5, 2f64.powi(-24)]);
    assert_eq!(point("'>i2'", &[0xFF, 0xFE, 1, 0, 0, 0]), [-2.0, 256.0, 0.0]);
    assert_eq!(point("'|u1'", &[255, 1, 0]), [255.0, 1.0, 0.0]);
    assert_eq!(
        point("'<i8'", &[-7i64, 1 << 40, 0].map(i64::to_le_bytes).concat()),
        [-7.0, 2f64.powi(40), 0.0]
    );
    let by_column = floats((0..3).flat_map(|axis| POINTS.map(|point| point[axis])));
    for (fortran, shape, data) in [
        ("False", "(3, 4)", &by_column),
        ("True", "(1, 4, 3)", &by_column),
        ("True", "(3L, 4L)", &records(|_| vec![])),
    ] {
        assert_eq!(contents(npy("'<f4'", fortran, shape, data)).unwrap().points, POINTS);
    }
    assert_refused(npy("'<f4'", "False", "(2, 2, 2, 3)", &by_column), "shape (2, 2, 2, 3)");
    assert_refused(npy("'<c8'", "False", "(2, 3)", &by_column), "type <c8");
    // 2³² + 4 is 4 in a 32-bit usize.
    assert_refused(npy("'<f4'", "False", "(4294967300, 3)", &by_column), "declares 4294967300");
}

#[wasm_bindgen_test(unsupported = test)]
fn meshes_become_triangles() {
    let square = "0 0 0\n1 0 0\n1 1 0 # corner\n0 1 0\n";
    let obj: String = square.lines().map(|line| format!("v {line}\n")).collect();
    for file in [
        format!("COFF\n# made by hand\n4 1 0\n{square}4 0 1 2 3 255 0 0\n"),
        format!("o square\n{obj}f 1/1/1 2//2 \\\n 3 4\n"),
        format!("{obj}f -4 -3 -2 -1"),
        format!("f 1 2 3 4\n{obj}"),
    ] {
        assert_eq!(contents(file).unwrap().triangles, [[0, 1, 2], [0, 2, 3]]);
    }
    assert_eq!(
        contents(format!("v nan 0 0\n{obj}f 1 2 3\nf 2 3 5")).unwrap().triangles,
        [[0, 1, 3]]
    );
    assert_refused(format!("{obj}f 1 2 5\n"), "on line 5, a face refers to vertex 5");
    assert_refused(format!("{obj}f 0 1 2\n"), "refers to vertex 0");
    assert_refused("OFF\n3 0 0\n0 0 0\n", "declares 3 vertices");
}
