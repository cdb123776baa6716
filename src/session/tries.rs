//! What a "predict, then try" button says: a few changes that leave all else as the reader has it.

use crate::scene::{EditableMatrix, Scene};
use crate::settings::{Change, Choice, PointRef, Refusal, Setting, parse_number};
use crate::text::refusals;

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    /// `name=value`
    Set,
    /// `name:=value`, which has no say in whether the try is on, and stays when it goes off.
    Show,
    /// `name?=value`, if the setting has its default.
    SetIfDefault,
    /// `name+=number`, to each entry of a matrix.
    Add,
    /// `name*=number`
    Multiply,
    /// `name>=number`
    AtLeast,
}

/// A setting, or one entry of its matrix.
#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub setting: Setting,
    /// `name[row,column]`, counted from 0 here.
    pub entry: Option<[usize; 2]>,
}

enum Operand {
    Value(Change),
    /// For an entry, or for arithmetic.
    Number(f64),
}

struct Assignment {
    target: Target,
    operator: Operator,
    operand: Operand,
}

/// A button's steps. With none, it starts over.
#[derive(Default)]
pub struct Try {
    steps: Vec<Assignment>,
}

impl Try {
    /// From the pairs of a query string.
    pub fn parse(pairs: &[(String, String)]) -> Result<Self, Refusal> {
        let steps = pairs.iter().map(|(left, right)| Assignment::parse(left, right));
        Ok(Self { steps: steps.collect::<Result<_, _>>()? })
    }

    pub fn starts_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether it can be on and off, as a shuffle cannot.
    pub fn is_toggle(&self) -> bool {
        self.targets(Operator::Set).next().is_some()
    }

    /// The targets of the steps with this operator.
    pub fn targets(&self, operator: Operator) -> impl Iterator<Item = Target> {
        self.steps.iter().filter(move |step| step.operator == operator).map(|step| step.target)
    }

    /// The changes of the steps that give a whole value.
    pub fn values(&self, scene: &Scene) -> Vec<Change> {
        let values = self.steps_for(scene).filter_map(|step| match &step.operand {
            Operand::Value(value) => Some(value.clone()),
            Operand::Number(_) => None,
        });
        values.collect()
    }

    /// The changes of its entries and its arithmetic, which follow its `values` in turn.
    pub fn edits(&self, scene: &Scene, values: &[Change]) -> Result<Vec<Change>, Refusal> {
        let mut edits = Vec::new();
        for step in self.steps_for(scene) {
            let Operand::Number(number) = step.operand else { continue };
            let earlier = [values, &edits].concat();
            edits.extend(step.target.edit(scene, &earlier, |old| match step.operator {
                Operator::Set | Operator::Show | Operator::SetIfDefault => number,
                Operator::Add => old + number,
                Operator::Multiply => old * number,
                Operator::AtLeast => old.max(number),
            })?);
        }
        Ok(edits)
    }

    fn steps_for(&self, scene: &Scene) -> impl Iterator<Item = &Assignment> {
        self.steps.iter().filter(|step| {
            step.operator != Operator::SetIfDefault
                || scene.settings.is_default(step.target.setting)
        })
    }

    /// Whether the button is pressed. `None` for one that is no toggle.
    pub fn is_on(&self, scene: &Scene) -> Option<bool> {
        let is_met = |step: &Assignment| match step.operator {
            Operator::Set => step.holds(scene),
            Operator::SetIfDefault => !scene.settings.is_default(step.target.setting),
            _ => true,
        };
        self.is_toggle().then(|| self.steps.iter().all(is_met))
    }
}

impl Target {
    fn parse(text: &str) -> Result<Self, Refusal> {
        let with_entry = || {
            let (name, indices) = text.strip_suffix(']')?.split_once('[')?;
            let (row, column) = indices.split_once(',').unwrap_or(("1", indices));
            let index = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
            Some((name, Some([index(row)?, index(column)?])))
        };
        let (name, entry) = with_entry().unwrap_or((text, None));
        Ok(Self { setting: Setting::named(name)?, entry })
    }

    /// The entry's number, if this is an entry that the scene has.
    pub fn entry_in(self, scene: &Scene) -> Option<f64> {
        EditableMatrix::of(scene, self.setting)?.get(self.entry?)
    }

    /// The changes that put its number, or each of its numbers, through `edit`. A matrix is taken as
    /// the `earlier` changes leave it.
    pub fn edit(
        self,
        scene: &Scene,
        earlier: &[Change],
        edit: impl Fn(f64) -> f64,
    ) -> Result<Vec<Change>, Refusal> {
        let text = scene.resolved_settings().text(self.setting);
        if let (Ok(old), None) = (text.parse::<f64>(), self.entry) {
            let new = edit(old);
            // The setting's own syntax checks that the result is in range.
            return Ok(if new == old {
                Vec::new()
            } else {
                vec![self.setting.parse(&new.to_string())?]
            });
        }
        let so_far = scene.with(earlier);
        let matrix = EditableMatrix::of(so_far.as_ref().unwrap_or(scene), self.setting);
        matrix.ok_or_else(|| refusals::no_such_entry(self.setting.as_str()))?.edit(self.entry, edit)
    }
}

impl Assignment {
    /// From the two sides of the equals sign.
    fn parse(left: &str, right: &str) -> Result<Self, Refusal> {
        use Operator::*;
        let operator = match left.chars().last() {
            Some(':') => Show,
            Some('?') => SetIfDefault,
            Some('+') => Add,
            Some('*') => Multiply,
            Some('>') => AtLeast,
            _ => Set,
        };
        let target = Target::parse(left.trim_end_matches([':', '?', '+', '*', '>']).trim())?;
        let number = parse_number(right);
        let operand = if target.entry.is_none() && matches!(operator, Set | Show | SetIfDefault) {
            Operand::Value(target.setting.parse(right)?)
        } else {
            Operand::Number(number.ok_or_else(|| Refusal::BadEntry(right.into()))?)
        };
        Ok(Self { target, operator, operand })
    }

    /// Whether the scene has this step's value already.
    fn holds(&self, scene: &Scene) -> bool {
        let setting = self.target.setting;
        match &self.operand {
            // Any point of a part will do.
            Operand::Value(Change::Query(Some(PointRef::Name(name)))) => {
                scene.query.unedited_point().is_some_and(|it| scene.queries.is_called(it, name))
            }
            Operand::Value(Change::Other(Some(PointRef::Name(name)))) => {
                scene.keys.is_called(scene.other, name)
            }
            Operand::Value(value) => {
                *value == scene.settings.get(setting)
                    || *value == scene.resolved_settings().get(setting)
            }
            Operand::Number(number) => self.target.entry_in(scene) == Some(*number),
        }
    }
}
