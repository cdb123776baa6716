//! Finds room for a label near what it names.

use super::drawing::{Align, Drawing, Rect, Xy, text_width};
use super::palette::{Colour, Palette};

/// Above first, then to the sides, then below.
const DIRECTIONS: [Xy; 8] = [
    [0.0, -1.0],
    [1.0, -1.0],
    [-1.0, -1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [1.0, 1.0],
    [-1.0, 1.0],
];
const RINGS: usize = 6;
/// A label this close to another mark could be taken for that one's.
const MARGIN: f64 = 7.0;

impl Drawing {
    /// Keeps labels off a line.
    pub fn take_line(&mut self, from: Xy, to: Xy) {
        let steps = ((to[0] - from[0]).hypot(to[1] - from[1]) / 6.0).clamp(1.0, 200.0).ceil();
        let at = |step: u8| [0, 1].map(|k| from[k] + (to[k] - from[k]) * f64::from(step) / steps);
        self.taken.extend((0..=steps as u8).map(|step| Rect::around(at(step), 2.0)));
    }

    /// The nearest free place inside `within`, at least `clearance` from `at`, or else the least
    /// crowded one. It is then taken.
    pub fn room_near(&mut self, at: Xy, clearance: f64, [width, height]: Xy, within: Rect) -> Rect {
        let centres = within.inset(height / 2.0, width / 2.0, height / 2.0, width / 2.0);
        let own = Rect::around(at, clearance + 3.0);
        let mut best = (f64::MAX, Rect::default());
        for index in 0..RINGS * DIRECTIONS.len() {
            let (ring, [right, down]) =
                ((index / DIRECTIONS.len()) as f64, DIRECTIONS[index % DIRECTIONS.len()]);
            let slant = if right * down == 0.0 { 1.0 } else { 0.6 };
            let away = slant * (clearance + 1.0 + ring * (height / 2.0 + 1.0));
            let [x, y] = centres.clamp([
                at[0] + right * (away + width / 2.0),
                at[1] + down * (away + height / 2.0),
            ]);
            let place = Rect::new(x - width / 2.0, y - height / 2.0, width, height);
            let (distance, surroundings) = (16.0 * ring, place.grown(MARGIN));
            if distance >= best.0 {
                break;
            }
            let crowding = |it: &Rect| match it.overlap(&surroundings) {
                0.0 => 0.0,
                _ if own.contains(it.centre()) => it.overlap(&place),
                near => it.overlap(&place) + 0.1 * near,
            };
            let cost = self.taken.iter().map(crowding).sum::<f64>() + distance;
            if cost < best.0 {
                best = (cost, place);
            }
        }
        self.taken.push(best.1);
        best.1
    }

    /// Straight above `at` if there is room, since a label to one side would seem a neighbour's.
    pub fn room_above(
        &mut self,
        at: Xy,
        clearance: f64,
        [width, height]: Xy,
        within: Rect,
    ) -> Rect {
        let x = (at[0] - width / 2.0).min(within.right() - width).max(within.x);
        let lowest = (at[1] - clearance).min(within.bottom()) - height;
        let mut places = (0..)
            .map(|step| Rect::new(x, lowest - 3.0 * f64::from(step), width, height))
            .take_while(|it| it.y >= within.y);
        match places.find(|place| self.taken.iter().all(|it| it.overlap(place) == 0.0)) {
            Some(place) => {
                self.taken.push(place);
                place
            }
            None => self.room_near(at, clearance, [width, height], within),
        }
    }

    /// A callout that covers nothing, if that can be done.
    pub fn name_mark(
        &mut self,
        (at, radius): (Xy, f64),
        text: &str,
        within: Rect,
        colour: Colour,
        palette: &Palette,
    ) {
        let place = self.room_near(at, radius, [text_width(text, 15.5), 16.0], within);
        self.lead_to(place, (at, radius), palette);
        self.callout(place.centre(), text, Align::Centre, colour, palette.background);
    }

    /// A hairline to a label that had to move away from its mark.
    pub fn lead_to(&mut self, label: Rect, (at, radius): (Xy, f64), palette: &Palette) {
        let end = label.clamp(at);
        let length = (end[0] - at[0]).hypot(end[1] - at[1]);
        if length > radius + 13.0 {
            let start = [0, 1].map(|k| at[k] + (end[k] - at[k]) * radius / length);
            self.line(vec![start, end], 0.8, palette.grey(0.45));
        }
    }
}
