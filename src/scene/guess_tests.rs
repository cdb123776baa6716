//! Each question of the lessons, put to its own figure. The option that the page calls right must be
//! the one that the kernel bears out, and no other.

use super::Scene;
use super::tests::{changes, scene, train};
use crate::attention::Temperature;
use crate::attention::variants::{distance, perplexity};
use crate::model::learner::LearnerId;
use crate::model::network::Model;
use crate::model::scaling;
use crate::settings::{Choice, Pooling};

const PAGES: [&str; 3] = [
    include_str!("../../index.html"),
    include_str!("../../www/page/learn.html"),
    include_str!("../../www/page/order.html"),
];
pub const POINTS_PER_CHAIR: usize = 72;

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn markup(id: &str) -> &'static str {
    let start = format!("<section id=\"{id}\"");
    between(PAGES.iter().find(|page| page.contains(&start)).unwrap(), &start, "</section>")
}

/// The first figure of a section.
pub fn section(id: &str) -> Scene {
    scene(&between(markup(id), "<point-attention", " data-").replace('"', ""))
}

/// After these changes, and any training that they ask for.
pub fn then(scene: &Scene, settings: &str) -> Scene {
    train(scene.with(&changes(settings)).unwrap())
}

fn close(a: &[f64], b: &[f64]) -> bool {
    distance(a, b) < 1e-9
}

/// Whether each option is true, in the page's order.
fn truth(id: &str) -> Vec<bool> {
    let start = &section(id);
    let after = |settings| then(start, settings);
    match id {
        "one-each" => {
            let hot = after("temperature=inf");
            let pooled = |pooling| hot.query.pooled(pooling, None).unwrap().output;
            let cold = after("temperature=0").query.row.output.clone();
            let options = [cold, pooled(Pooling::Max), pooled(Pooling::Mean)];
            options.map(|it| close(&it, &hot.query.row.output)).into()
        }
        "travel" => {
            let airport = after("query=airport");
            let [before, now] =
                [start, &airport].map(|it| it.attention.head.q_and_k().unwrap()[1].held());
            let weights_stay = close(&start.query.row.weights, &airport.query.row.weights);
            vec![weights_stay, before != now, !weights_stay && before == now]
        }
        "by-hand" => {
            let y = after("scores=0,ln2,5").query.row.output[0];
            vec![y == 40.0, (39.0..40.0).contains(&y), y > 40.0]
        }
        "steps" => {
            let doubled = after("wv=1,0,0;0,1,0;0,0,2;0,0,0;0,0,0;0,0,0;0,0,0");
            let [old, new] = [&start.query.row, &doubled.query.row];
            let [weights, output] = [old.weights != new.weights, old.output != new.output];
            vec![weights && output, !weights && output, !weights && !output]
        }
        "shuffle" => {
            let shuffled = after("shuffle=1");
            let is_same = close(&start.query.row.weights, &shuffled.query.row.weights);
            let follows = shuffled.query.shuffle_defect().is_rounding()[0];
            vec![is_same, follows && !is_same, !follows]
        }
        "design" => {
            let fails = ["score=distance", "weighting=softplus", "weighting=signed"].map(|it| {
                then(&after(it), "shuffle=1").query.shuffle_defect().is_rounding() != [true; 2]
            });
            [[true; 3], [false, false, true], [false; 3]].map(|it| it == fails).into()
        }
        "scaling" => {
            let [narrow, wide] =
                [1, 512].map(|dk| perplexity(&scaling::rows(dk, Temperature::ONE).unwrap()[0]));
            vec![wide > 10.0, (wide - narrow).abs() < 3.0, wide < 2.5]
        }
        "mutual" => {
            let level = after("score=distance");
            let [from_f, from_e] = [(5, 4), (4, 5)]
                .map(|(query, key)| level.query.row_of(Some(query)).unwrap().weights[key]);
            vec![(from_f - from_e).abs() < 1e-3, from_f > from_e + 0.03, from_e > from_f]
        }
        "cross" => {
            let stays = close(&start.query.row.output, &after("shuffle=1").query.row.output);
            vec![!stays, stays]
        }
        "heads" => {
            let agree = |query: usize| {
                let asked = then(start, &format!("query={}", query + 1));
                close(&asked.rule_rows()[1].output, &asked.rule_rows()[2].output)
            };
            let all = || 0..start.len();
            let is_central = |point: usize| start.keys.points[point][0].abs() < 1e-9;
            vec![all().all(agree), !all().any(agree), all().all(|it| agree(it) == is_central(it))]
        }
        "one-chair" => {
            let trained = after("trained=2000");
            let mut heights = Vec::new();
            for (room, seat) in (1..=12).flat_map(|room| [(room, 30), (room, 62), (room, 70)]) {
                let shown = then(&trained, &format!("room={room} seat={seat}"));
                let [alone, max] = [Model::Alone, Model::Max]
                    .map(|it| shown.models.prediction(LearnerId::Model(it)).unwrap());
                assert!(max.accuracy() > Some(0.99), "room {room}");
                let top = shown.keys.points.iter().map(|it| it[2]).fold(0.0, f64::max);
                let wrong = (0..shown.len()).filter(|&point| alone.is_wrong(point));
                heights.extend(wrong.map(|point| shown.keys.points[point][2].abs() / top));
            }
            let in_middle = !heights.is_empty() && heights.iter().all(|&it| it < 0.501);
            vec![heights.is_empty(), heights.iter().any(|&it| it > 0.8), in_middle]
        }
        "three-chairs" => {
            let raced = after("trained=2000");
            let last = raced
                .models
                .learners_of(LearnerId::ALL)
                .into_iter()
                .map(|it| it.curve.last().unwrap().1);
            let [alone, max, attention] = Vec::from_iter(last)[..] else { panic!() };
            vec![
                (attention - alone).abs() < 0.05,
                max >= attention,
                attention > max.max(alone) + 0.1,
            ]
        }
        "whom" => {
            let trained = after("trained=2000");
            // The mean weight that a query gives to the keys that `counts` accepts.
            let share = |counts: &dyn Fn(usize, usize) -> bool| {
                let of = |query| {
                    let weights = &trained.query.row_of(Some(query)).unwrap().weights;
                    (0..216).filter(|&key| counts(query, key)).map(|key| weights[key]).sum::<f64>()
                };
                (0..216).map(of).sum::<f64>() / 216.0
            };
            let (points, classes) = (&trained.keys.points, &trained.keys.classes);
            let same_chair = |a: usize, b: usize| a / POINTS_PER_CHAIR == b / POINTS_PER_CHAIR;
            let own = share(&same_chair);
            let own_seat = share(&|a, b| same_chair(a, b) && classes[b].label() == "seat");
            let own_part = share(&|a, b| same_chair(a, b) && classes[a] == classes[b]);
            let near = share(&|a, b| distance(&points[a], &points[b]) < 0.5);
            vec![own < 0.5, own_seat > own_part, own > 0.8 && near > 0.6 && own_part > own_seat]
        }
        "block" => {
            let (trained, slot) = (after("trained=2000"), start.query.index);
            let [plain, hot] = ["", "temperature=inf"].map(|settings| {
                let shown = then(&trained, settings);
                let it = shown.models.network().unwrap();
                let head = it.mix.head().unwrap();
                [
                    &it.h,
                    &it.embed.y,
                    &it.mix_norm.y,
                    &head.q.y,
                    &head.context,
                    &it.mix_residual.y,
                    &it.mlp.hidden,
                    &it.mlp_residual.y,
                    &it.last_norm.y,
                ]
                .map(|tensor| tensor.value.row(slot).to_vec())
            });
            let stay: Vec<usize> = (0..plain.len()).filter(|&it| plain[it] == hot[it]).collect();
            vec![stay.len() == plain.len(), stay == [0, 1, 2, 3], stay.is_empty()]
        }
        "cost" => {
            let trained = after("trained=2000");
            let asked = Vec::from_iter((1..=8).map(|it| then(&trained, &format!("query={it}"))));
            let favours =
                |chair| asked.iter().any(|it| it.query.top_keys(1)[0] / POINTS_PER_CHAIR == chair);
            let is_divided = (0..3).all(favours);
            let is_sample = asked.iter().any(|it| perplexity(&it.query.row.weights) < 5.0);
            vec![!is_divided, is_sample, is_divided && !is_sample]
        }
        "who" => {
            let longer = after("trained=6000");
            let mut late = longer.models.in_use()[0].curve.iter().filter(|(step, _)| *step >= 200);
            let is_chance = late.all(|(_, accuracy)| (accuracy - 0.5).abs() < 0.04);
            vec![!is_chance, !is_chance, is_chance]
        }
        "ways" => {
            let raced = after("trained=2000");
            let learners = raced.models.learners_of(LearnerId::ALL).into_iter();
            let good = Vec::from_iter(learners.skip(1).map(|it| it.curve.last().unwrap().1 > 0.9));
            [[true; 3], [false, false, true], [false, true, true]].map(|it| good == it).into()
        }
        "added" => {
            let trained = after("trained=2000");
            let english = then(&trained, "sentence=the,dog,is,chased,by,the,cat");
            let weights = [&trained, &english].map(|it| &it.query.row.weights);
            let on_noun = weights[0][2].max(weights[1][6]);
            let is_even = weights.iter().any(|row| perplexity(row) > 3.0);
            vec![on_noun > 0.1, is_even, weights[0][1] > 0.8 && weights[1][2] > 0.8]
        }
        "symmetry" => {
            let shuffled = after("trained=2000 shuffle=119");
            let follows = shuffled.models.unchanged_by_shuffle() == Some(shuffled.len())
                && shuffled.query.shuffle_defect().is_rounding() == [true; 2];
            vec![!follows, follows]
        }
        _ => panic!("nothing checks the question of {id}"),
    }
}

#[test]
fn every_right_answer_is_the_kernels() {
    let sections = PAGES.iter().flat_map(|page| page.split("<section id=\"").skip(1));
    let asking = sections.filter(|section| section.contains("data-guess"));
    let ids: Vec<&str> = asking.map(|section| section.split('"').next().unwrap()).collect();
    assert_eq!(ids.len(), 19);
    for id in ids {
        let options = markup(id).split("<input type=\"radio\"").skip(1);
        let marked: Vec<bool> =
            options.map(|it| between(it, "", ">").contains("data-right")).collect();
        assert_eq!(marked, truth(id), "{id}");
    }
}
