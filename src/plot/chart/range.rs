//! A linear range for a chart's axis, with a label for each tick.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

/// plotters' `f64` range, made safe for a user's numbers: a value outside the range is drawn at its
/// end, and no range can make the tick search hang or panic.
#[derive(Clone)]
pub struct Linear {
    range: Range<f64>,
    pub ticks: Vec<(f64, String)>,
}

impl Linear {
    /// A range without ticks. It may run backwards.
    pub fn new(start: f64, end: f64) -> Self {
        Self { range: start..end, ticks: Vec::new() }
    }

    pub fn with_ticks(self, ticks: impl IntoIterator<Item = (f64, String)>) -> Self {
        Self { ticks: ticks.into_iter().collect(), ..self }
    }

    /// With up to `max_count` ticks at round numbers, which plotters chooses.
    pub fn with_round_ticks(self, max_count: usize, format: impl Fn(f64) -> String) -> Self {
        let Range { start, end } = self.range;
        let span = end - start;
        if !(span.is_normal() && span > 1e-6 * start.abs().max(end.abs())) {
            return self;
        }
        // The search compares with absolute tolerances, so it runs on a span between 1 and 10.
        // The slack keeps a tick that lies exactly on an end.
        let unit = 10f64.powf(span.log10().floor());
        let scaled = RangedCoordf64::from(start / unit - 1e-6..end / unit + 1e-6);
        let ticks = scaled.key_points(max_count).into_iter().map(|tick| {
            // It adds its steps up, and so may miss 0 by a rounding error.
            let tick = (tick * 1e6).round() / 1e6 * unit;
            (tick, format(tick))
        });
        self.with_ticks(ticks)
    }
}

impl Ranged for Linear {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limits: (i32, i32)) -> i32 {
        let Range { start, end } = self.range;
        let inside = value.max(start.min(end)).min(start.max(end));
        RangedCoordf64::from(start..end).map(&inside, limits)
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() {
            return Vec::new();
        }
        self.ticks.iter().map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Linear {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(tick, _)| tick == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}
