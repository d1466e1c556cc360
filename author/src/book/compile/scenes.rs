//! What a story tells: narration, cutscenes and epilogues.

use super::compiler::Compiler;
use crate::book::code::{Code, Statement, Target, Value};
use crate::book::model::HeroName;
use crate::book::story::cells;
use crate::book::story::model::{Cutscene, Page, Speaker};
use questling_core::rules::book::code::SCENE;
use questling_core::rules::book::page::ItemKind;

/// Narration of more bytes than this gets a screen of its own, and doesn't follow the section's text.
const LONGEST_BELOW: usize = 800;
const BEATS_A_SCREEN: usize = 4;
/// The value of the ending's cell when the hero has died.
pub const DEATH: i32 = -1;

/// Has the page show some items, below its text if they are short.
pub fn tell(out: &mut Code, items: &Code) {
    if items.size() > LONGEST_BELOW {
        tell_on_own_screen(out, items);
    } else {
        out.push(Statement::Tell(items.address()));
    }
}

fn tell_on_own_screen(out: &mut Code, items: &Code) {
    out.push(Statement::Tell(Value::Address(Target::Routine(items.routine()), SCENE)));
}

/// Has the page show a text as narration.
pub fn narrate(out: &mut Code, mut text: Code) {
    tell(out, text.end(ItemKind::Narration));
}

impl Compiler<'_> {
    pub(super) fn cutscene(&self, scene: &Cutscene) -> Code {
        let mut background = Code::default();
        if let Some(name) = &scene.background {
            self.banner(&mut background, name);
        }
        let mut out = Code::default();
        for page in &scene.pages {
            out.when(page.condition.clone(), |out| {
                tell_on_own_screen(out, background.clone().add(&self.cutscene_page(page)));
                if let Speaker::Person(person) = page.speaker {
                    self.meet(out, person);
                }
            });
        }
        for beats in scene.beats.chunks(BEATS_A_SCREEN) {
            let mut items = background.clone();
            for beat in beats {
                items.add(&self.story_text(beat)).end(ItemKind::Narration);
            }
            if scene.background.is_some() {
                tell_on_own_screen(&mut out, &items);
            } else {
                tell(&mut out, &items);
            }
        }
        out
    }

    /// An expression is a picture such as `ada-happy` where there is one, and otherwise a word.
    fn cutscene_page(&self, page: &Page) -> Code {
        let mut out = Code::default();
        let (usual_portrait, name) = match page.speaker {
            Speaker::Narrator => {
                out.add(&self.story_text(&page.text)).end(ItemKind::Narration);
                return out;
            }
            Speaker::Hero => (Some(self.hero_portrait()), self.hero_name(HeroName::First)),
            Speaker::Person(person) => {
                let person = &self.world.persons[person];
                (person.portrait.as_deref(), self.story_text(&person.name))
            }
        };
        let expressive_portrait = usual_portrait
            .zip(page.expression.as_ref())
            .map(|(usual, expression)| format!("{usual}-{}", expression.to_lowercase()))
            .filter(|name| self.book.pictures.contains_key(name));
        if page.speaker == Speaker::Hero && expressive_portrait.is_none() {
            self.show_hero(&mut out, ItemKind::Portrait);
        } else {
            self.portrait(&mut out, ItemKind::Portrait, expressive_portrait.as_deref().or(usual_portrait));
        }
        out.add(&name);
        if let (Some(expression), None) = (&page.expression, expressive_portrait) {
            out.add(&self.filled(&format!(" ({})", self.translated(expression))));
        }
        out.end(ItemKind::Heading).add(&self.story_text(&page.text)).end(ItemKind::Prose);
        out
    }

    /// The title and epilogue of the story's ending, if one has come.
    pub(super) fn epilogue(&self, out: &mut Code) {
        for ending in &self.story.endings {
            out.when(cells::ending().get().is(cells::id_number(&ending.id)), |out| {
                ending.picture.iter().for_each(|name| self.full_picture(out, name));
                out.add(&self.story_text(&ending.title)).end(ItemKind::Heading);
                out.add(&self.story_text(ending.epilogue.as_deref().unwrap_or_default()))
                    .end(ItemKind::Narration);
            });
        }
        if !self.story.grounds.is_empty() {
            out.when(cells::ending().get().is(DEATH), |out| {
                out.text(self.word("death")).end(ItemKind::Heading);
            });
        }
    }
}
