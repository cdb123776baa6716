//! Why a change was not made, and how that is said to an author and to a reader.

use super::number_input::is_ambiguous;
use super::syntax::Domain;
use super::{Choice, Need, Panel, Setting};
use crate::text::files::excerpt;
use crate::text::{Message, refusals};

#[derive(Debug, Clone, PartialEq)]
pub enum Refusal {
    UnknownSetting(String),
    /// Text that the setting's syntax does not accept.
    BadValue(Setting, String),
    /// Text in a matrix's field that is no allowed number.
    BadEntry(String),
    /// A number beyond the `count` points, heads or clouds that the data have.
    OutOfRange {
        setting: Setting,
        number: usize,
        count: usize,
        counts_points: bool,
    },
    /// A name or a part that the data lack.
    UnknownName(Setting, String),
    /// An item, a layer or a head of the model that the arrays leave out, and those that they have.
    LeftOut(Setting, u32, Vec<u32>),
    /// The scene lacks what a panel or a setting needs.
    Unmet(Requester, Need),
    /// The same, where what it lacks is the coordinates that the worked example never has.
    NotInWorkedExample(Requester),
    FixedByModel(Setting),
    /// A message that is the same for authors and readers.
    Other(Message),
}

/// The panel or the setting whose need is unmet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Requester {
    Panel(Panel),
    Setting(Setting),
}

#[derive(Clone, Copy, PartialEq)]
enum Audience {
    Author,
    Reader,
}

impl Requester {
    fn name(self, audience: Audience) -> Message {
        let (name, label) = match self {
            Self::Panel(panel) => (panel.as_str(), Some(panel.label())),
            Self::Setting(setting) => (setting.as_str(), setting.label()),
        };
        label.filter(|_| audience == Audience::Reader).unwrap_or_else(|| Message::verbatim(name))
    }
}

impl Refusal {
    /// For whoever wrote the markup or the script, in the settings' own names.
    pub fn for_author(&self) -> Message {
        self.sentence(Audience::Author)
    }

    /// For a reader, who sees labels and has never heard of the settings behind them.
    /// `count` gives how many points, heads or clouds a setting can choose among.
    pub fn for_reader(&self, count: impl Fn(Setting) -> Option<usize>) -> Message {
        let field = match self {
            Self::BadValue(setting, text) => bad_field(*setting, text, count(*setting)),
            Self::OutOfRange { setting, number, count, .. } => {
                bad_field(*setting, &number.to_string(), Some(*count))
            }
            _ => None,
        };
        field.unwrap_or_else(|| self.sentence(Audience::Reader))
    }

    fn sentence(&self, audience: Audience) -> Message {
        // An author is also told what to write.
        let hint = |hint: Message| match audience {
            Audience::Author => refusals::hint(&hint),
            Audience::Reader => Message::default(),
        };
        let write = |markup: &str| hint(Message::verbatim(markup));
        match self {
            Self::UnknownSetting(name) => {
                refusals::unknown_setting(excerpt(name), Setting::words().join(", "))
            }
            Self::BadValue(setting, text) => {
                let domain = setting.domain();
                let refusal =
                    refusals::bad_value(setting.as_str(), excerpt(text), &domain.describe());
                let comma = (domain.has_decimals() && is_ambiguous(text))
                    .then(|| refusals::ambiguous(excerpt(text)));
                refusal.followed_by(comma)
            }
            Self::BadEntry(text) if is_ambiguous(text) => refusals::ambiguous(excerpt(text)),
            Self::BadEntry(text) => refusals::bad_entry(excerpt(text)),
            &Self::OutOfRange { setting, number, count, counts_points } => match setting {
                _ if counts_points => refusals::no_such_point(setting.as_str(), number, count),
                Setting::Query | Setting::Other => {
                    refusals::no_such_member(setting.as_str(), number, count)
                }
                _ => refusals::no_such_head(setting.as_str(), number, count),
            },
            Self::UnknownName(setting, name) => {
                refusals::nobody_called(&Requester::Setting(*setting).name(audience), excerpt(name))
            }
            Self::LeftOut(setting, number, numbers) => refusals::left_out(
                &Requester::Setting(*setting).name(audience),
                *number as usize,
                &Message::list(numbers.iter().map(|number| number.to_string().into())),
            ),
            Self::Unmet(requester, need) => {
                let name = &requester.name(audience);
                match need {
                    Need::Attention => refusals::needs_attention(name),
                    Need::Coordinates => {
                        refusals::needs_coordinates(name, &hint(refusals::no_points_array()))
                    }
                    Need::Values => refusals::needs_values(name),
                    Need::OneHead => refusals::needs_one_head(name),
                    Need::Grid => refusals::needs_grid(name),
                    Need::SelfAttention => refusals::needs_self_attention(name),
                    Need::Rules => refusals::needs_rules(name),
                    Need::WorkedExample => refusals::needs_three(name, &write("scene=three")),
                    Need::Plane => refusals::needs_plane(name, &write("scene=travel")),
                    Need::Cloud => refusals::needs_cloud(name),
                    Need::Sentence => refusals::needs_sentence(name, &write("scene=sentence")),
                    Need::Model => {
                        refusals::needs_model(name, &hint(refusals::such_as("model=attention")))
                    }
                    Need::Transformer => {
                        refusals::needs_this_model(name, "Transformer", &write("model=attention"))
                    }
                    Need::SetTransformer => {
                        refusals::needs_this_model(name, "Set Transformer", &write("model=induced"))
                    }
                }
            }
            Self::NotInWorkedExample(requester) => {
                refusals::not_in_three(&requester.name(audience), &write("scene=three"))
            }
            Self::FixedByModel(setting) => {
                refusals::fixed_by_model(&Requester::Setting(*setting).name(audience))
            }
            Self::Other(message) => message.clone(),
        }
    }
}

/// What a reader should enter instead. `None` for a setting that has no control.
fn bad_field(setting: Setting, text: &str, count: Option<usize>) -> Option<Message> {
    let label = &setting.label()?;
    let allowed = &match (count, setting.domain()) {
        (Some(count), _) => refusals::whole(1usize, count),
        (None, Domain::Temperature) => refusals::temperature("∞"),
        (None, domain) => domain.describe(),
    };
    Some(if setting.domain().has_decimals() && is_ambiguous(text) {
        refusals::ambiguous(excerpt(text))
    } else if text.is_empty() {
        refusals::empty_field(label, allowed)
    } else {
        refusals::bad_field(label, excerpt(text), allowed)
    })
}

impl From<Message> for Refusal {
    fn from(message: Message) -> Self {
        Self::Other(message)
    }
}

impl From<crate::attention::Error> for Refusal {
    fn from(error: crate::attention::Error) -> Self {
        Self::Other(error.into())
    }
}
