//! All that a game is made of, and its packs.

use crate::assets::{Assets, FALLBACK};
use crate::book::Book;
use crate::book::session::Session;
use crate::book::source::Source;
use crate::book::write::read_and_pack;
use crate::builtin;
use crate::disk::pack_name;
use crate::files::Files;
use crate::mod_screen::{self, Listing};
use crate::pack;
use crate::questions::Question;
use crate::report::{Report, Severity};
use anyhow::{Result, ensure};
use questling_core::pack::assets;
use questling_questions::BANKS;

#[derive(Clone)]
pub struct Content {
    pub assets: Assets,
    pub banks: Vec<Bank>,
    pub books: Vec<Source>,
    /// What the Mods screen shows.
    pub mods: Listing,
}

#[derive(Clone)]
pub struct Bank {
    pub title: String,
    /// Empty for any.
    pub language: String,
    pub questions: Vec<Question>,
}

impl Bank {
    pub fn shows_in(&self, language: &str, assets: &Assets) -> bool {
        ["", language, assets.word("question_language", language)].contains(&&*self.language)
    }
}

impl Content {
    /// The game without questions or books.
    pub fn bare() -> Result<Self> {
        Ok(Self {
            assets: Assets::built_in()?,
            banks: Vec::new(),
            books: Vec::new(),
            mods: Listing::default(),
        })
    }

    pub fn built_in() -> Result<Self> {
        let mut report = Report::default();
        let banks = BANKS.iter().map(|bank| Bank {
            title: bank.title.into(),
            language: bank.language.into(),
            questions: builtin::questions_of(bank, &mut report),
        });
        let this = Self { banks: banks.collect(), books: builtin::books(), ..Self::bare()? };
        ensure!(report.worst() < Some(Severity::Faulty), "the built-in questions are faulty:\n{report}");
        Ok(this)
    }

    /// A game of a book without a screen. Of the content, it uses only the questions and the words.
    pub fn into_session(mut self, book: &Book, language: &str, report: &mut Report) -> Result<Session> {
        self.books.clear();
        if !book.edition(language).has_riddles() {
            self.banks.clear();
        }
        Session::new(book, self.files()?, &self.assets, language, report)
    }

    /// The game's own pack.
    pub fn look(&self) -> Result<Vec<u8>> {
        pack::assets::build(&self.assets, |language| mod_screen::cards(&self.mods, &self.assets, language))
    }

    /// The game's own pack, and one for each bank and book.
    pub fn files(&self) -> Result<Files> {
        let (mut files, mut report) = (Files::default(), Report::default());
        files.add(assets::FILE, self.look()?);
        for Bank { title, language, questions } in self.banks.iter().filter(|bank| !bank.questions.is_empty())
        {
            files.add(pack_name(title, &files), pack::bank::build(title, language, questions));
        }
        for source in &self.books {
            let packed = read_and_pack(source, &self.assets, FALLBACK, &mut report);
            packed.into_iter().for_each(|(_, bytes)| files.add(pack_name(&source.id, &files), bytes));
        }
        ensure!(report.worst() < Some(Severity::Fatal), "a book is faulty:\n{report}");
        Ok(files)
    }
}
