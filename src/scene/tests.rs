use wasm_bindgen_test::wasm_bindgen_test;

use super::jobs::Jobs;
use super::sweep::{HEATMAP, Sweep};
use super::*;
use crate::attention::variants::distance;
use crate::pace::{Pace, finish};
use crate::text::Message;

fn parse_changes(text: &str) -> Result<Vec<Change>, Refusal> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.map(|(name, value)| Change::parse(name, value)).collect()
}

pub fn changes(text: &str) -> Vec<Change> {
    parse_changes(text).unwrap()
}

/// Fails with what an author would be told.
pub fn try_scene(settings: &str) -> Result<Scene, Message> {
    let scene = || Scene::new(Default::default())?.with(&parse_changes(settings)?);
    scene().map_err(|refusal| refusal.for_author())
}

/// From `name=value` pairs.
pub fn scene(settings: &str) -> Scene {
    try_scene(settings).unwrap()
}

pub fn train(scene: Scene) -> Scene {
    let mut trainer = Trainer::default();
    trainer.follow(&scene);
    while trainer.advance(u32::MAX) {}
    trainer.scene(&scene).unwrap()
}

pub fn scene_of_file(bytes: &[u8], settings: &str) -> Scene {
    let file = finish(File::read(bytes, None, Message::default(), &Pace::default())).unwrap();
    scene("").with_file(Shared::new(file), &changes(settings)).unwrap()
}

/// The weight that the points of `part` give to those that `counts` accepts, on average.
pub fn average_share(
    settings: &str,
    part: usize,
    counts: impl Fn(&Cloud, usize, usize) -> bool,
) -> f64 {
    let chair = scene(settings);
    let members: Vec<usize> = (0..chair.len()).filter(|&i| chair.keys.part_of[i] == part).collect();
    let share = |&i: &usize| {
        let asked = chair.with(&[chair.pick_query(i)]).unwrap();
        (0..chair.len())
            .filter(|&j| counts(&chair.keys, i, j))
            .map(|j| asked.query.weight(j))
            .sum::<f64>()
    };
    members.iter().map(share).sum::<f64>() / members.len() as f64
}

pub fn same_part(cloud: &Cloud, i: usize, j: usize) -> bool {
    cloud.part_of[i] == cloud.part_of[j]
}

#[wasm_bindgen_test(unsupported = test)]
fn legs_consult_legs_and_the_back_consults_the_back() {
    let other_leg = |c: &Cloud, i, j| same_part(c, i, j) && c.points[i][..2] != c.points[j][..2];
    let shares = [
        average_share("", 0, same_part),
        average_share("", 2, same_part),
        average_share("", 0, other_leg),
    ];
    assert!(shares[0] >= 0.75 && shares[1] >= 0.75 && shares[2] >= 0.4, "{shares:?}");
    assert_eq!(shares.map(|share| (share * 100.0).round()), [79.0, 88.0, 54.0]);
    assert_eq!(scene("").keys.describe(scene("").query.index).english(), "point 3 (leg)");
}

#[wasm_bindgen_test(unsupported = test)]
fn nearby_finds_the_query_and_mirror_its_image() {
    let (nearby, mirror) = (scene("rule=nearby"), scene("rule=mirror"));
    assert_eq!(nearby.query.top_keys(1), [nearby.query.index]);
    let [x, y, z] = mirror.keys.points[mirror.query.index];
    assert!(distance(&mirror.keys.points[mirror.query.top_keys(1)[0]], &[-x, y, z]) < 1e-12);
}

/// Published notes show these numbers.
#[wasm_bindgen_test(unsupported = test)]
fn shapes_rules_and_seeds_are_pinned() {
    let tetrahedron =
        b"OFF\n4 4 0\n0 0 0\n1 0 0\n0 1 0\n0 0 2\n3 0 1 2\n3 0 1 3\n3 0 2 3\n3 1 2 3\n";
    let spiral: String = (0..50).map(|i| format!("{} {} {i}\n", i * i % 17, i * 7 % 11)).collect();
    let built_in = [
        "",
        "scene=table",
        "scene=few",
        "points=1000",
        "rule=nearby",
        "rule=mirror",
        "rule=random",
    ];
    let designs = ["score=distance", "weighting=softplus", "weighting=signed", "extra=position"];
    let files =
        [scene_of_file(tetrahedron, "points=200"), scene_of_file(spiral.as_bytes(), "points=20")];
    let scenes = built_in.into_iter().chain(designs).map(scene).chain(files);
    let outputs: Vec<String> =
        scenes.map(|scene| format!("{:.6?}", scene.query.row.output)).collect();
    assert_eq!(
        outputs,
        [
            "[-0.058054, -0.138053, -0.837839]",
            "[-0.313889, -0.074426, -0.376079]",
            "[-0.664294, -0.154330, -0.324757]",
            "[-0.061903, -0.137740, -0.811795]",
            "[-0.457408, -0.537408, -0.711746]",
            "[0.457408, -0.537408, -0.711746]",
            "[0.126407, -0.236074, -0.045887]",
            "[-0.108344, -0.187462, -0.822190]",
            "[-0.031452, -0.111450, -0.791965]",
            "[-0.008788, -0.478834, -1.068583]",
            "[-0.160778, -0.344399, -0.844694]",
            "[-0.183385, -0.153850, -0.945989]",
            "[-0.032109, 0.023916, -0.898414]"
        ]
    );
    assert_eq!(scene("scene=few shuffle=1").keys.order, [2, 1, 4, 3, 0, 5]);
}

#[wasm_bindgen_test(unsupported = test)]
fn three_is_the_worked_example() {
    assert_eq!(scene("scene=three").query.row.weights, [0.25, 0.5, 0.25]);
    assert_eq!(scene("scene=three").query.row.output, [22.5]);
    assert!((scene("scene=three query=2").query.row.output[0] - 24.0).abs() < 1e-12);
}

#[wasm_bindgen_test(unsupported = test)]
fn shapes_have_exactly_the_points_asked_for() {
    for n in (1..40).chain([127, 500, 100_000]) {
        for shape in ["chair", "table"] {
            assert_eq!(scene(&format!("scene={shape} points={n}")).len(), n);
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_chair_survives_a_shuffle_even_with_ties() {
    for t in ["0", "1e-9", "0.3", "1", "inf"] {
        let defect = scene(&format!("shuffle=5 temperature={t}")).query.shuffle_defect();
        assert_eq!(defect.rows, 127);
        assert!(defect.weights < 1e-14 && defect.output < 1e-14, "T = {t}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_heatmap_agrees_with_the_readable_rows() {
    for settings in [
        "",
        "temperature=0",
        "temperature=0.01",
        "shuffle=2",
        "extra=causal",
        "points=900",
        "points=900 shuffle=1 temperature=0.05",
        "points=900 temperature=0 extra=causal",
    ] {
        let (scene, mut jobs) = (Shared::new(scene(settings)), Jobs::default());
        jobs.catch_up(&scene, &[&HEATMAP]);
        let sweep: &Sweep = jobs.result(&HEATMAP).unwrap();
        for (&point, cells) in sweep.rows.iter().zip(sweep.cells.chunks(sweep.columns.len())) {
            let exact = scene.query.row_of(Some(point)).unwrap();
            for (index, cell) in cells.iter().enumerate() {
                let keys = &scene.keys.shown_order()[bins::bin(index, cells.len(), scene.len())];
                let slots = keys.iter().map(|&key| scene.keys.slot_of[key]);
                let unmasked = slots.filter(|&slot| exact.scores[slot].is_finite());
                let largest = unmasked.map(|slot| exact.weights[slot]).reduce(f64::max);
                let gap = largest.unwrap_or(-1.0) - cell.map_or(-1.0, f64::from);
                assert!(gap.abs() < 1e-4, "{settings}");
            }
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_change_recomputes_only_what_depends_on_it() {
    let before = scene("");
    assert!(before.with(&changes("yaw=10")).unwrap().query.value == before.query.value);
    let warmer = before.with(&changes("temperature=2")).unwrap();
    assert!(
        warmer.attention.value == before.attention.value
            && warmer.query.value != before.query.value
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refusal_names_the_setting_and_what_is_allowed() {
    let refusal = |settings| try_scene(settings).err().unwrap().english().to_owned();
    assert_eq!(refusal("rule=x"), "rule cannot be “x”. Allowed: height, nearby, mirror, random.");
    assert_eq!(refusal("query=128"), "query cannot be 128: this cloud has points 1 to 127.");
    for bad in
        ["temperature=-1", "temperature=nan", "temperature=", "points=0", "points=1.5", "zoom=1"]
    {
        assert!(refusal(bad).contains(bad.split('=').next().unwrap()));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn map_coordinates_keep_their_shape() {
    let scene =
        scene_of_file(b"665187.001 5648349 241 1 2 3\n665187.003 5648349.001 241 1 2 3\n", "");
    assert!(distance(&scene.keys.points[0], &[-1.0, -0.5, 0.0]) < 1e-5);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_mesh_is_sampled_evenly_by_area() {
    // One unit square, cut into a sliver and two large triangles.
    let square = b"OFF\n5 3 0\n0 0 0\n1 0 0\n1 0 1\n0 0 1\n0.01 0 0\n3 0 4 3\n3 4 1 2\n3 4 2 3\n";
    let points = &scene_of_file(square, "points=400").keys.points;
    assert!((185..=215).contains(&points.iter().filter(|p| p[0] < 0.0).count()));
    for (i, a) in points.iter().enumerate() {
        assert!(points[..i].iter().all(|b| distance(a, b) > 0.05));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn thinning_ignores_the_order_of_the_file() {
    // More than a figure keeps, and half of them one repeated point.
    let row = |i: u64| {
        if i.is_multiple_of(2) {
            "0 0 0\n".into()
        } else {
            format!("{} {} {i}\n", i * i % 977, i % 31)
        }
    };
    let forwards =
        scene_of_file((0..210_000).map(row).collect::<String>().as_bytes(), "points=500");
    let backwards =
        scene_of_file((0..210_000).rev().map(row).collect::<String>().as_bytes(), "points=500");
    assert!(forwards.keys.points == backwards.keys.points);
    assert!(forwards.keys.points.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(forwards.keys.notices[0].english().contains("500 of the 210,000"));
}

#[wasm_bindgen_test(unsupported = test)]
fn one_point_and_identical_points_work() {
    for t in ["0", "1", "inf"] {
        let settings = format!("temperature={t}");
        assert_eq!(scene_of_file(b"1 2 3", &settings).query.row.weights, [1.0]);
        assert_eq!(scene_of_file(&b"1 2 3\n".repeat(4), &settings).query.row.weights, [0.25; 4]);
    }
    assert_eq!(scene_of_file(b"OFF 3 1 0\n1 1 1\n1 1 1\n1 1 1\n3 0 1 2", "").len(), 3);
}

#[wasm_bindgen_test(unsupported = test)]
fn up_turns_y_into_z() {
    assert_eq!(scene_of_file(b"0 0 0\n0 4 2", "up=y").keys.points[1], [0.0, -0.5, 1.0]);
}
