//! The tuned layers against the readable ones, on random numbers of odd sizes.

use wasm_bindgen_test::wasm_bindgen_test;

use super::attention::AttentionLayer;
use super::mixer::Pool;
use super::readable::{self, Rows, add, linear, linear_backward};
use super::*;
use crate::attention::Temperature;

/// Runs `check` with counts of points on both sides of a vector's, a tile's and a block's size.
fn for_odd_sizes(check: impl Fn(usize, &mut Random)) {
    for (seed, points) in [1, 2, 3, 5, 7, 8, 9, 13, 31, 127, 129, 261].into_iter().enumerate() {
        check(points, &mut Random::new(seed as u64));
    }
}

fn rows(matrix: &Matrix<f32>) -> Rows {
    matrix.iter_rows().map(|row| row.iter().copied().map(f64::from).collect()).collect()
}

fn fill(matrix: &mut Matrix<f32>, size: f64, random: &mut Random) -> Rows {
    matrix.as_mut_slice().fill_with(|| (size * random.normal()) as f32);
    rows(matrix)
}

fn random_tensor(points: usize, width: usize, random: &mut Random) -> (Tensor, Rows) {
    let mut tensor = Tensor::new(points, width);
    let value = fill(&mut tensor.value, 1.0, random);
    (tensor, value)
}

#[track_caller]
fn assert_close(tuned: &Matrix<f32>, plain: &Rows) {
    assert_eq!((tuned.rows(), tuned.cols()), (plain.len(), plain[0].len()));
    let size = plain.iter().flatten().fold(1.0, |size, x| x.abs().max(size));
    for (&a, b) in tuned.as_slice().iter().zip(plain.iter().flatten()) {
        assert!((f64::from(a) - b).abs() < 1e-4 * size, "{a} and {b}, with {} rows", plain.len());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn linear_layers_agree() {
    for_odd_sizes(|points, random| {
        for inputs in [1, 3, 1 + random.below(40), 131] {
            let mut layer = Linear::new(inputs, 1 + random.below(20));
            let ((mut tensor, x), w) =
                (random_tensor(points, inputs, random), fill(&mut layer.w.value, 1.0, random));
            layer.forward(&tensor);
            assert_close(&layer.y.value, &linear(&x, &w));
            let [d_x, d_w] = linear_backward(&x, &w, &fill(&mut layer.y.gradient, 1.0, random));
            layer.backward(&mut tensor);
            assert_close(&tensor.gradient, &d_x);
            assert_close(&layer.w.gradient, &d_w);
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn mlps_agree() {
    for_odd_sizes(|points, random| {
        let (mut mlp, (mut tensor, x)) = (Mlp::new(), random_tensor(points, WIDTH, random));
        let values =
            mlp.parameters([""; 3]).into_iter().map(|(_, it)| fill(&mut it.value, 0.3, random));
        let [w1, b, w2]: [Rows; 3] = Vec::from_iter(values).try_into().unwrap();
        mlp.forward(&tensor);
        let hidden = readable::relu(&linear(&x, &w1), &b[0]);
        assert_close(&mlp.out.y.value, &linear(&hidden, &w2));

        let [d_hidden, d_w2] =
            linear_backward(&hidden, &w2, &fill(&mut mlp.out.y.gradient, 1.0, random));
        let (d_z, d_b) = readable::relu_backward(&hidden, &d_hidden);
        let [d_x, d_w1] = linear_backward(&x, &w1, &d_z);
        mlp.backward(&mut tensor);
        assert_close(&tensor.gradient, &d_x);
        for ((_, tuned), plain) in mlp.parameters([""; 3]).iter().zip([d_w1, vec![d_b], d_w2]) {
            assert_close(&tuned.gradient, &plain);
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn norms_and_pools_agree() {
    for_odd_sizes(|points, random| {
        let (mut norm, (mut tensor, x)) = (LayerNorm::new(), random_tensor(points, WIDTH, random));
        norm.forward(&tensor);
        assert_close(&norm.y.value, &readable::layer_norm(&x));
        let mut d_x = readable::layer_norm_backward(&x, &fill(&mut norm.y.gradient, 1.0, random));
        norm.backward(&mut tensor);
        assert_close(&tensor.gradient, &d_x);
        for is_max in [false, true] {
            let mut pool = Pool::new(is_max);
            pool.forward(&tensor);
            assert_close(&pool.y.value, &readable::pool(&x, is_max));
            let d_y = fill(&mut pool.y.gradient, 1.0, random);
            // Gradients add up, as they must where a tensor is used twice.
            d_x = add(&d_x, &readable::pool_backward(&x, &d_y, is_max));
            pool.backward(&mut tensor);
            assert_close(&tensor.gradient, &d_x);
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn attention_agrees_with_and_without_a_bias_that_masks() {
    for_odd_sizes(|n, random| {
        for has_bias in [false, true] {
            let (m, mut layer) = (1 + random.below(12), AttentionLayer::new());
            let [(mut queries, xq), (mut keys, xk)] =
                [m, n].map(|it| random_tensor(it, WIDTH, random));
            let values = layer
                .parameters([""; 4])
                .into_iter()
                .map(|(_, it)| fill(&mut it.value, 0.3, random));
            let [wq, wk, wv, wo]: [Rows; 4] = Vec::from_iter(values).try_into().unwrap();
            let mut bias = Matrix::zeros(m, n).unwrap();
            for i in (0..m).filter(|_| has_bias) {
                let masked = |it: f64| if it < -0.5 { f32::NEG_INFINITY } else { it as f32 };
                bias.row_mut(i).fill_with(|| masked(random.normal()));
                bias.row_mut(i)[random.below(n)] = 0.0;
            }
            let (q, k, v) = (linear(&xq, &wq), linear(&xk, &wk), linear(&xk, &wv));
            let a = readable::attention_weights(&q, &k, &rows(&bias));
            let context = linear(&a, &v);
            for mode in [Mode::Eval(Temperature::ONE), Mode::Train] {
                layer.forward(&queries, &keys, has_bias.then_some(&bias), mode);
                assert_close(&layer.out.y.value, &linear(&context, &wo));
            }

            let [d_context, d_wo] =
                linear_backward(&context, &wo, &fill(&mut layer.out.y.gradient, 1.0, random));
            let [d_a, d_v] = linear_backward(&a, &v, &d_context);
            let [d_q, d_k] = readable::attention_weights_backward(&q, &k, &a, &d_a);
            let [d_xq, d_wq] = linear_backward(&xq, &wq, &d_q);
            let ([by_k, d_wk], [by_v, d_wv]) =
                (linear_backward(&xk, &wk, &d_k), linear_backward(&xk, &wv, &d_v));
            layer.backward(Some(&mut queries), &mut keys);
            assert_close(&queries.gradient, &d_xq);
            assert_close(&keys.gradient, &add(&by_k, &by_v));
            for ((_, tuned), plain) in
                layer.parameters([""; 4]).iter().zip([d_wq, d_wk, d_wv, d_wo])
            {
                assert_close(&tuned.gradient, &plain);
            }
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn classifiers_agree_for_any_number_of_classes() {
    for_odd_sizes(|points, random| {
        let classes = 1 + random.below(19);
        let (mut layer, (mut tensor, x)) =
            (Classifier::new(classes), random_tensor(points, WIDTH, random));
        let (w, b) = (
            fill(&mut layer.linear.w.value, 0.5, random),
            fill(&mut layer.bias.value, 1.0, random),
        );
        let targets = Vec::from_iter((0..points).map(|_| random.below(classes)));
        let logits = add(&linear(&x, &w), &vec![b[0].clone(); points]);
        layer.forward(&tensor);
        assert!((layer.loss(&targets) - readable::cross_entropy(&logits, &targets)).abs() < 1e-4);
        let d_logits = readable::cross_entropy_backward(&logits, &targets);
        layer.backward(&mut tensor, &targets, 1.0);
        assert_close(&tensor.gradient, &linear_backward(&x, &w, &d_logits)[0]);
        assert_close(&layer.bias.gradient, &linear(&vec![vec![1.0; points]], &d_logits));
    });
}
