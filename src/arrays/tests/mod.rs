use super::*;
use crate::attention::variants::distance;
use crate::pace::finish;
use crate::packed::npy;
use crate::packed::npz::{self, Npz};
use crate::packed::scalar::Scalar;
use crate::random::Random;
use crate::scene::exercise;
use crate::scene::tests::{changes, scene_of_file};

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/fixtures/arrays/",
            $name,
            ".npz"
        ))
    };
}

/// One of the files that PyTorch has given answers for.
macro_rules! pytorch {
    ($name:literal) => {
        (
            $name,
            &include_bytes!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/tests/fixtures/arrays/pytorch/",
                $name
            ))[..],
        )
    };
}
pub(crate) use pytorch;

mod properties;
mod reading;
mod weights;

const SMALL: [&str; 10] = [
    r#"{"weights": [[NaN, NaN], [0.1, 0.2]], "v": [[1], [2]], "points": [[0, 0], [1, 1]]}"#,
    r#"{"q": [[1, 0], [2, 0]], "k": [[1, 0], [2, 1]], "v": [[1, 2], [3, 4]], "scale": -2,
        "bias": [0.5, 0], "is_causal": true, "key_padding_mask": [true, false]}"#,
    r#"{"weights": [[[3, 0], [0, 1]], [[0, 0], [2, 2]]], "axes": "batch key query",
        "names": [["a", "b"], ["c", "d"]], "attention_mask": [[1, 1], [1, 0]]}"#,
    r#"{"q": [[1]], "k": [[1]]}"#,
    r#"{"weights": [[[1, 0], [0.5, 0.5]], [[2, 2], [0, 1]]], "names": ["\n", "\ud83d\ude00"]}"#,
    r#"{"q": [[1e15, -1e15]], "k": [[1e15, 0], [0, 1e-300]], "v": [[1e15, 0, 1], [-1e15, 0, 1]]}"#,
    r#"{"q": [[1], [2]], "k": [[1], [2]], "v": [[5], [5]], "mask": [[true, false], [1, 1]],
        "points": [[0, 0], [1, 1]], "labels": ["a", 2], "notes": {"x": ["}"]}}"#,
    r#"{"q": [[1]], "k": [[1], [2]], "v": [[1, 2], [3, 4]], "query_names": ["?"],
        "points": [[0, 0, 0], [1, 1, 1]], "query_points": [[9, 9, 9]]}"#,
    r#"{"weights": [[[2, 1, 0], [0, 1, 0], [1, 1, 1]], [[1, 0, 0], [0, 0, 0], [0, 0, 1]]],
        "grid": [1, 2], "image": [[[255, 0, 0], [0, 9, 99]]], "title": "<b>"}"#,
    r#"{"q": [[[1], [2]], [[3], [-4]]], "k": [[100], [-50]], "k_scale": [[0.01], [0.04]],
        "names": ["[CLS]", " a"], "head_numbers": [3, 7], "layer_numbers": [5]}"#,
];

/// One file of each sort that is accepted.
pub fn samples() -> Vec<Vec<u8>> {
    let long = |n: usize| {
        let rows: Vec<[f64; 2]> = (0..n).map(|i| [(i as f64).sin(), (i % 7) as f64]).collect();
        let names: Vec<String> = (0..n).map(|i| "word".repeat(i % 9)).collect();
        serde_json::json!({ "q": rows, "k": rows, "v": rows, "names": names }).to_string().into()
    };
    let archives = [&fixture!("stored")[..], fixture!("other_types"), fixture!("distilgpt2")];
    let small = archives.into_iter().chain(SMALL.map(str::as_bytes)).map(Vec::from);
    small.chain([40, 300].map(long)).collect()
}

fn arrays(file: impl AsRef<[u8]>) -> Result<Arrays, String> {
    let read = finish(read(file.as_ref(), &Pace::default()));
    read.map(Option::unwrap).map_err(|cause| cause.english().to_owned())
}

fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = arrays(file).err().unwrap_or_else(|| panic!("read, despite: {cause}"));
    assert!(error.contains(cause), "{error}");
}

/// An array of numbers in an archive, as one row of a matrix for each of its last rows.
fn member(archive: &[u8], name: &str) -> Matrix {
    let (mut archive, pace) = (Npz::open(archive).unwrap(), Pace::default());
    let index = archive.names().iter().position(|it| it == name).unwrap();
    let file = finish(archive.read(index, &pace)).unwrap();
    let (array, mut numbers) = (finish(Array::from_npy(Key::V, file, &pace)).unwrap(), Vec::new());
    array.read(0, 1, array.len(), &mut numbers);
    Matrix::new(numbers, *array.shape.last().unwrap()).unwrap()
}

/// An NPZ of arrays with these headers and data.
fn archive(members: &[(&str, Scalar, &[usize], &[u8])]) -> Vec<u8> {
    let parts = members.iter().map(|&(name, scalar, shape, data)| {
        (name, (npy::header(scalar, shape, false), data.into()))
    });
    npz::write(&Vec::from_iter(parts)).unwrap()
}

fn floats(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().flat_map(|x| x.to_le_bytes()).collect()
}

fn weights_of(file: impl AsRef<[u8]>, settings: &str) -> Vec<f64> {
    scene_of_file(file.as_ref(), settings).query.row.weights.clone()
}

fn notices(file: impl AsRef<[u8]>) -> String {
    Message::sentences(arrays(file).unwrap().notices).english().into()
}
