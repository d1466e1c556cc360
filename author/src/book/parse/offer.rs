//! The functions that give a section a picture, or a choice that is more than a link.

use super::fields::wrong_fields;
use super::reader::Reader;
use super::story_call::way_onto;
use crate::book::code::Value;
use crate::book::model::{Gamebook, Link, Offer, Picture};
use crate::book::story::ids::find;
use crate::book::story::setting::Access;
use crate::report::{Problem, Severity::Fatal};
use crate::text::{excerpt, fold, tidy};
use questling_core::rules::book::instruction::Operator;
use questling_core::store::names::MAX_NAME;

impl Reader<'_> {
    pub(super) fn offer(&mut self, function: &str, fields: &[&str]) -> Result<(), Problem> {
        let play = &self.scope.setting.world.roleplay;
        let offer = match (function, fields) {
            ("BILD", [name]) => return self.picture(name, false),
            ("BILD", [name, size]) if ["full", "voll"].contains(&&*size.trim().to_lowercase()) => {
                return self.picture(name, true);
            }
            ("LADEN", [id]) => Offer::Shop(find(&play.shops, "shop", id)?, Value::TRUE),
            ("REDEN", [id]) => {
                Offer::Conversation(find(&play.conversations, "conversation", id)?, Value::TRUE)
            }
            ("AUFRUF", [condition, section, back, text @ ..]) if !text.is_empty() => {
                let condition =
                    if condition.trim().is_empty() { Value::TRUE } else { self.expression(condition)? };
                let link = Link { condition: self.noted(condition), ..self.labelled(section, text)? };
                let here = self.number.to_string();
                Offer::Call {
                    link,
                    back: self.labelled(if back.trim().is_empty() { &here } else { back }, &[])?,
                }
            }
            ("KARTE", [id, rest @ ..]) => {
                let text = self.prose(self.line, rest.get(1..).unwrap_or_default().join(";").trim());
                way_onto(&self.scope.setting.world.maps, id, rest.first().unwrap_or(&""), text, Value::TRUE)?
            }
            ("ZURUECK", text) => Offer::Return(self.prose(self.line, text.join(";").trim())),
            ("WORT", [answers, right, wrong, text @ ..]) if !text.is_empty() => Offer::Ask {
                answers: answers.split('|').map(answer).collect::<Result<_, _>>()?,
                wrong: self.labelled(wrong, &[])?,
                right: self.labelled(right, text)?,
            },
            ("ZAHL", [name, section, text @ ..]) if !text.is_empty() => {
                match self.scope.access(name.trim())? {
                    Access::Cell(cell, None) => Offer::Number(cell, self.labelled(section, text)?),
                    _ => {
                        let cause = format!("{} can't hold a typed number", excerpt(name.trim()));
                        return Err(Fatal.because(cause, "use a variable"));
                    }
                }
            }
            _ => return Err(wrong_fields(function, fields.len())),
        };
        self.section.offers.push(offer);
        Ok(())
    }

    /// A link whose text may have a `;`.
    fn labelled(&mut self, section: &str, text: &[&str]) -> Result<Link, Problem> {
        let link = self.unread_link(section, &text.join(";"), Value::TRUE)?;
        Ok(Link { text: self.prose(self.line, &link.written), ..link })
    }

    fn picture(&mut self, name: &str, is_full: bool) -> Result<(), Problem> {
        let picture = Picture { name: name.trim().to_lowercase(), is_full, place: self.place(self.line) };
        match self.section.picture.replace(picture) {
            Some(_) => {
                Err(Fatal.because("the section has a second picture", "give each a section of its own"))
            }
            None => Ok(()),
        }
    }
}

fn answer(text: &str) -> Result<String, Problem> {
    let text = tidy(text);
    if (1..=MAX_NAME).contains(&fold(&text).bytes.len()) {
        return Ok(text);
    }
    let fix = format!("give each answer 1 to {MAX_NAME} characters, with | between them");
    Err(Fatal.because(format!("the answer {} can't be typed", excerpt(&text)), fix))
}

/// What is worth typing in a book: each answer, and the numbers around those that a typed one is compared with.
pub fn answers(book: &Gamebook) -> Vec<String> {
    let mut all = Vec::new();
    for offer in book.sections.values().flat_map(|section| &section.offers) {
        match offer {
            Offer::Ask { answers, .. } => all.extend(answers.iter().cloned()),
            Offer::Number(cell, _) => {
                let mut add = |value: &Value| {
                    if let (Value::Apply(operator, _), [Value::Cell(left), Value::Number(number)]) =
                        (value, value.parts())
                        && left == cell
                        && *operator >= Operator::Less
                    {
                        all.extend([-1, 0, 1].map(|step| number.saturating_add(step).to_string()));
                    }
                };
                for note in book.sections.values().flat_map(|section| section.notes()) {
                    note.visit(&mut |statement| {
                        statement.values().iter().for_each(|value| value.visit(&mut add))
                    });
                }
            }
            _ => {}
        }
    }
    all.sort();
    all.dedup();
    all
}
