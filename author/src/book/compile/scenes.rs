//! What a story tells: narration, cutscenes and epilogues.

use super::Compiler;
use crate::book::code::{Code, Statement, Target, Value, code};
use crate::book::story::cells;
use crate::book::story::model::{Cutscene, Page, Speaker};
use questling_core::book::adventure::SCENE;
use questling_core::book::page::kind;
use questling_core::book::state::slot;

/// Narration of more bytes than this gets a screen of its own, and doesn't follow the section's text.
const LONGEST_BELOW: usize = 800;
/// The value of the ending's cell when the hero has died.
pub const DEATH: i32 = -1;

/// Has the page show some items.
pub fn tell(out: &mut Code, items: &Code) {
    let flag = if items.size() > LONGEST_BELOW { SCENE } else { 0 };
    out.push(Statement::Tell(Value::Address(Target::Routine(items.routine()), flag)));
}

pub fn narrate(out: &mut Code, mut text: Code) {
    tell(out, text.end(kind::NARRATION));
}

impl Compiler<'_> {
    pub(super) fn cutscene(&self, scene: &Cutscene) -> Code {
        let background = code(|out| scene.background.iter().for_each(|name| self.banner(out, name)));
        let own_screen = |out: &mut Code, items: &Code| {
            out.push(Statement::Tell(Value::Address(
                Target::Routine(background.clone().add(items).routine()),
                SCENE,
            )));
        };
        code(|out| {
            for page in &scene.pages {
                out.when(page.condition.clone(), |shown| {
                    own_screen(shown, &self.page(page));
                    if let Speaker::Person(person) = page.speaker {
                        self.meet(shown, person);
                    }
                });
            }
            for beats in scene.beats.chunks(4) {
                let items = code(|items| {
                    beats.iter().for_each(|beat| _ = items.add(&self.story_text(beat)).end(kind::NARRATION))
                });
                if background.0.is_empty() { tell(out, &items) } else { own_screen(out, &items) }
            }
        })
    }

    /// An expression is a picture such as `ada-happy` where there is one, and otherwise a word.
    fn page(&self, page: &Page) -> Code {
        let mut out = Code::default();
        let (usual, name) = match page.speaker {
            Speaker::Narrator => return out.add(&self.story_text(&page.text)).end(kind::NARRATION).clone(),
            Speaker::Hero => (Some(self.hero_portrait().to_owned()), self.hero_name(slot::NAMES)),
            Speaker::Person(person) => {
                let person = &self.world.persons[person];
                (person.portrait.clone(), code(|name| _ = name.add(&self.story_text(&person.name))))
            }
        };
        let special = usual
            .as_ref()
            .zip(page.expression.as_ref())
            .map(|(usual, expression)| format!("{usual}-{}", expression.to_lowercase()));
        let special = special.filter(|name| self.book.pictures.contains_key(name));
        self.portrait(&mut out, kind::PORTRAIT, special.as_deref().or(usual.as_deref()));
        out.add(&name);
        if let (Some(expression), None) = (&page.expression, special) {
            out.add(&self.filled(&format!(" ({})", self.local(expression))));
        }
        out.end(kind::HEADING).add(&self.story_text(&page.text)).end(kind::PROSE);
        out
    }

    /// The title and epilogue of the story's ending, if one has come.
    pub(super) fn epilogue(&self, out: &mut Code) {
        for ending in &self.story.endings {
            out.when(cells::ending().get().is(cells::stable(&ending.id)), |come| {
                come.add(&self.story_text(&ending.title)).end(kind::HEADING);
                come.add(&self.story_text(ending.epilogue.as_deref().unwrap_or_default()))
                    .end(kind::NARRATION);
            });
        }
        if !self.story.grounds.is_empty() {
            out.when(cells::ending().get().is(DEATH), |dead| {
                _ = dead.text(self.word("death")).end(kind::HEADING)
            });
        }
    }
}
