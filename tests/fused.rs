//! The SIMD path against the readable one, and both against NumPy.

use point_attention::{Error, Matrix, Temperature, attention, fused_attention};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use wasm_bindgen_test::wasm_bindgen_test;

fn to_f64(m: &Matrix<f32>) -> Matrix {
    Matrix::new(m.as_slice().iter().map(|&x| x.into()).collect(), m.cols()).unwrap()
}

fn to_f32(m: &Matrix) -> Matrix<f32> {
    Matrix::new(m.as_slice().iter().map(|&x| x as f32).collect(), m.cols()).unwrap()
}

fn max_abs_diff(a: &Matrix, b: &Matrix) -> f64 {
    assert_eq!((a.rows(), a.cols()), (b.rows(), b.cols()));
    assert!(a.as_slice().iter().all(|x| x.is_finite()));
    a.as_slice().iter().zip(b.as_slice()).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max)
}

fn error_of_fused([q, k, v]: &[Matrix<f32>; 3], t: f64) -> f64 {
    let t = Temperature::new(t).unwrap();
    let exact = attention(&to_f64(q), &to_f64(k), &to_f64(v), t).unwrap();
    max_abs_diff(&to_f64(&fused_attention(q, k, v, t).unwrap()), &exact.output)
}

/// Sizes on both sides of the lane (8), tile (4) and block (256) widths.
fn inputs(entry: BoxedStrategy<f32>) -> impl Strategy<Value = [Matrix<f32>; 3]> {
    let keys = prop_oneof![1..10usize, 254..260usize, 511..515usize];
    let width = || prop_oneof![1..10usize, 15..18usize];
    (0..18usize, keys, width(), width()).prop_flat_map(move |(queries, keys, dk, dv)| {
        [(queries, dk), (keys, dk), (keys, dv)].map(|(rows, cols)| {
            prop::collection::vec(entry.clone(), rows * cols)
                .prop_map(move |data| Matrix::new(data, cols).unwrap())
        })
    })
}

fn check<S: Strategy>(cases: u32, strategy: S, holds: impl Fn(S::Value)) {
    let config = Config { cases, max_shrink_iters: 0, ..Config::default() };
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let run = TestRunner::new_with_rng(config, rng).run(&strategy, |value| {
        holds(value);
        Ok(())
    });
    assert!(run.is_ok());
}

#[wasm_bindgen_test(unsupported = test)]
fn agrees_with_the_readable_path() {
    check(150, inputs((-2f32..2.0).boxed()), |input| {
        let cases = [(0.0, 1e-6), (1e-6, 1e-6), (0.05, 1e-4), (1.0, 1e-5), (f64::INFINITY, 1e-5)];
        for (t, tolerance) in cases {
            let error = error_of_fused(&input, t);
            assert!(error <= tolerance, "off by {error} at T = {t}");
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn keeps_its_error_bound_with_few_keys_too() {
    // exp2's error averages out over many keys, so two or three are the hardest case.
    let normal =
        (1e-7f32..1.0, 0f32..6.2).prop_map(|(u, angle)| (-2.0 * u.ln()).sqrt() * angle.cos());
    let matrix = |rows: usize| {
        prop::collection::vec(normal.clone(), rows * 64).prop_map(|it| Matrix::new(it, 64).unwrap())
    };
    for keys in [2, 3] {
        check(20, [matrix(200), matrix(keys), matrix(keys)], |input| {
            assert!(error_of_fused(&input, 1.0) <= 1e-5)
        });
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn agrees_where_scores_tie() {
    check(60, inputs((-1i8..=1).prop_map(f32::from).boxed()), |input| {
        assert!(error_of_fused(&input, 0.0) < 1e-6);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn extreme_sizes_give_the_right_result_or_name_the_overflow() {
    let size = || prop::sample::select(vec![0.0, 1e-40, 1e-20, 1e-11, 1.0, 1e11, 1e20, 3e38f32]);
    let t = prop::sample::select(vec![0.0, 1e-300, 1e-30, 1.0, 1e30, f64::INFINITY]);
    let all = (inputs((-1f32..1.0).boxed()), [size(), size(), size()], t);
    check(200, all, |(input, sizes, t)| {
        let scaled = [0, 1, 2].map(|m| {
            let data = input[m].as_slice().iter().map(|x| x * sizes[m]).collect();
            Matrix::new(data, input[m].cols()).unwrap()
        });
        match fused_attention(&scaled[0], &scaled[1], &scaled[2], Temperature::new(t).unwrap()) {
            Ok(_) => assert!(error_of_fused(&scaled, t) <= 1e-3 * f64::from(sizes[2])),
            Err(error) => {
                assert_eq!(error, Error::Overflow("scores"));
                assert!(f64::from(sizes[0]) * f64::from(sizes[1]) > 1e37);
            }
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn refuses_what_is_not_finite() {
    for (at, matrix) in ["Q", "K", "V"].into_iter().enumerate() {
        for bad in [f32::NAN, f32::NEG_INFINITY] {
            let [q, k, v] = [0, 1, 2]
                .map(|m| Matrix::from_rows(&[[1.0], [if m == at { bad } else { 1.0 }]]).unwrap());
            let result = fused_attention(&q, &k, &v, Temperature::ONE);
            assert_eq!(result, Err(Error::NotFinite { matrix, row: 1, col: 0 }));
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn both_paths_match_numpy() {
    let cases: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("fixtures/numpy_cases.json")).unwrap();
    assert_eq!(cases.len(), 20);
    for case in cases {
        let [q, k, v, a, y] = ["q", "k", "v", "a", "y"].map(|name| {
            let rows: Vec<Vec<f64>> = serde_json::from_value(case[name].clone()).unwrap();
            Matrix::new(rows.concat(), rows[0].len()).unwrap()
        });
        let t = Temperature::new(case["temperature"].as_str().unwrap().parse().unwrap()).unwrap();
        let readable = attention(&q, &k, &v, t).unwrap();
        assert!(max_abs_diff(&readable.weights, &a) < 1e-13);
        assert!(max_abs_diff(&readable.output, &y) < 1e-13);
        let fused = fused_attention(&to_f32(&q), &to_f32(&k), &to_f32(&v), t).unwrap();
        assert!(max_abs_diff(&to_f64(&fused), &y) < 1e-5);
    }
}
