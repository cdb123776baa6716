//! Places a label near the mark that it names, clear of the drawing's obstacles.

use super::drawing::{Align, Drawing, Rect, Xy, distance, lerp, step_towards};
use super::palette::{Colour, Palette};
use super::typography::text_width;

/// The directions to try: above first, then to the sides, then below.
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
/// How many distances are tried in each direction.
const RINGS: u8 = 6;
/// A label this close to another mark could be taken for that one's.
const MARGIN: f64 = 7.0;
/// How much worse it is to cover another label than the same area of any other obstacle.
const OVERPRINT_COST: f64 = 20.0;

impl Drawing {
    /// Keeps labels off a line.
    pub fn avoid_line(&mut self, from: Xy, to: Xy) {
        let steps = (distance(from, to) / 6.0).clamp(1.0, 200.0).ceil();
        for step in 0..=steps as u8 {
            self.obstacles.push(Rect::around(lerp(from, to, f64::from(step) / steps), 2.0));
        }
    }

    /// Returns the nearest free rectangle inside `within` that is at least `clearance` from `at`, or
    /// else the least crowded one. It becomes an obstacle for later labels.
    pub fn place_label_near(
        &mut self,
        at: Xy,
        clearance: f64,
        [width, height]: Xy,
        within: Rect,
    ) -> Rect {
        let centres = within.inset(height / 2.0, width / 2.0, height / 2.0, width / 2.0);
        let own = Rect::around(at, clearance + 3.0);
        let (mut best_cost, mut best) = (f64::MAX, Rect::default());
        let rings = (0..RINGS).map(f64::from);
        for (ring, [right, down]) in
            rings.flat_map(|ring| DIRECTIONS.map(|direction| (ring, direction)))
        {
            let slant = if right * down == 0.0 { 1.0 } else { 0.6 };
            let away = slant * (clearance + 1.0 + ring * (height / 2.0 + 1.0));
            let [x, y] = centres.clamp([
                at[0] + right * (away + width / 2.0),
                at[1] + down * (away + height / 2.0),
            ]);
            let place = Rect::new(x - width / 2.0, y - height / 2.0, width, height);
            let (distance_cost, surroundings) = (16.0 * ring, place.expand(MARGIN));
            if distance_cost >= best_cost {
                break;
            }
            let crowding = |it: &Rect| match it.overlap(&surroundings) {
                0.0 => 0.0,
                _ if own.contains(it.centre()) => it.overlap(&place),
                near => it.overlap(&place) + 0.1 * near,
            };
            let overprint: f64 = self.placed_labels.iter().map(|label| label.overlap(&place)).sum();
            let cost = self.obstacles.iter().map(crowding).sum::<f64>()
                + OVERPRINT_COST * overprint
                + distance_cost;
            if cost < best_cost {
                (best_cost, best) = (cost, place);
            }
        }
        self.reserve(best)
    }

    fn reserve(&mut self, label: Rect) -> Rect {
        self.obstacles.push(label);
        self.placed_labels.push(label);
        label
    }

    /// Like `place_label_near`, but straight above `at` if there is room, since a label to one side
    /// would seem to be a neighbour's.
    pub fn place_label_above(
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
        match places.find(|place| self.obstacles.iter().all(|it| it.overlap(place) == 0.0)) {
            Some(place) => self.reserve(place),
            None => self.place_label_near(at, clearance, [width, height], within),
        }
    }

    /// Writes an outlined label beside the mark at `at`, covering nothing if that can be done.
    pub fn annotate(
        &mut self,
        (at, radius): (Xy, f64),
        text: &str,
        within: Rect,
        colour: Colour,
        palette: &Palette,
    ) {
        let place = self.place_label_near(at, radius, [text_width(text, 15.5), 16.0], within);
        self.leader_line(place, (at, radius), palette);
        self.outlined_label(place.centre(), text, Align::Centre, colour, palette.background);
    }

    /// Joins a mark to its label, if the label had to move far away.
    pub fn leader_line(&mut self, label: Rect, (at, radius): (Xy, f64), palette: &Palette) {
        let end = label.clamp(at);
        if distance(at, end) > radius + 13.0 {
            self.line(vec![step_towards(at, end, radius), end], 0.8, palette.grey(0.45));
        }
    }
}
