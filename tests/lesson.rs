//! The lesson as a specification of the kernel.

use point_attention::{Attention, Error, Matrix, Temperature, attention, attention_row, project};
use wasm_bindgen_test::wasm_bindgen_test;

const H: [[f64; 3]; 3] = [[1.0, 0.0, 10.0], [-1.0, std::f64::consts::LN_2, 20.0], [0.0, 0.0, 40.0]];

fn worked_example(h: &[[f64; 3]], t: f64) -> Attention {
    let h = Matrix::from_rows(h).unwrap();
    let [q, k, v] = [0, 1, 2].map(|column| {
        let pick = (0..3).map(|row| f64::from(row == column)).collect();
        project(&h, &Matrix::new(pick, 1).unwrap()).unwrap()
    });
    attention(&q, &k, &v, Temperature::new(t).unwrap()).unwrap()
}

fn assert_close(got: &[f64], want: &[f64], tolerance: f64) {
    assert_eq!(got.len(), want.len());
    assert!(got.iter().zip(want).all(|(a, b)| (a - b).abs() <= tolerance), "{got:?} ≠ {want:?}");
}

fn column(numbers: &[f64]) -> Matrix {
    Matrix::new(numbers.to_vec(), 1).unwrap()
}

#[wasm_bindgen_test(unsupported = test)]
fn each_query_gets_its_own_output() {
    let result = worked_example(&H, 1.0);
    assert_close(result.weights.row(0), &[0.25, 0.5, 0.25], 1e-15);
    assert_close(result.output.as_slice(), &[22.5, 24.0, 70.0 / 3.0], 1e-12);
}

#[wasm_bindgen_test(unsupported = test)]
fn temperature_runs_from_the_best_key_to_the_mean() {
    let read = [0.0, 0.5, 1.0, 2.0, f64::INFINITY].map(|t| worked_example(&H, t).output.row(0)[0]);
    assert_close(&read, &[20.0, 21.667, 22.5, 22.929, 23.333], 5e-4);
}

#[wasm_bindgen_test(unsupported = test)]
fn rows_sum_to_one_at_every_temperature() {
    for t in [0.0, -0.0, 5e-324, 1e-300, 0.3, 1.0, 1e300, f64::INFINITY] {
        for row in worked_example(&H, t).weights.iter_rows() {
            assert!(row.iter().all(|&w| w >= 0.0));
            assert_close(&[row.iter().sum()], &[1.0], 1e-15);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn weights_and_outputs_are_permutation_equivariant() {
    for t in [0.0, 0.5, 1.0, f64::INFINITY] {
        let before = worked_example(&H, t);
        for pi in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let after = worked_example(&pi.map(|i| H[i]), t);
            for i in 0..3 {
                let moved = pi.map(|j| before.weights.row(pi[i])[j]);
                assert_close(after.weights.row(i), &moved, 1e-15);
                assert_close(after.output.row(i), before.output.row(pi[i]), 1e-13);
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn zero_temperature_splits_ties_even_through_rounding() {
    assert_eq!(worked_example(&H, 0.0).weights.row(1), [0.5, 0.0, 0.5]);
    let k = Matrix::from_rows(&[[0.1, 0.2, 0.3], [0.3, 0.2, 0.1]]).unwrap();
    let row = attention_row(&[1.0; 3], &k, &column(&[0.0, 1.0]), Temperature::ZERO).unwrap();
    assert_eq!(row.weights, [0.5, 0.5]);
}

#[wasm_bindgen_test(unsupported = test)]
fn weights_are_not_symmetric() {
    let a = worked_example(&H, 1.0).weights;
    assert_close(&[a.row(0)[1], a.row(1)[0]], &[0.5, 0.4], 1e-15);
}

#[wasm_bindgen_test(unsupported = test)]
fn scores_are_divided_by_the_root_of_dk() {
    let k = Matrix::from_rows(&[[1.0; 4]]).unwrap();
    let row = attention_row(&[3.0; 4], &k, &column(&[0.0]), Temperature::ONE).unwrap();
    assert_eq!(row.scores, [6.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn bad_input_names_its_cause() {
    let fails = |q: &[f64], k: &[f64], v: &[f64]| {
        attention_row(q, &column(k), &column(v), Temperature::ONE).unwrap_err().to_string()
    };
    assert!(fails(&[1.0], &[], &[]).contains("no keys"));
    assert!(fails(&[1.0, 2.0], &[1.0], &[1.0]).contains("columns of Q and K"));
    assert!(fails(&[1.0], &[1.0], &[1.0, 2.0]).contains("rows of K and V"));
    assert!(fails(&[f64::NAN], &[1.0], &[1.0]).starts_with("Q must be finite"));
    assert!(fails(&[1.0], &[1.0, f64::INFINITY], &[1.0, 1.0]).contains("row 1"));
    assert!(fails(&[1e200], &[1e200], &[1.0]).contains("scores overflow"));
    assert_eq!(Temperature::new(-1.0), Err(Error::Temperature));
    assert_eq!(Temperature::new(f64::NAN), Err(Error::Temperature));
    assert_eq!(Matrix::new(vec![0.0; 5], 2), Err(Error::Shape { len: 5, cols: 2 }));
    assert_eq!(project(&column(&[1e200]), &column(&[1e200])), Err(Error::Overflow("projections")));
}
