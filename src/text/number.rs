//! How numbers are printed.

/// With `places` decimals, a true minus sign, and never "−0.00".
pub fn fixed(x: f64, places: usize) -> String {
    if x.abs() >= 1e7 {
        return scientific(x);
    }
    let places = if x.abs() >= 1e5 { 0 } else { places };
    let digits = format!("{:.places$}", x.abs());
    let shows_as_zero = digits.bytes().all(|b| b == b'0' || b == b'.');
    if x < 0.0 && !shows_as_zero { format!("−{digits}") } else { digits }
}

/// At most `places` decimals: 22.5, not 22.500.
pub fn short(x: f64, places: usize) -> String {
    let text = fixed(x, places);
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').into()
    } else {
        text
    }
}

/// Like `short`, but a small number keeps its digits instead of becoming 0.
pub fn significant(x: f64) -> String {
    match x.abs() {
        1000.0.. => short(x, 1),
        // Beside a weight of 0.0001, a plain 1 would not add up.
        0.9995..1.0 => short(x, 6),
        0.0 | 0.01.. => short(x, 3),
        0.001.. => short(x, 4),
        0.0001.. => short(x, 5),
        _ => scientific(x),
    }
}

/// Below this, a sum of ordinary numbers is 0 but for rounding.
const NOISE: f64 = 1e-13;

/// A computed number, which is 0 only if it is no more than rounding leaves.
pub fn amount(x: f64) -> String {
    significant(if x.abs() > NOISE { x } else { 0.0 })
}

/// For a field: as it was typed, if it could have been.
pub fn editable(x: f64) -> String {
    let digits =
        exact(x).trim_start_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let sign = if x < 0.0 { "−" } else { "" };
    let logarithm =
        || (2..=100).find(|&n| f64::from(n).ln() == x.abs()).map(|n| format!("{sign}ln {n}"));
    let fraction = || {
        let above = |below: f64| (x.abs() * below).round();
        let below = (3..=100).map(f64::from).find(|&it| above(it) / it == x.abs())?;
        Some(format!("{sign}{}/{below}", above(below)))
    };
    let as_typed = (digits <= 14).then(|| exact(x).replace('-', "−"));
    as_typed.or_else(logarithm).or_else(fraction).unwrap_or_else(|| significant(x))
}

/// For a column of weights, whose decimals should line up.
pub fn weight(x: f64) -> String {
    if x.abs() >= 0.01 { fixed(x, 3) } else { significant(x) }
}

pub fn scientific(x: f64) -> String {
    let text = if x.is_infinite() {
        format!("{}∞", if x < 0.0 { "-" } else { "" })
    } else {
        format!("{x:.1e}")
    };
    text.replace('-', "−")
}

/// The shortest text that reads back as the same number.
pub fn exact(x: f64) -> String {
    if x == 0.0 || (1e-6..1e15).contains(&x.abs()) {
        format!("{}", x + 0.0)
    } else {
        format!("{x:e}")
    }
}

pub fn percent(share: f64) -> String {
    fixed(share * 100.0, 0) + "%"
}

/// Never 100% while anything is wrong.
pub fn accuracy(share: f64) -> String {
    percent(if share < 1.0 { share.min(0.99) } else { share })
}

pub fn vector(numbers: &[f64]) -> String {
    match numbers {
        [only] => amount(*only),
        _ if numbers.iter().all(|x| x.abs() < 0.005) && numbers.iter().any(|x| x.abs() > NOISE) => {
            format!("({})", numbers.iter().map(|&x| amount(x)).collect::<Vec<_>>().join(", "))
        }
        _ => format!("({})", numbers.iter().map(|&x| fixed(x, 2)).collect::<Vec<_>>().join(", ")),
    }
}

/// A vector of any length and scale, short enough for a table.
pub fn abridged(numbers: &[f64]) -> String {
    abridged_beside(numbers, numbers)
}

/// In the same notation as `other`.
pub fn abridged_beside(numbers: &[f64], other: &[f64]) -> String {
    let largest = other.iter().fold(0.0, |largest, x| x.abs().max(largest));
    let each =
        |x: &f64| if (1e-30..0.02).contains(&largest) { scientific(*x) } else { fixed(*x, 2) };
    match numbers {
        [only] => significant(*only),
        [first, second, _, _, ..] => format!("({}, {}, …)", each(first), each(second)),
        _ => format!("({})", numbers.iter().map(each).collect::<Vec<_>>().join(", ")),
    }
}

pub fn count(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", count(n / 1000), n % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn prints_as_a_textbook_would() {
        assert_eq!([fixed(-0.001, 2), fixed(-0.5, 2)], ["0.00", "−0.50"]);
        assert_eq!([short(22.5, 3), short(20.0, 3), short(1e20, 3)], ["22.5", "20", "1.0e20"]);
        assert_eq!([significant(2e-5), significant(f64::NEG_INFINITY)], ["2.0e−5", "−∞"]);
        assert_eq!([significant(0.999864), significant(1.0 - 1e-15)], ["0.999864", "1"]);
        assert_eq!([count(2_000_000), exact(-0.0), exact(1e-300)], ["2,000,000", "0", "1e-300"]);
    }
}
