//! A sentence with a model's role under each word, and the same words in another order below it.

use super::View;
use super::drawing::{Align, Drawing, Rect};
use super::learners::{model_names, progress};
use super::notes::Note;
use super::typography::text_width;
use crate::cloud::room::class_name;
use crate::model::grammar::text_of;
use crate::model::learner::{Learner, LearnerId};
use crate::model::task::Class;
use crate::scene::Scene;
use crate::scene::sentence::Answer;
use crate::text::{Message, number, order};

const WORD_SIZE: f64 = 14.5;
const ROLE_SIZE: f64 = 11.5;
const CHIP_HEIGHT: f64 = 24.0;
const LINE_HEIGHT: f64 = 43.0;
const GAP: f64 = 3.0;
/// Between the two readings.
const PARAGRAPH_GAP: f64 = 7.0;

pub struct SentenceLayout {
    chips: Vec<Chip>,
    pub height: f64,
}

struct Chip {
    point: usize,
    word: &'static str,
    role: Class,
    /// Under a noun, from this x on. It may reach under the next words.
    caption: Option<(String, f64)>,
    /// Its position, while the list is shuffled.
    position: Option<usize>,
    is_changed: bool,
    is_wrong: bool,
    area: Rect,
}

/// Until training starts, a sentence shows its right roles.
fn shows_task(scene: &Scene) -> bool {
    !scene.models.has_started() && scene.keys.truth().is_some() && scene.settings.shuffle == 0
}

fn probability(answer: &Answer) -> String {
    number::accuracy(answer.probabilities[answer.role.index()].into())
}

impl SentenceLayout {
    /// Laid out from the origin. No width depends on an answer, so the words hold still in training.
    pub fn new(view: &View, learner: &Learner, width: f64) -> Self {
        let (scene, readings) = (view.scene, view.scene.readings(learner));
        let (is_task, is_shuffled) = (shows_task(scene), scene.settings.shuffle != 0);
        let name = |role| class_name(role).get(view.language).to_owned();
        let widest = text_width(&format!("✗ {} 100%", name(Class::Receiver)), ROLE_SIZE);
        let (mut chips, mut y) = (Vec::new(), 0.0);
        for reading in &readings {
            let (mut x, mut captions_end) = (0.0, 0.0);
            for answer in reading {
                let word = scene.keys.words[answer.point];
                let room = text_width(word.text, WORD_SIZE) + if is_shuffled { 20.0 } else { 6.0 };
                // 貓追狗 would be too short for its two captions.
                let room = if word.is_noun() && word.is_chinese() { 0.75 * widest } else { room };
                let start = if word.is_noun() { f64::max(x, captions_end) } else { x };
                let fits =
                    start + room <= width && (!word.is_noun() || captions_end + widest <= width);
                (x, y, captions_end) = if fits || x == 0.0 {
                    (start, y, captions_end)
                } else {
                    (0.0, y + LINE_HEIGHT, 0.0)
                };
                let role = answer.truth.filter(|_| is_task).unwrap_or(answer.role);
                let is_wrong = answer.truth.is_some_and(|truth| truth != role);
                let caption = word.is_noun().then(|| {
                    let (cross, left) = (if is_wrong { "✗ " } else { "" }, x.min(width - widest));
                    let probability = if is_task { String::new() } else { probability(answer) };
                    captions_end = left + widest;
                    (format!("{cross}{} {probability}", name(role)), left)
                });
                chips.push(Chip {
                    point: answer.point,
                    word: word.text,
                    role,
                    caption,
                    position: is_shuffled.then_some(answer.position),
                    is_changed: is_shuffled && readings[0][answer.point].role != role,
                    is_wrong,
                    area: Rect::new(x, y, room, CHIP_HEIGHT),
                });
                x += room + GAP;
            }
            y += LINE_HEIGHT + PARAGRAPH_GAP;
        }
        Self { chips, height: y - PARAGRAPH_GAP }
    }

    /// Returns where each word of the sentence is, in both lines.
    pub fn draw(
        &self,
        view: &View,
        drawing: &mut Drawing,
        [left, top]: [f64; 2],
    ) -> Vec<(Rect, usize)> {
        let (palette, mut places) = (view.palette, Vec::new());
        for chip in &self.chips {
            let area = Rect { x: left + chip.area.x, y: top + chip.area.y, ..chip.area };
            let fill = match chip.role {
                Class::Other => palette.grey(0.08),
                role => palette.tint(palette.class_colours()[role.index()], 0.38),
            };
            let [x, y] = area.centre();
            drawing.fill_rect(area, fill);
            let inset = if chip.position.is_some() { 7.0 } else { 0.0 };
            drawing.sized_label([x - inset, y], chip.word, WORD_SIZE, Align::Centre, palette.text);
            if let Some(position) = chip.position {
                // Raised, since a subscript tells a repeated word from its twin.
                let at = [area.right() - 2.0, y - 5.0];
                drawing.sized_label(at, &position.to_string(), 9.5, Align::Right, palette.muted());
            }
            if chip.is_changed {
                let corner = [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]];
                drawing.polygon(corner.map(|[x, y]| [area.x + x, area.y + y]).into(), palette.text);
            }
            let colour = if chip.is_wrong { palette.negative } else { palette.text };
            match &chip.caption {
                Some((text, x)) => drawing.sized_label(
                    [left + x, area.bottom() + 9.0],
                    text,
                    ROLE_SIZE,
                    Align::Left,
                    colour,
                ),
                None if chip.is_wrong => drawing.stroke_rect(area.expand(-0.5), 1.5, colour),
                None => {}
            }
            places.push((area, chip.point));
        }
        places
    }
}

pub fn notes(&View { scene, .. }: &View, ids: &[LearnerId]) -> Vec<Note> {
    let nouns = scene.keys.words.iter().filter(|word| word.is_noun()).count();
    let key = match () {
        _ if shows_task(scene) => return vec![Note::Text(order::task_note())],
        _ if scene.settings.shuffle != 0 => order::shuffled_note(),
        _ if nouns == 2 => order::swapped_note(),
        _ => order::alone_note(),
    };
    vec![Note::Text(progress(scene, ids)), Note::Text(key)]
}

/// The sentence and its nouns' right roles, while the picture shows those.
pub fn spoken(&View { scene, .. }: &View) -> Option<Message> {
    let words = Some(&scene.keys.words).filter(|it| !it.is_empty() && shows_task(scene))?;
    let nouns = words.iter().zip(scene.keys.truth()?).filter(|(word, _)| word.is_noun());
    let roles = nouns.map(|(word, role)| order::right_role(word.text, &class_name(role)));
    Some(order::reading(text_of(words), &Message::list(roles)))
}

/// Each model's answers for the nouns, in both lines.
pub fn summary(&View { scene, .. }: &View, ids: &[LearnerId]) -> Message {
    if shows_task(scene) {
        return order::task_note();
    }
    let answer = |it: &Answer| {
        let word = scene.keys.words[it.point];
        word.is_noun().then(|| order::answer(word.text, &class_name(it.role), probability(it)))
    };
    let of_learner = |learner: &Learner| {
        let second = if scene.settings.shuffle == 0 { order::swapped() } else { order::shuffled() };
        let names = [model_names(learner.recipe.id()).name, second].into_iter();
        let line = |(name, it): (Message, Vec<Answer>)| {
            order::reading(&name, &Message::list(it.iter().filter_map(answer)))
        };
        Vec::from_iter(names.zip(scene.readings(learner)).map(line))
    };
    let readings = scene.models.learners_of(ids).into_iter().flat_map(of_learner);
    progress(scene, ids).followed_by(readings)
}
