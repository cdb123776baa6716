//! Reading a figure's data, whether its markup, a script or the reader brings it.

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::Element;

use super::Figure;
use crate::session::{Actor, Fetch, LoadId, MarkupLoad};
use crate::web::attributes::read_attributes;
use crate::web::dom;
use crate::web::loader::{DataSource, Loader};
use crate::web::messages::place_refusal;

impl Figure {
    pub fn follow_markup(&mut self, inline: Option<JsValue>) {
        let attributes = read_attributes(&self.renderer.host);
        if inline.is_none() && attributes == self.session.markup().attributes {
            return;
        }
        let load = self.change(|session| session.follow_markup(attributes, inline.is_some()));
        let (id, source) = match load {
            None => return,
            Some(MarkupLoad::Fetch(Fetch { id, url })) => (id, DataSource::Url(url)),
            Some(MarkupLoad::Inline(id)) => (id, DataSource::of_bytes(&inline.unwrap_or_default())),
        };
        self.spawn_read(id, source, Actor::Markup);
    }

    /// Fails with the error that the figure also shows. A load that is overtaken just ends.
    pub fn read(
        &mut self,
        id: LoadId,
        source: DataSource,
        actor: Actor,
    ) -> impl Future<Output = Result<(), JsValue>> + use<> {
        let (handle, reporter) = (self.handle.clone(), self.handle.clone());
        let report = move |progress| {
            reporter.with(|figure| {
                figure.session.report_progress(id, progress);
                figure.renderer.update_messages(&figure.session);
            });
        };
        let name = self.session.loading().map(|(name, _)| name.clone()).unwrap_or_default();
        let (loader, reading) = Loader::start(id, source, name, report);
        self.loader = Some(loader);
        async move {
            let Some(file) = reading.await else { return Ok(()) };
            let finish = |figure: &mut Self| {
                let outcome = figure.change(|session| session.finish_load(id, file));
                if actor == Actor::Reader && outcome.is_ok() {
                    figure.event_pending = true;
                    figure.show_shape();
                }
                outcome.map_err(|reason| {
                    figure.draw_now();
                    let button = dom::find::<Element>(&figure.renderer.root, ":focus");
                    place_refusal(&figure.renderer.root, button.as_ref());
                    figure.error(&reason)
                })
            };
            handle.with(finish).unwrap_or(Ok(()))
        }
    }

    /// Starts a load that no script awaits. The figure shows its error.
    pub(super) fn spawn_read(&mut self, id: LoadId, source: DataSource, actor: Actor) {
        let reading = self.read(id, source, actor);
        spawn_local(async { drop(reading.await) });
    }
}
