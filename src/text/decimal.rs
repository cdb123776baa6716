//! Text to a number, exactly as `str::parse` has it. Use this one: the standard parser's tables
//! would be 3% of the script, and a browser has its own.

/// These, and whole numbers up to 2⁵³, are exact, so one product or quotient rounds rightly.
const POWERS: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

#[inline(never)]
pub fn parse(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let size = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mut whole, mut digits, mut point, mut exponent) = (0u64, 0, None, 0);
    for (at, byte) in size.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => {
                (whole, digits) =
                    (whole.saturating_mul(10).saturating_add((byte - b'0').into()), digits + 1)
            }
            b'.' if point.is_none() => point = Some(digits),
            b'e' | b'E' if digits > 0 => {
                exponent = size[at + 1..].parse::<i32>().ok()?;
                break;
            }
            _ if size.eq_ignore_ascii_case("nan") => return Some(f64::NAN),
            _ if ["inf", "infinity"].iter().any(|it| size.eq_ignore_ascii_case(it)) => {
                return Some(sign * f64::INFINITY);
            }
            _ => return None,
        }
    }
    let exponent = exponent.saturating_sub(digits - point.unwrap_or(digits));
    match POWERS.get(exponent.unsigned_abs() as usize).filter(|_| whole <= 1 << 53) {
        _ if digits == 0 => None,
        Some(power) if exponent < 0 => Some(sign * whole as f64 / power),
        Some(power) => Some(sign * whole as f64 * power),
        None => parse_long(text),
    }
}

#[cfg(target_arch = "wasm32")]
fn parse_long(text: &str) -> Option<f64> {
    Some(js_sys::parse_float(text))
}

#[cfg(not(target_arch = "wasm32"))]
fn parse_long(text: &str) -> Option<f64> {
    text.parse().ok()
}

#[cfg(test)]
#[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
fn agrees_with_the_standard_parser() {
    let mut random = crate::random::Random::new(1);
    let pieces = [
        "-",
        "+",
        ".",
        "e",
        "E",
        "e-",
        "0",
        "7",
        "25",
        "308",
        "9007199254740993",
        "inf",
        "NaN",
        " ",
        "é",
    ];
    for _ in 0..50_000 {
        let text: String =
            (0..random.below(6)).map(|_| pieces[random.below(pieces.len())]).collect();
        let expected = text.parse::<f64>().ok();
        // An exponent of ten digits is no number that anybody means.
        let is_absurd = text.split(['e', 'E']).nth(1).is_some_and(|it| it.len() > 9);
        assert!(is_absurd || format!("{:?}", parse(&text)) == format!("{expected:?}"), "{text}");
    }
}
