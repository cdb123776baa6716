//! Element-wise formulas and sums in SIMD. Every slice's length must be a multiple of eight.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::attention::{Exp2, rounded_max};

/// `elementwise!(y, x => y + x)` sets `y[i] = y[i] + x[i]` for every i.
macro_rules! elementwise {
    ($y:ident $(, $x:ident)* => $formula:expr) => {{
        use fearless_simd::{Level, dispatch, f32x8, prelude::*};
        debug_assert!($y.len().is_multiple_of(8));
        let $y = $y.as_chunks_mut::<8>().0;
        $(let $x = &$x.as_chunks::<8>().0[..$y.len()];)*
        dispatch!(Level::new(), simd => {
            for i in 0..$y.len() {
                let result = {
                    #[allow(unused_variables)]
                    let $y = f32x8::load_array_ref(simd, &$y[i]);
                    $(let $x = f32x8::load_array_ref(simd, &$x[i]);)*
                    $formula
                };
                $y[i] = result.to_array();
            }
        })
    }};
}

/// `sum!(x, y => x * y)` is `Σᵢ x[i] * y[i]`.
macro_rules! sum {
    ($y:ident $(, $x:ident)* => $formula:expr) => {{
        use fearless_simd::{Level, dispatch, f32x8, prelude::*};
        debug_assert!($y.len().is_multiple_of(8));
        let $y = $y.as_chunks::<8>().0;
        $(let $x = &$x.as_chunks::<8>().0[..$y.len()];)*
        let [a, b, c, d] = dispatch!(Level::new(), simd => {
            let mut sum = f32x8::splat(simd, 0.0);
            for i in 0..$y.len() {
                let $y = f32x8::load_array_ref(simd, &$y[i]);
                $(let $x = f32x8::load_array_ref(simd, &$x[i]);)*
                sum += $formula;
            }
            let (low, high) = sum.split();
            (low + high).to_array()
        });
        (a + b) + (c + d)
    }};
}

/// `x` where `gate` is above 0, and 0 elsewhere.
#[inline(always)]
pub fn where_positive<S: Simd>(gate: f32x8<S>, x: f32x8<S>) -> f32x8<S> {
    let zero = f32x8::splat(x.simd, 0.0);
    gate.simd_gt(zero).select(x, zero)
}

/// `softmax(scale · row)` in place, with the fused kernel's exp.
///
/// The fused kernel does not keep the weights that `backward` needs, and the readable `f64` softmax
/// would double the time of a training step.
pub fn softmax_in_place(row: &mut [f32], scale: f32) {
    let (eights, scale) = (row.as_chunks_mut::<8>().0, scale * std::f32::consts::LOG2_E);
    dispatch!(Level::new(), simd => {
        let highest = rounded_max(f32x8::load_array_ref(simd, &eights[0]), eights).to_array();
        let highest = highest.into_iter().fold(highest[0], |a, b| if b > a { b } else { a });
        let exp2 = Exp2::with_shift(f32x8::splat(simd, (highest * scale).floor()));
        for eight in eights {
            *eight = exp2.eval::<true>(f32x8::load_array_ref(simd, eight) * scale).to_array();
        }
    });
    let inverse_sum = 1.0 / sum!(row => row);
    elementwise!(row => row * inverse_sum);
}
