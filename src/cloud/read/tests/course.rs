//! The files that courses hand out, and others of their kinds.

use super::formats::{floats, npy};
use super::*;
use crate::cloud::Source;

macro_rules! course {
    ($name:literal) => {
        &include_bytes!(concat!("../../../../tests/fixtures/course/", $name))[..]
    };
}

const FIRST: Point = [0.637, 0.27, 0.041];

pub fn small_files() -> Vec<Vec<u8>> {
    let files = [
        course!("box_binary.stl"),
        course!("colmap_points3D.txt"),
        course!("npy_hw3.npy"),
        course!("off_4off.off"),
        course!("torch_print.txt"),
        course!("labelled_batch.npz"),
    ];
    files.map(Vec::from).into()
}

fn says(contents: &Contents, words: &str) -> bool {
    contents.notices.iter().any(|it| it.english().contains(words))
}

fn parts(contents: &Contents) -> usize {
    contents.labels.as_ref().map_or(0, |it| it.names.len())
}

fn rows(count: usize, row: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| row(i) + "\n").collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn each_has_its_points_parts_and_faces() {
    for (file, counts, first) in [
        (course!("r_write_table_sampled_part.txt"), [300, 3, 0], Some([-0.1575, 0.22, 0.1131])),
        (course!("shapenet_part_chair.txt"), [120, 3, 0], Some([0.077112, 0.40998, -0.22])),
        (course!("shapenet_part_chair.npy"), [120, 3, 0], Some([0.077112, 0.40998, -0.22])),
        (course!("s3dis_nul_for_space.txt"), [199, 0, 0], None),
        (course!("kitti_sweep.bin"), [476, 0, 0], None),
        (course!("splat_y_down.ply"), [60, 0, 0], None),
        (course!("modelnet_batch.npz"), [100, 0, 0], None),
        (course!("box_binary.stl"), [36, 0, 12], None),
        (course!("numpy_print.txt"), [5, 0, 0], Some(FIRST)),
        (course!("torch_print.txt"), [4, 0, 0], Some(FIRST)),
        (course!("fullwidth.csv"), [4, 0, 0], Some([0.0, 0.0, 1.0])),
        (course!("off_no_keyword_ico.off"), [42, 0, 80], None),
        (course!("off_4off.off"), [4, 0, 4], Some([0.0; 3])),
        (course!("obj_cont.obj"), [3, 0, 1], Some([0.0; 3])),
        (course!("npy_struct_normal_first.npy"), [20, 0, 0], Some(FIRST)),
        (course!("npy_hw3.npy"), [5, 0, 0], None),
        (course!("colmap_points3D.txt"), [20, 0, 0], Some(FIRST)),
    ] {
        let read = contents(file).unwrap_or_else(|error| panic!("{counts:?}: {error}"));
        assert_eq!([read.points.len(), parts(&read), read.triangles.len()], counts);
        let gaps = first.iter().flatten().zip(read.points[0]).map(|(a, b)| (a - b).abs());
        assert!(gaps.sum::<f64>() < 1e-6, "{counts:?} begins at {:?}", read.points[0]);
    }
    assert_eq!(contents(course!("fullwidth.csv")).unwrap().points[2], [0.5, 1.0, 0.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn known_layouts_know_their_up_axis() {
    let up = |file: &[u8]| contents(file).unwrap().usual_up;
    assert_eq!(up(course!("shapenet_part_chair.txt")), Some(Up::Y));
    assert_eq!(up(course!("shapenet_part_chair.npy")), Some(Up::Y));
    assert_eq!(up(course!("splat_y_down.ply")), Some(Up::MinusY));
    assert_eq!(up(course!("kitti_sweep.bin")), None);
    for (up, axis) in [
        (Up::X, [1.0, 0.0, 0.0]),
        (Up::MinusX, [-1.0, 0.0, 0.0]),
        (Up::MinusY, [0.0, -1.0, 0.0]),
        (Up::MinusZ, [0.0, 0.0, -1.0]),
    ] {
        assert_eq!(up.upright(axis), [0.0, 0.0, 1.0]);
        assert_eq!(up.as_stored(up.upright(FIRST)), FIRST);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_header_that_does_not_fit_is_resolved_or_reported() {
    for (text, notice) in [
        ("\"x\",\"y\",\"z\"\n\"9\",1,2,3\n\"4\",4,5,6", "row index"),
        ("\"part\" \"x\" \"y\" \"z\"\n\"9\" \"a\" 1 2 3\n\"4\" \"b\" 4 5 6", "row index"),
        (",Unnamed: 0,0,1,2\n0,7,1.0,2,3\n1,9,4,5,6", "row index"),
        ("\"x\" \"y\" \"z\"\n\"9\" 1 2 3\n\"9.1\" 4 5 6", "row index"),
        ("x y z\nfirst 1 2 3\nsecond 4 5 6", "row index"),
        ("x y z\n1 2 3 0.5\n4 5 6 0.5", "3 names for 4 columns"),
        ("# columns: id x y z error\n71 1 2 3\n30 4 5 6", "5 names for 4 columns"),
        ("# POINT3D_ID, X, Y, Z, TRACK[]\n71 1 2 3 5 6\n30 4 5 6 5 6 7 8", ""),
    ] {
        let read = contents(text).unwrap();
        assert_eq!(read.points, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], "{text}");
        assert!(notice.is_empty() || says(&read, notice), "{text}");
    }
    let bare = contents(rows(6, |i| format!("{} 0.5 {i}.0 2.0", 900 - 7 * i))).unwrap();
    assert_eq!(bare.points[1], [0.5, 1.0, 2.0]);
    let whole_x = contents(rows(6, |i| format!("{} 0.5 0.2 1", 900 - 7 * i))).unwrap();
    assert_eq!(whole_x.points[1], [893.0, 0.5, 0.2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn every_off_and_obj_is_a_mesh() {
    let corners = "0 0 0\n1 0 0\n0 2 0\n";
    for text in [
        format!("3 1 0\n{corners}3 0 1 2"),
format!("{{ appearance {{ +edge }}\n= COFF\n3 1 0\n{corners}3 0 1 2\n}}"),
        format!("nOFF\n3\n3 1 0\n{corners}3 0 1 2"),
        format!("STCNOFF\n3\n1 0\n{corners}3 0 1 2"),
        "C4OFF 3 1 0\n0 0 0 1 9\n2 0 0 2 9\n0 1 0 0.5 9\n3 0 1 2".into(),
        "cstype bezier\ndeg 3\nv 0 0 0\nv 1 \\\n0 \\\n0\nv 0 2 0\nf 1 2 3".into(),
        "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid a".into(),
    ] {
        let read = contents(&text).unwrap();
        assert_eq!(read.points, [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0]], "{text}");
        assert_eq!(read.triangles, [[0, 1, 2]]);
    }
    assert_eq!(contents("3 1 0\n0 0 0\n1 0 0\n0 2 0\n3 0 1").unwrap().points.len(), 5);
}

#[wasm_bindgen_test(unsupported = test)]
fn whatever_python_prints_is_read() {
    for text in [
        "[[1, 2, 3], [4, 5, 6]]",
        "[(1, 2, 3),\n (4, 5, 6)]",
        "((1, 2, 3), (4, 5, 6))",
        "Out[7]:\narray([[1., 2., 3.],\n       [4., 5., 6.]], dtype=float32)",
        "points = np.array([[1,2,3],[4,5,6]])",
        "tensor([[[1., 2., 3.],\n [4., 5., 6.]]], device='cuda:0', grad_fn=<AddBackward0>)",
        "[[np.float64(1.0), np.float64(2.0), np.float64(3.0)], [4, 5, 6]]",
        "[array([1, 2, 3]), array([4, 5, 6], dtype=int32)]",
        "[[1，2，3]，[4，5，6]]",
        "pts = [  # (x, y, z)\n [1, 2, 3],  # leg\n # back\n [4, 5, 6],\n]",
        "torch.Size([1, 2, 3]) tensor([[[1, 2, 3],\n [4, 5, 6]]])",
        "In [3]: pts[:2, :3]\nOut[3]: array([[1, 2, 3],\n [4, 5, 6]])",
        "（1，2，3）\n（4，5，6）",
        "P1: 1, 2, 3\nP2: 4, 5, 6",
        "A(1, 2, 3)\n<Vector (4, 5, 6)>",
    ] {
        assert_eq!(
            contents(text).map(|it| it.points),
            Ok(vec![[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]),
            "{text}"
        );
    }
    let abridged = contents("array([[1, 2, 3],\n ...,\n [4, 5, 6]], shape=(2000, 3))").unwrap();
    let table = format!(
        "x y z\n{}.. .. .. ..\n599 4 5 6\n\n[600 rows x 3 columns]",
        rows(5, |i| format!("{i} 1 2 3"))
    );
    let from_pandas = contents(table).unwrap();
    assert!(from_pandas.points[5] == [4.0, 5.0, 6.0] && says(&from_pandas, "rows are missing"));
    assert!(abridged.points.len() == 2 && says(&abridged, "rows are missing"));
    assert!(says(&contents("[[[1 2 3]]\n\n [[4 5 6]]]").unwrap(), "2 printed arrays"));
    assert_eq!(contents("[[1 2 3 4]\n [5 6 7 8]\n [9 8 7 6]]").unwrap().points[3], [4.0, 8.0, 6.0]);
    assert_refused("[[1, 2, 3], [4, 5", "ends early");
}

#[wasm_bindgen_test(unsupported = test)]
fn prose_is_no_cloud() {
    for text in [course!("prose.txt"), b"3 4", b"see pages 3 4", b"Week 3\n2026 12 25\nBring a pen"]
    {
        assert_refused(text, "not a point cloud");
    }
    assert_refused("newmtl wood\nKa 1 1 1\nKd 0.5 0.4 0.3\nKs 0 0 0", "MTL");
}

#[wasm_bindgen_test(unsupported = test)]
fn text_and_arrays_agree_on_a_last_column() {
    type Tail = fn(f64) -> Vec<f64>;
    let tails: [(Tail, usize); 7] = [
        (|i| vec![i % 3.0], 3),
        (|i| vec![9.0, 8.0, 7.0, i % 13.0], 13),
        (|_| vec![1.0], 0),
        (|i| vec![-900.0, 90.0, 95.0, 100.0 + i % 25.0], 0),
        (|i| vec![i % 60.0], 0),
        (|i| vec![255.0, 0.0, i % 2.0 * 255.0], 0),
        (|i| vec![if i < 450.0 { i % 2.0 } else { 0.5 }], 0),
    ];
    for (tail, expected) in tails {
        let row = |i: usize| [vec![0.5, i as f64, 0.25], tail(i as f64)].concat();
        let text = rows(500, |i| row(i).iter().map(|x| format!("{x:.2} ")).collect());
        let array = npy(
            "'<f4'",
            "False",
            &format!("(500, {})", row(0).len()),
            &floats((0..500).flat_map(row)),
        );
        assert_eq!(
            [text.into_bytes(), array].map(|it| parts(&contents(it).unwrap())),
            [expected; 2]
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_batch_has_each_cloud_and_a_point_map_is_one() {
    let all = |bytes: &[u8]| finish(read_batch(bytes, None, 100, &Pace::default())).unwrap();
    let batch = all(course!("labelled_batch.npz"));
    assert_eq!((batch[1].points[0], labels(&batch[1])), ([9.0, 10.0, 11.0], vec!["3", "4", "4"]));
    assert!(says(&all(course!("npy_hw3.npy"))[3], "a batch of 4 clouds of 5 points"));
    let numbers = floats((0..24).map(f64::from));
    assert_eq!(all(&npy("'<f4'", "False", "(2, 3, 4)", &numbers))[1].points[1], [13.0, 17.0, 21.0]);
    assert_eq!(all(&npy("'<f4'", "True", "(2, 4, 3)", &numbers))[1].points[1], [3.0, 11.0, 19.0]);
    let map = floats((0..600).flat_map(|i| [f64::from(i % 30), f64::from(i / 30), 1.0]));
    assert_eq!(all(&npy("'<f4'", "False", "(20, 30, 3)", &map))[0].points.len(), 600);
}

#[wasm_bindgen_test(unsupported = test)]
fn rare_damage_is_skipped_and_the_rest_refused() {
    let body = rows(300, |i| format!("{i}.5 1.25 2"));
    let ply = "ply\nformat ascii 1.0\nelement vertex 300\nproperty float x\nproperty float y\nproperty float z\nend_header\n";
    for whole in [
        body.clone(),
        body.replace(' ', ","),
        format!("OFF\n300 0 0\n{body}"),
        format!("{ply}{body}"),
        format!("FIELDS x y z\nPOINTS 300\nDATA ascii\n{body}"),
        rows(300, |i| format!("v {i}.5 1.25 2")),
    ] {
        for byte in [0, b'"', b'k', 0xFF] {
            let mut file = whole.clone().into_bytes();
            file[whole.find("170.5").unwrap() + 1] = byte;
            let read = contents(file).unwrap();
            assert!(read.points.len() == 299 && says(&read, "Damaged rows skipped: 1"), "{byte}");
        }
        assert!(contents(&whole[..whole.len() - 4]).is_err());
        assert!(contents(whole.replace("0.5", "0k5")).is_err());
    }
    let quoted = rows(600, |i| format!("{}{i}.5,1,2", if i % 400 == 50 { "\"" } else { "" }));
    assert_eq!(contents(quoted).unwrap().points.len(), 598);
    assert_refused(floats((0..1800).map(|i| 1.0 + f64::from(i % 7) / 9.0)), "unknown format");
    // One bad byte rules out UTF-8, unless a byte-order mark says so.
    let mut chinese = rows(300, |i| format!("{i}.5,1,2,椅腳")).into_bytes();
    chinese[16] = 0xFF;
    assert!(says(&contents(&chinese).unwrap(), "not UTF-8"));
    let marked = ["\u{FEFF}".as_bytes(), &chinese].concat();
    assert_eq!(labels(&contents(marked).unwrap()), ["椅腳"; 299]);
}

#[wasm_bindgen_test(unsupported = test)]
fn refusals_are_true_and_give_a_way_forward() {
    assert_refused(
        course!("modelnet_batch.h5"),
        "HDF5, which cannot be read here; in Python, run\nimport h5py",
    );
    assert_refused("LASF", "import laspy");
    assert_refused("{\"asset\": {\"version\": \"2.0\"}}", "import trimesh");
    assert_refused(course!("splat_compressed.ply"), "compressed Gaussian splats; export");
    assert_refused(format!("{}1 2\u{1}5 3\n", rows(9, |_| "1.5 2.5 3.5".into())), "“2\\u{1}5”");
    assert_eq!(contents(rows(300, |_| "0.123456789 ".repeat(6000))).unwrap().points.len(), 300);
    let mut holes = Contents::default();
    holes.skipped = 4 * contents::MAX_POINTS;
    holes.points = vec![[f64::NAN; 3]; holes.skipped];
    assert!(
        holes
            .add_point([f64::NAN; 3], None)
            .unwrap_err()
            .english()
            .contains("missing or non-finite")
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn strays_are_left_out_and_nothing_else_is() {
    let shown = |file: &[u8], count| {
        let sources =
            finish(Source::read(file, None, Message::default(), &Pace::default())).unwrap();
        sources[0].cloud(count, Up::Z)
    };
    let file = course!("one_stray_point.xyz");
    let cloud = shown(file, None);
    assert_eq!(cloud.len(), 600);
    assert!(cloud.notices[0].english().contains("left out: 1."));
    assert_eq!(shown(file, Some(601)).len(), 601);

    let chair = String::from_utf8_lossy(course!("shapenet_pair.pts"));
    let floaters = rows(15, |i| format!("{} {} 3", 9 * i + 12, 40 - 6 * i as i32));
    for strays in [floaters, "-9999 -9999 -9999\n".repeat(500), "-500000 -2700000 0\n".repeat(110)]
    {
        assert_eq!(
            shown(format!("{chair}{strays}").as_bytes(), None).points,
            shown(chair.as_bytes(), None).points
        );
    }
    assert_eq!(shown(format!("{chair}{}", "0 0 0\n".repeat(400)).as_bytes(), None).len(), 700);
    assert_eq!(shown(course!("kitti_sweep.bin"), None).len(), 476);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_whole_table_gets_no_notice_of_missing_rows() {
    let markdown = "| x | y | z |\n|---|:-:|---|\n| 1 | 2 | 3 |\n| 4 | 5 | 6 |\n";
    for text in [markdown, "   x  y  z\n0  1  2  3\n1  4  5  6\n\n[2 rows x 3 columns]"] {
        let table = contents(text).unwrap();
        assert_eq!(table.points, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
        assert!(!says(&table, "missing"), "{text}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_students_number_and_a_cluster_are_no_coordinates() {
    let grades =
        contents("學號,姓名,國文,英文,數學,班級\n1128,王,71,56,57,甲\n1186,李,52,70,66,乙\n")
            .unwrap();
    assert!(says(&grades, "國文, 英文, 數學") && labels(&grades) == ["甲", "乙"]);
    let clusters = contents("PC1,PC2,cluster\n1.5,2,0\n3,4.5,1\n").unwrap();
    assert_eq!(labels(&clusters), ["0", "1"]);
}
