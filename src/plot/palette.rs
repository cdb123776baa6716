//! Colours. The page's CSS supplies them, so that a host can change them.

use std::cell::OnceCell;

use super::scale::ColourTables;

#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    /// The colour that is `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: f64) -> Self {
        let mix = |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share + 0.5) as u8;
        let (a, b) = (self.0, other.0);
        Self([mix(a[0], b[0]), mix(a[1], b[1]), mix(a[2], b[2])])
    }

    /// WCAG's relative luminance plus 0.05, with a plain gamma. Contrast is the ratio of two.
    pub fn luminance(self) -> f64 {
        let [red, green, blue] = self.0.map(|it| (f64::from(it) / 255.0).powf(2.2));
        0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    pub fn css(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub fn rgba(self) -> [u8; 4] {
        [self.0[0], self.0[1], self.0[2], 255]
    }
}

/// What a vector is used as. Each role has a colour and a shape: an arrow or a ring for a query,
/// a dot for a key, and a square for a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Query,
    Key,
    Value,
}

#[derive(Default)]
pub struct Palette {
    pub background: Colour,
    pub text: Colour,
    /// The query, in every panel.
    pub accent: Colour,
    pub key: Colour,
    pub value: Colour,
    /// The middle of the ramp for weights above 0.
    pub weight: Colour,
    /// The middle of the ramp for weights below 0.
    pub negative: Colour,
    pub font: String,
    pub tables: OnceCell<ColourTables>,
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        let colours = |it: &Self| {
            [it.background, it.text, it.accent, it.key, it.value, it.weight, it.negative]
        };
        colours(self) == colours(other) && self.font == other.font
    }
}

impl Palette {
    /// The lookup tables for these colours, made on first use.
    pub fn tables(&self) -> &ColourTables {
        self.tables.get_or_init(|| ColourTables::new(self))
    }

    pub fn of(&self, role: Role) -> Colour {
        match role {
            Role::Query => self.accent,
            Role::Key => self.key,
            Role::Value => self.value,
        }
    }

    /// A grey from 0, the background, to 1, the text colour.
    pub fn grey(&self, strength: f64) -> Colour {
        self.tint(self.text, strength)
    }

    /// The background at a `strength` of 0, and `hue` at 1.
    pub fn tint(&self, hue: Colour, strength: f64) -> Colour {
        self.background.lerp(hue, strength)
    }

    pub fn muted(&self) -> Colour {
        self.grey(0.72)
    }

    /// The colour of a level from −1 to 1. Contrast with the background grows steadily with the
    /// level's size in either theme, so the ramp also reads in grey.
    pub fn ramp(&self, level: f64) -> Colour {
        const KNEE: f64 = 0.62;
        let hue = if level < 0.0 { self.negative } else { self.weight };
        match level.abs() {
            size @ ..KNEE => self.tint(self.weight, 0.07).lerp(hue, size / KNEE),
            size => hue.lerp(self.text, 0.72 * (size - KNEE) / (1.0 - KNEE)),
        }
    }

    /// The colours of leg, seat and back. They stay apart for colour-blind readers.
    pub fn class_colours(&self) -> [Colour; 3] {
        let is_dark = self.background.0[1] < self.text.0[1];
        if is_dark {
            [Colour([86, 170, 240]), Colour([240, 190, 60]), Colour([50, 200, 150])]
        } else {
            [Colour([0, 105, 180]), Colour([225, 150, 0]), Colour([0, 150, 110])]
        }
    }

    /// The colour of text on a cell at this level: whichever has more contrast.
    pub fn text_on(&self, level: f64) -> Colour {
        let [text, fill, background] =
            [self.text, self.ramp(level), self.background].map(Colour::luminance);
        // The fill is lighter than the geometric mean of the two exactly if the darker one wins.
        if (fill * fill > text * background) == (text < background) {
            self.text
        } else {
            self.background
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_number_stands_out_on_any_cell_in_both_themes() {
        let light = [[255; 3], [22, 32, 46], [43, 123, 192], [194, 47, 124]];
        let dark = [[21, 26, 34], [233, 238, 245], [76, 159, 232], [245, 130, 184]];
        for [background, text, weight, negative] in [light, dark].map(|it| it.map(Colour)) {
            let palette = Palette { background, text, weight, negative, ..Palette::default() };
            for level in (-100..=100).map(|it| f64::from(it) / 100.0) {
                let ratio = palette.text_on(level).luminance() / palette.ramp(level).luminance();
                assert!(ratio.max(1.0 / ratio) > 3.8, "{ratio} at {level}");
            }
        }
    }
}
