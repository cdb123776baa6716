//! A removed figure's state, as JavaScript values.
//!
//! wasm memory is not garbage-collected, so a figure that leaves the page frees all of its own
//! and hands this to its element, in case it is put back.

use js_sys::{Array, Float64Array, Uint8Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::dom::{object, property};
use crate::arrays;
use crate::cloud::read::Labels;
use crate::cloud::{Point, Population, Source};
use crate::pace::{Pace, finish};
use crate::plot::panels;
use crate::scene::{File, Scene, Shared};
use crate::session::{Carry, Memory, Session};
use crate::settings::{Choice, SETTINGS, Settings, Value};
use crate::text::Message;

fn strings<'a>(texts: impl Iterator<Item = &'a String>) -> JsValue {
    texts.map(JsValue::from).collect::<Array>().into()
}

fn strings_in(saved: &JsValue, name: &str) -> Vec<String> {
    property(saved, name).unchecked_into::<Array>().iter().filter_map(|it| it.as_string()).collect()
}

fn messages(list: &[Message]) -> JsValue {
    strings(list.iter().flat_map(|it| [&it.english, &it.chinese]))
}

fn messages_in(saved: &JsValue, name: &str) -> Vec<Message> {
    let message = |[english, chinese]: &[String; 2]| Message::new(english.clone(), chinese.clone());
    strings_in(saved, name).as_chunks().0.iter().map(message).collect()
}

fn points_in(saved: &JsValue, name: &str) -> Vec<Point> {
    property(saved, name).unchecked_into::<Float64Array>().to_vec().as_chunks().0.to_vec()
}

fn save_file(file: &File) -> JsValue {
    match file {
        File::Clouds(sources) => sources.iter().map(save_source).collect::<Array>().into(),
        File::Arrays(name, arrays) => object(&[
            ("name", messages(std::slice::from_ref(name))),
            ("npz", Uint8Array::from(&arrays.to_npz()[..]).into()),
        ]),
    }
}

fn restore_file(saved: JsValue) -> Result<Shared<File>, Message> {
    let Ok(npz) = property(&saved, "npz").dyn_into::<Uint8Array>() else {
        let sources =
            saved.unchecked_into::<Array>().iter().map(|it| restore_source(&it)).collect();
        return Ok(Shared::new(File::Clouds(sources)));
    };
    let name = messages_in(&saved, "name").pop().unwrap_or_default();
    File::of_arrays(name, finish(arrays::read(&npz.to_vec(), &Pace::default()))).map(Shared::new)
}

fn save_source(source: &Source) -> JsValue {
    let labels = |labels: &Labels| {
        object(&[
            ("names", strings(labels.names.iter())),
            ("ofPoint", Uint32Array::from(&labels.of_point[..]).into()),
        ])
    };
    object(&[
        ("name", messages(std::slice::from_ref(&source.name))),
        ("points", Float64Array::from(source.points.as_flattened()).into()),
        ("outline", Float64Array::from(source.outline.as_flattened().as_flattened()).into()),
        ("labels", source.labels.as_ref().map(labels).into()),
        ("total", source.total.into()),
        ("usualUp", source.usual_up.map(Choice::word).into()),
        (
            "sampleOf",
            source.sample_of.map(|it| if let Population::Points(n) = it { n } else { 0 }).into(),
        ),
        ("notices", messages(&source.notices)),
    ])
}

fn restore_source(saved: &JsValue) -> Source {
    let labels = |saved: JsValue| Labels {
        names: strings_in(&saved, "names"),
        of_point: property(&saved, "ofPoint").unchecked_into::<Uint32Array>().to_vec(),
    };
    Source {
        name: messages_in(saved, "name").pop().unwrap_or_default(),
        points: points_in(saved, "points"),
        outline: points_in(saved, "outline").as_chunks().0.to_vec(),
        labels: Some(property(saved, "labels")).filter(JsValue::is_object).map(labels),
        total: property(saved, "total").as_f64().map(|total| total as usize),
        sample_of: property(saved, "sampleOf")
            .as_f64()
            .map(|n| if n > 0.0 { Population::Points(n as usize) } else { Population::Surface }),
        usual_up: property(saved, "usualUp").as_string().and_then(|it| Value::parse(&it)),
        notices: messages_in(saved, "notices"),
    }
}

pub fn save(session: &Session) -> JsValue {
    let (scene, Memory { attributes, has_read_inline, problems, carry }) =
        (session.scene(), session.memory());
    let settings: Vec<String> = SETTINGS.iter().map(|it| (it.get)(&scene.settings)).collect();
    let carried: Vec<String> = carry
        .authored
        .iter()
        .chain(&carry.of_file)
        .map(|it| it.clone().unwrap_or_default())
        .collect();
    object(&[
        ("settings", strings(settings.iter())),
        ("source", scene.source.as_deref().map(save_file).into()),
        ("attributes", strings(attributes.iter().flat_map(|(name, text)| [name, text]))),
        ("hasReadInline", (*has_read_inline).into()),
        ("problems", messages(problems)),
        ("carried", strings(carried.iter())),
    ])
}

/// A new session, if nothing was saved.
pub fn restore(saved: &JsValue) -> Result<Session, Message> {
    let mut settings = Settings::default();
    if saved.is_undefined() {
        return Ok(Session::new(Scene::new(settings, None, panels::check)?, Memory::default()));
    }
    for (setting, text) in SETTINGS.iter().zip(strings_in(saved, "settings")) {
        settings.set(setting.name, Some(&text))?;
    }
    let source =
        Some(property(saved, "source")).filter(JsValue::is_object).map(restore_file).transpose()?;
    let pair = |[name, text]: &[String; 2]| (name.clone(), text.clone());
    let mut carried =
        strings_in(saved, "carried").into_iter().map(|it| (!it.is_empty()).then_some(it));
    let [authored, of_file] = [(); 2].map(|()| [(); 2].map(|()| carried.next().flatten()));
    let memory = Memory {
        attributes: strings_in(saved, "attributes").as_chunks().0.iter().map(pair).collect(),
        has_read_inline: property(saved, "hasReadInline").is_truthy(),
        problems: messages_in(saved, "problems"),
        carry: Carry { authored, of_file },
    };
    Ok(Session::new(Scene::new(settings, source, panels::check)?, memory))
}
