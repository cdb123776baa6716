//! Where a file was read rightly and still makes a poor picture: why, and one click that mends it.

use super::{Scene, spread};
use crate::attention::variants::effective_count;
use crate::attention::{Temperature, softmax};
use crate::cloud::{FEW, Source, Strays, Up};
use crate::model::rules::Rule;
use crate::model::{Query, Weighting};
use crate::settings::{Choice, Control, SceneName};
use crate::text::{Message, files, number};

/// Rows are nearly uniform if, on average, they spread over this share of the keys.
const UNIFORM: f64 = 0.75;
/// A row that spreads over less shows something.
const TELLING: f64 = 0.25;
const COOLER: [f64; 8] = [0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001];
/// A scaled cloud that is lower than this is flat.
const FLAT: f64 = 0.15;

pub struct Advice {
    pub reason: Message,
    /// The button's label, its setting and its value.
    pub remedy: (Message, &'static str, String),
}

fn spoken(up: Up) -> String {
    up.word().replace('-', "−")
}

impl Scene {
    /// The file's clouds, if they are on show.
    pub fn batch(&self) -> &[Source] {
        self.source
            .as_ref()
            .filter(|_| self.settings.scene == SceneName::File)
            .map_or(&[], |it| it.clouds())
    }

    pub(super) fn stood_up(&self) -> Option<Message> {
        let up = self.batch().first()?.usual_up.filter(|&it| it == self.settings.up)?;
        Some(files::stood_up(spoken(up)))
    }

    /// Only where readers may open files. Elsewhere the picture is as its author wanted it.
    pub fn advice(&self) -> Vec<Advice> {
        if self.batch().is_empty() || self.len() <= FEW || !self.controls().contains(&Control::File)
        {
            return Vec::new();
        }
        [self.on_strays(), self.on_standing(), self.on_uniform_rows()]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Half of the cloud's extent on each axis, as a sample has it.
    fn reach(&self) -> [f64; 3] {
        let (points, sample) = (&self.subject.keys.points, spread(self.len(), 512));
        [0, 1, 2].map(|axis| sample.iter().map(|&i| points[i][axis].abs()).fold(0.0, f64::max))
    }

    fn on_strays(&self) -> Option<Advice> {
        let Strays::Counted(_) = self.keys.strays? else { return None };
        let total = self.batch().get(self.settings.item.0 as usize - 1)?.total?;
        Some(Advice {
            reason: files::strays_may_return(total),
            remedy: (files::show_all(), "points", total.to_string()),
        })
    }

    fn on_standing(&self) -> Option<Advice> {
        let [x, y, z] = self.reach();
        let is_tallest_along_y = y > 1.2 * x.max(z) && z > FLAT;
        let up = self.batch()[0]
            .usual_up
            .or(is_tallest_along_y.then_some(Up::Y))
            .filter(|_| self.settings.up == Up::Z)?;
        Some(Advice {
            reason: files::may_lie_down(spoken(up)),
            remedy: (files::stand_up(), "up", up.word().into()),
        })
    }

    fn on_uniform_rows(&self) -> Option<Advice> {
        let cool = self
            .telling
            .get_or_init(|| self.telling_temperature())
            .filter(|_| self.settings.temperature.get() > COOLER[0])?;
        let is_flat = self.settings.rule == Rule::Height && self.reach()[2] < FLAT;
        let (reason, text) =
            (if is_flat { files::flat_and_even() } else { files::even() }, number::exact(cool));
        Some(Advice { reason, remedy: (files::cool_to(text.clone()), "temperature", text) })
    }

    /// If the rows are nearly uniform at T = 1, a temperature at which they are not.
    fn telling_temperature(&self) -> Option<f64> {
        self.head.derivation.as_ref().filter(|_| self.head.weighting == Weighting::Softmax)?;
        let keys = spread(self.len(), 512);
        let sampled = |slot| {
            let scores = self.head.scores(&Query::Row(slot)).ok()?;
            Some(keys.iter().map(|&key| scores[key]).collect::<Vec<f64>>())
        };
        let rows: Vec<_> = spread(self.len(), 6).into_iter().filter_map(sampled).collect();
        let share = |t: f64| {
            let t = Temperature::new(t).unwrap_or(Temperature::ONE);
            rows.iter().map(|row| effective_count(&softmax(row, t))).sum::<f64>()
                / (rows.len() * keys.len()) as f64
        };
        COOLER.into_iter().filter(|_| share(1.0) > UNIFORM).find(|&t| share(t) < TELLING)
    }
}
