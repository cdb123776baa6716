//! Seeded shapes, axes and masks, against attention written out index by index.

use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::attention::variants::distance;
use crate::random::{Random, mix, permutation};
use crate::scene::tests::scene_of_file;

/// An index, or a size, along batch, layer, head, row and column.
type Index = [usize; 5];

/// Nested lists with these axes, in this order.
fn nested(axes: &[usize], sizes: Index, at: Index, entry: &dyn Fn(Index) -> Value) -> Value {
    let Some((&axis, inner)) = axes.split_first() else { return entry(at) };
    let item = |index| {
        let mut at = at;
        at[axis] = index;
        nested(inner, sizes, at, entry)
    };
    (0..sizes[axis]).map(item).collect()
}

/// From 0 to 1, and different for each array and entry.
fn noise(seed: u64, at: Index) -> f64 {
    Random::new(at.iter().fold(seed, |hash, &index| mix(hash ^ index as u64) + 1)).uniform()
}

/// What an array of these sizes holds for an index, by broadcasting.
fn broadcast(sizes: Index, at: Index) -> Index {
    std::array::from_fn(|axis| if sizes[axis] == 1 { 0 } else { at[axis] })
}

#[wasm_bindgen_test(unsupported = test)]
fn any_shapes_axes_and_masks_agree_with_a_plain_reference() {
    for seed in 0..400 {
        let mut random = Random::new(seed);
        let mut coin = || random.below(2) == 1;
        let [is_given, is_additive, has_bias, has_scale, has_padding, is_causal] =
            [(); 6].map(|_| coin());
        let has_axis = [coin(), coin(), coin(), true, true];
        let is_shared = [coin(), coin(), coin(), coin(), false];
        let mut size = |axis: usize, most| if has_axis[axis] { 1 + random.below(most) } else { 1 };
        let (items, layers, key_heads, group) = (size(0, 3), size(1, 2), size(2, 2), size(2, 3));
        let (m, n, d) = (size(3, 4), size(3, 5), size(4, 3));
        let sized = |heads, rows, columns| [items, layers, heads, rows, columns];
        let scores_sizes = sized(key_heads * group, m, n);
        let mask_sizes: Index =
            std::array::from_fn(|it| if is_shared[it] { 1 } else { scores_sizes[it] });

        let axes: Vec<usize> =
            permutation(5, seed as u32).into_iter().filter(|&it| has_axis[it]).collect();
        let score_axes: Vec<usize> =
            axes.iter().copied().filter(|&it| it < 3).chain([3, 4]).collect();
        // V keeps its tokens before its components beside weights.
        let mut matrix_axes = [3, 4].into_iter();
        let in_order =
            |&axis: &usize| if axis < 3 || !is_given { axis } else { matrix_axes.next().unwrap() };
        let value_axes: Vec<usize> = axes.iter().map(in_order).collect();
        let words = [
            "batch",
            "layer",
            "head",
            if is_given { "query" } else { "token" },
            if is_given { "key" } else { "dim" },
        ];

        let number = |array: u64, at| 4.0 * noise(8 * seed + array, at) - 2.0;
        let [q, k, v, bias] = [0, 1, 2, 3].map(|array| move |at| number(array, at));
        let given = |at| noise(8 * seed + 4, at);
        // The first key is never hidden, so that no mask is all false or looks inverted.
        let is_allowed = |at: Index| at[4] == 0 || noise(8 * seed + 5, at) > 0.3;
        let is_padding = |at: Index| at[4] != 0 && noise(8 * seed + 6, at) > 0.7;
        let array = |axes: &[usize], sizes, entry: &dyn Fn(Index) -> Value| {
            nested(axes, sizes, [0; 5], entry)
        };
        let mask_entry = |at| match is_additive {
            true => json!(if is_allowed(at) { 0.0 } else { -1e9 }),
            false => json!(is_allowed(at)),
        };
        let mut file = json!({
            "axes": Vec::from_iter(axes.iter().map(|&axis| words[axis])).join(" "),
            "v": array(&value_axes, sized(key_heads, n, 2), &|at| v(at).into()),
            "mask": array(&score_axes, mask_sizes, &mask_entry),
            "key_padding_mask": has_padding.then(|| array(&[0, 4], scores_sizes, &|at| is_padding(at).into())),
        });
        if is_given {
            file["weights"] = array(&axes, scores_sizes, &|at| given(at).into());
        } else {
            file["q"] = array(&axes, sized(key_heads * group, m, d), &|at| q(at).into());
            file["k"] = array(&axes, sized(key_heads, n, d), &|at| k(at).into());
            file["bias"] =
                json!(has_bias.then(|| array(&score_axes, mask_sizes, &|at| bias(at).into())));
            file["scale"] = json!(has_scale.then_some(0.7));
        }

        let [item, layer, head, query, _] = scores_sizes.map(|size| random.below(size));
        let (t, key_head) = ([0.5, 1.0, 3.0][random.below(3)], head / group);
        let (mut total, mut numerators) = (0.0, Vec::new());
        for key in 0..n {
            let at = [item, layer, head, query, key];
            let is_open = is_allowed(broadcast(mask_sizes, at))
                && !(has_padding && is_padding([item, 0, 0, 0, key]));
            let term = |c| q([item, layer, head, query, c]) * k([item, layer, key_head, key, c]);
            let mut score = (0..d).map(term).sum::<f64>()
                * if has_scale { 0.7 } else { 1.0 / (d as f64).sqrt() };
            score += if has_bias { bias(broadcast(mask_sizes, at)) } else { 0.0 };
            let score = if is_given { given(at).ln() } else { score };
            total += if is_open { given(at) } else { 0.0 };
            let is_future = is_causal && key + m > query + n;
            numerators.push(if is_open && !is_future { (score / t).exp() } else { 0.0 });
        }
        let share = if is_given { total } else { 1.0 } / numerators.iter().sum::<f64>().max(1e-300);
        let weights: Vec<f64> = numerators.iter().map(|it| it * share).collect();
        let output = [0, 1]
            .map(|c| (0..n).map(|key| weights[key] * v([item, layer, key_head, key, c])).sum());

        let [item, layer, head, query] = [item, layer, head, query].map(|index| index + 1);
        let extra = if is_causal { "causal" } else { "none" };
        let settings = format!(
            "item={item} layer={layer} head={head} query={query} temperature={t} extra={extra} shuffle={}",
            seed % 3
        );
        let scene = scene_of_file(file.to_string().as_bytes(), &settings);
        let got: Vec<f64> = (0..scene.len()).map(|key| scene.query.weight(key)).collect();
        assert!(
            got.len() == n && distance(&got, &weights) < 1e-9,
            "seed {seed}: {got:?}, not {weights:?}"
        );
        assert!(distance(&scene.query.row.output, &output) < 1e-9, "seed {seed}");
    }
}
