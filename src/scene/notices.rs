//! What a figure says above its panels: notices about the data, and advice where a file was read
//! rightly and still makes a poor picture.

use super::{AttentionMap, Scene, Sequence, evenly_spaced};
use crate::attention::variants::perplexity;
use crate::attention::{Temperature, softmax};
use crate::cloud::{FEW, Strays, Up};
use crate::model::rules::Rule;
use crate::model::{Query, Weighting};
use crate::settings::{Change, Choice, Control, Panel, SceneName, Setting};
use crate::text::{Message, arrays, files, learning, number, panels};

/// Rows are nearly uniform if, on average, they spread over this share of the keys.
const UNIFORM_SPREAD: f64 = 0.75;
/// Rows that spread over less are sharp enough to show something.
const SHARP_SPREAD: f64 = 0.25;
const LOWER_TEMPERATURES: [f64; 8] = [0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0003, 0.0001];
/// A scaled cloud that is lower than this is flat.
const FLAT: f64 = 0.15;
/// How many hidden tokens a notice names.
const NAMED_HIDDEN: usize = 3;

pub fn notices(scene: &Scene) -> Vec<Message> {
    let (settings, dataset) = (&scene.settings, &scene.dataset);
    // The plane's axes say what the travel group's notice does.
    let is_explained =
        settings.scene == SceneName::Travel && scene.panels().contains(&Panel::Plane);
    let mut notices = if is_explained { Vec::new() } else { dataset.notices.clone() };
    if scene.batch().first().is_some_and(|cloud| cloud.usual_up == Some(settings.up)) {
        notices.push(files::stood_up(axis_name(settings.up)));
    }
    // Name the settings that alter the user's own attention. Their controls may be out of sight, and
    // are never in an exported picture.
    let altering = [Setting::Score, Setting::Weighting, Setting::Extra]
        .into_iter()
        .filter(|&it| scene.has_own_arrays() && !settings.is_default(it))
        .map(|it| Message::from(format!("{}={}", it.as_str(), settings.text(it))));
    let altering = Message::list(altering);
    notices.extend((!altering.is_empty()).then(|| arrays::altered(&altering)));
    if !scene.keys.filler.is_empty() {
        notices.push(panels::padding_left_out(scene.keys.filler.len()));
    }
    if scene.keys.hides_tokens() {
        let weight = number::weight(scene.query.hidden_weight());
        notices.push(panels::hidden(&hidden_names(&scene.keys), &scene.query.describe(), weight));
    }
    if !scene.queries.hidden.is_empty() && !dataset.is_self_attention() {
        notices.push(panels::hidden_queries(&hidden_names(&scene.queries)));
    }
    if settings.model.is_some() && dataset.model.is_none() {
        notices.push(learning::not_used());
    } else if !scene.batch().is_empty() && !scene.models.in_use().is_empty() {
        notices.push(learning::not_trained_on());
    } else if dataset.model.is_some()
        && scene.keys.classes.is_empty()
        && scene.keys.words.is_empty()
    {
        notices.push(learning::never_seen());
    }
    for learner in scene.models.in_use().iter().filter(|learner| learner.has_diverged) {
        notices.push(learning::diverged(learner.recipe.id().as_str(), learner.steps() as usize));
    }
    notices
}

fn hidden_names(side: &Sequence) -> Message {
    let names = side.hidden.iter().take(NAMED_HIDDEN).map(|&point| side.tag(point));
    let rest = side.hidden.len().saturating_sub(NAMED_HIDDEN);
    Message::list(names.chain((rest > 0).then(|| panels::others(rest))))
}

/// Why the picture is poor, and a button that mends it.
pub struct Advice {
    pub reason: Message,
    pub button: Message,
    pub remedy: Change,
}

/// Advice is given only where readers may open files. Elsewhere the picture is as its author wanted.
pub fn advice(scene: &Scene) -> Vec<Advice> {
    if scene.batch().is_empty() || scene.len() <= FEW || !scene.controls().contains(&Control::File)
    {
        return Vec::new();
    }
    [show_strays(scene), stand_up(scene), sharpen(scene)].into_iter().flatten().collect()
}

fn show_strays(scene: &Scene) -> Option<Advice> {
    let Strays::Counted(_) = scene.keys.strays? else { return None };
    let total = scene.batch().get(scene.settings.item as usize - 1)?.total?;
    Some(Advice {
        reason: files::strays_may_return(total),
        button: files::show_all(),
        remedy: Change::Points(Some(total as u32)),
    })
}

fn stand_up(scene: &Scene) -> Option<Advice> {
    if scene.settings.up != Up::Z {
        return None;
    }
    let [x, y, z] = half_extents(scene);
    let is_tallest_along_y = y > 1.2 * x.max(z) && z > FLAT;
    let up = scene.batch()[0].usual_up.or(is_tallest_along_y.then_some(Up::Y))?;
    Some(Advice {
        reason: files::may_lie_down(axis_name(up)),
        button: files::stand_up(),
        remedy: Change::Up(up),
    })
}

fn sharpen(scene: &Scene) -> Option<Advice> {
    if scene.settings.temperature.get() <= LOWER_TEMPERATURES[0] {
        return None;
    }
    let attention = &scene.attention;
    let t = (*attention.sharp_temperature.get_or_init(|| sharp_temperature(attention)))?;
    let is_flat = scene.settings.rule == Rule::Height && half_extents(scene)[2] < FLAT;
    Some(Advice {
        reason: if is_flat { files::flat_and_even() } else { files::even() },
        button: files::cool_to(number::exact(t.get())),
        remedy: Change::Temperature(t),
    })
}

/// If the rows are nearly uniform at T = 1, a temperature at which they are not.
fn sharp_temperature(AttentionMap { head, keys, .. }: &AttentionMap) -> Option<Temperature> {
    if head.derivation.is_none() || head.weighting != Weighting::Softmax {
        return None;
    }
    let sample = evenly_spaced(keys.len(), 512);
    let sampled_row = |slot| {
        let scores = head.scores(&Query::Row(slot)).ok()?;
        Some(sample.iter().map(|&key| scores[key]).collect::<Vec<f64>>())
    };
    let rows: Vec<_> = evenly_spaced(keys.len(), 6).into_iter().filter_map(sampled_row).collect();
    let spread = |t: Temperature| {
        let counts = rows.iter().map(|row| perplexity(&softmax(row, t)));
        counts.sum::<f64>() / (rows.len() * sample.len()) as f64
    };
    if spread(Temperature::ONE) <= UNIFORM_SPREAD {
        return None;
    }
    LOWER_TEMPERATURES.into_iter().flat_map(Temperature::new).find(|&t| spread(t) < SHARP_SPREAD)
}

/// How far a sample of the cloud reaches from the centre, along each axis.
fn half_extents(scene: &Scene) -> [f64; 3] {
    let (points, sample) = (&scene.dataset.keys.points, evenly_spaced(scene.len(), 512));
    [0, 1, 2].map(|axis| sample.iter().map(|&i| points[i][axis].abs()).fold(0.0, f64::max))
}

fn axis_name(up: Up) -> String {
    up.as_str().replace('-', "−")
}
