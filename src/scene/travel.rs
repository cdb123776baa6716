//! The lesson's analogy: two questions put to a travel group. Published notes show these numbers.

use super::Shared;
use super::dataset::{Columns, Dataset};
use crate::arrays;
use crate::cloud::Name;
use crate::pace::{Pace, finish};
use crate::text::{Message, travel};

/// Keys are (food, transport), and values are minutes.
const ARRAYS: &str = r#"{
    "q": [[2, 0], [0, 2]],
    "k": [[3, 0], [2, 1], [0, 0], [1, 2], [0, 3]],
    "v": [[10], [20], [30], [60], [45]]
}"#;

pub fn dataset() -> Result<Dataset, Message> {
    let arrays = finish(arrays::read(ARRAYS.as_bytes(), &Pace::default()))?;
    let arrays = Shared::new(arrays.expect("ARRAYS is a JSON object"));
    let questions =
        [(travel::dinner(), travel::dinner_tag()), (travel::airport(), travel::airport_tag())]
            .map(|(question, word)| Name { word, ..Name::new(question) });
    let group =
        [travel::foodie, travel::local, travel::newcomer, travel::attendant, travel::driver];
    let names = [questions.into(), group.map(|it| Name::new(it())).into()];
    let columns =
        Columns { key: vec![travel::food(), travel::transport()], value: vec![travel::minutes()] };
    let dataset = Dataset::of_arrays(arrays, 0, names, crate::cloud::Up::Z);
    Ok(Dataset { columns, notices: vec![travel::explanation()], ..dataset })
}
