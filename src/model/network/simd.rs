//! Element-wise formulas and sums in SIMD, eight numbers at a time, on slices of any length.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::attention::{Exp2, rounded_max};

/// `elementwise!(y, x => y + x)` sets `y[i] = y[i] + x[i]` for every i.
macro_rules! elementwise {
    ($y:ident $(, $x:ident)* => $formula:expr) => {{
        use fearless_simd::{Level, dispatch, f32x8, prelude::*};
        let $y = $y.as_chunks_mut::<8>();
        $(let $x = $x[..8 * $y.0.len() + $y.1.len()].as_chunks::<8>();)*
        dispatch!(Level::new(), simd => {
            let formula = |$y: &[f32; 8] $(, $x: &[f32; 8])*| {
                #[allow(unused_variables)]
                let $y = f32x8::load_array_ref(simd, $y);
                $(let $x = f32x8::load_array_ref(simd, $x);)*
                $formula.to_array()
            };
            for i in 0..$y.0.len() {
                $y.0[i] = formula(&$y.0[i] $(, &$x.0[i])*);
            }
            if !$y.1.is_empty() {
                use $crate::model::network::simd::padded;
                let last = formula(&padded($y.1, 0.0) $(, &padded($x.1, 0.0))*);
                $y.1.iter_mut().zip(last).for_each(|(y, result)| *y = result);
            }
        })
    }};
}

/// `sum!(x, y => x * y)` is `Σᵢ x[i] * y[i]`.
macro_rules! sum {
    ($y:ident $(, $x:ident)* => $formula:expr) => {{
        use fearless_simd::{Level, dispatch, f32x8, prelude::*};
        $(let $x = $x[..$y.len()].as_chunks::<8>();)*
        let $y = $y.as_chunks::<8>();
        dispatch!(Level::new(), simd => {
            let formula = |$y: &[f32; 8] $(, $x: &[f32; 8])*| {
                let $y = f32x8::load_array_ref(simd, $y);
                $(let $x = f32x8::load_array_ref(simd, $x);)*
                $formula
            };
            let mut sum = f32x8::splat(simd, 0.0);
            for i in 0..$y.0.len() {
                sum += formula(&$y.0[i] $(, &$x.0[i])*);
            }
            let (low, high) = sum.split();
            let [a, b, c, d] = (low + high).to_array();
            let mut total = (a + b) + (c + d);
            if !$y.1.is_empty() {
                use $crate::model::network::simd::padded;
                let last = formula(&padded($y.1, 0.0) $(, &padded($x.1, 0.0))*).to_array();
                total += last[..$y.1.len()].iter().sum::<f32>();
            }
            total
        })
    }};
}

/// The few numbers after a slice's last whole eight, filled up to eight.
pub fn padded(tail: &[f32], filler: f32) -> [f32; 8] {
    std::array::from_fn(|i| tail.get(i).copied().unwrap_or(filler))
}

/// `x` where `gate` is above 0, and 0 elsewhere.
#[inline(always)]
pub fn where_positive<S: Simd>(gate: f32x8<S>, x: f32x8<S>) -> f32x8<S> {
    let zero = f32x8::splat(x.simd, 0.0);
    gate.simd_gt(zero).select(x, zero)
}

/// `softmax(scale · row)` in place, with the fused kernel's exp, which takes only finite numbers.
///
/// The fused kernel does not keep the weights that `backward` needs, and the readable `f64` softmax
/// would double the time of a training step.
pub fn softmax_in_place(row: &mut [f32], scale: f32) {
    let first = row[0];
    let ((eights, tail), scale) = (row.as_chunks_mut::<8>(), scale * std::f32::consts::LOG2_E);
    let last = padded(tail, first);
    dispatch!(Level::new(), simd => {
        let highest = rounded_max(f32x8::load_array_ref(simd, &last), eights).to_array();
        let highest = highest.into_iter().fold(highest[0], |a, b| if b > a { b } else { a });
        let exp2 = Exp2::with_shift(f32x8::splat(simd, (highest * scale).floor()));
        let exp = |eight: &[f32; 8]| exp2.eval::<true>(f32x8::load_array_ref(simd, eight) * scale).to_array();
        for eight in eights {
            *eight = exp(eight);
        }
        if !tail.is_empty() {
            tail.iter_mut().zip(exp(&last)).for_each(|(x, result)| *x = result);
        }
    });
    let inverse_sum = 1.0 / sum!(row => row);
    elementwise!(row => row * inverse_sum);
}
