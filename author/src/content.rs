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
use crate::music::Music;
use crate::pack;
use crate::questions::Question;
use crate::report::{Report, Severity};
use anyhow::{Result, anyhow, ensure};
use questling_core::catalog::shelf::MAX_BOOKS;
use questling_core::pack::assets;
use questling_core::pack::recording::MUSIC_FILE;
use questling_questions::BANKS;
use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

/// The sources of one game. Mods change it before it is packed.
#[derive(Clone)]
pub struct Content {
    /// Words, colours and pictures.
    pub assets: Assets,
    /// Each becomes a pack of questions.
    pub banks: Vec<Bank>,
    /// Each becomes a pack too.
    pub books: Vec<Source>,
    /// What the Mods screen shows.
    pub mods: Listing,
}

/// Checked questions that go into one pack.
#[derive(Clone)]
pub struct Bank {
    /// What the game calls the pack.
    pub title: String,
    /// The tag of the language that it shows in. If it is empty, it shows in all.
    pub language: String,
    /// In the order in which a quiz night asks them.
    pub questions: Vec<Question>,
}

impl Bank {
    /// Whether it comes with the game.
    fn is_own(&self) -> bool {
        self.is_main_bank() || self.is_own_night()
    }

    fn is_main_bank(&self) -> bool {
        BANKS.iter().any(|own| own.title == self.title && own.language == self.language)
    }

    fn is_own_night(&self) -> bool {
        let is_it = |own: &questling_questions::Bank| own.nights.contains(format!("{}.csv", self.title));
        BANKS.iter().any(|own| own.language == self.language && is_it(own))
    }

    /// Whether the game offers it while it is set to that language.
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

    /// The game with its own questions and books.
    pub fn built_in() -> Result<Self> {
        static READ: LazyLock<Result<Content>> = LazyLock::new(Content::read_built_in);
        READ.as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
    }

    /// The same with the long adventure.
    pub fn whole() -> Result<Self> {
        Self::built_in().map(Self::with_long_adventure)
    }

    fn read_built_in() -> Result<Self> {
        let mut report = Report::default();
        let mut this = Self { books: builtin::books(), ..Self::bare()? };
        for own in &BANKS {
            let bank = |title: &str, questions| Bank {
                title: title.into(),
                language: own.language.into(),
                questions,
            };
            this.banks.push(bank(own.title, builtin::questions_of(own, &mut report)));
            for night in builtin::nights_of(own, &mut report).into_iter().filter(|night| !night.is_empty()) {
                this.banks.push(bank(&night[0].origin.clone(), night));
            }
        }
        ensure!(report.worst() < Some(Severity::Faulty), "the built-in questions are faulty:\n{report}");
        Ok(this)
    }

    /// Adds the long adventure, if the shelf has room. It comes after the mods, since one that was written for
    /// "every adventure" can't have meant it.
    pub fn with_long_adventure(mut self) -> Self {
        if self.books.len() < MAX_BOOKS {
            self.books.extend(builtin::long_adventure());
        }
        self
    }

    /// Has the long adventure in one language, in place of our questions and other books.
    pub fn for_adventure_floppy(mut self, language: &str) -> Self {
        self.banks.retain(|bank| !bank.is_own());
        self.books.retain(|book| !builtin::has_book(&book.id));
        self.books.extend(builtin::long_adventure().map(|mut source| {
            source.additions.only_language = Some(language.into());
            source
        }));
        self.with_first_language(language)
    }

    /// Leaves out what the standard floppy has no room for: half of our bank, and our quiz nights.
    pub fn for_standard_floppy(mut self) -> Self {
        self.banks.retain(|bank| !bank.is_own_night());
        for bank in self.banks.iter_mut().filter(|bank| bank.is_main_bank()) {
            bank.questions.retain(|question| !builtin::is_extra(question));
        }
        self
    }

    /// Leaves out our books, and our questions in other languages.
    pub fn for_quiz_floppy(mut self, language: &str) -> Self {
        self.banks.retain(|bank| !bank.is_own() || bank.shows_in(language, &self.assets));
        self.books.retain(|book| !builtin::has_book(&book.id));
        self.with_first_language(language)
    }

    /// A start reads the first language's words without a seek, which saves most of a second on a floppy.
    fn with_first_language(mut self, language: &str) -> Self {
        self.assets.languages.sort_by_key(|tag| tag != language);
        self
    }

    /// The names of the packs that are ours and not a mod's, those first that matter most in a language.
    pub fn own_packs(&self, language: &str) -> Vec<String> {
        let banks = self.banks.iter().filter(|bank| bank.is_own());
        let (spoken, others): (Vec<&Bank>, Vec<&Bank>) =
            banks.partition(|bank| bank.shows_in(language, &self.assets));
        let books = self.books.iter().map(|book| &book.id).filter(|id| builtin::has_book(id));
        let titles = spoken
            .into_iter()
            .map(|bank| &bank.title)
            .chain(books)
            .chain(others.into_iter().map(|bank| &bank.title));
        titles.map(|title| pack_name(title, &Files::default())).collect()
    }

    /// A game of a book without a screen. Of the content, it uses only the questions and the words.
    pub fn into_session(mut self, book: &Book, language: &str, report: &mut Report) -> Result<Session> {
        self.books.clear();
        if !book.edition(language).has_riddles() {
            self.banks.clear();
        }
        Session::new(book, self.files()?, &self.assets, language, report)
    }

    /// `Game.pack`: the palette, fonts, words, pictures and sounds, and the Mods screen.
    pub fn game_pack(&self) -> Result<Vec<u8>> {
        pack::assets::build(&self.assets, |language| mod_screen::cards(&self.mods, &self.assets, language))
    }

    /// The game's own pack, its music, and a pack for each bank and book.
    pub fn files(&self) -> Result<Files> {
        let (mut files, mut report) = (Files::default(), Report::default());
        files.add(assets::FILE, self.game_pack()?);
        files.add(MUSIC_FILE, Music::built_in()?.pack());
        for Bank { title, language, questions } in self.banks.iter().filter(|bank| !bank.questions.is_empty())
        {
            files.add(pack_name(title, &files), pack::bank::build(title, language, questions));
        }
        for source in &self.books {
            if let Some(bytes) = book_pack(source, &self.assets, &mut report) {
                files.add(pack_name(&source.id, &files), bytes);
            }
        }
        ensure!(report.worst() < Some(Severity::Fatal), "a book is faulty:\n{report}");
        Ok(files)
    }
}

/// The latest pack of each book is kept, so that switching a mod compiles only the books that it changes.
fn book_pack(source: &Source, assets: &Assets, report: &mut Report) -> Option<Vec<u8>> {
    struct Packed {
        source: Source,
        assets: Assets,
        bytes: Vec<u8>,
    }
    static LATEST: Mutex<BTreeMap<String, Packed>> = Mutex::new(BTreeMap::new());
    let latest = || LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(packed) = latest().get(&source.id).filter(|it| it.source == *source && it.assets == *assets) {
        return Some(packed.bytes.clone());
    }
    let (_, bytes) = read_and_pack(source, assets, FALLBACK, report)?;
    let packed = Packed { source: source.clone(), assets: assets.clone(), bytes: bytes.clone() };
    latest().insert(source.id.clone(), packed);
    Some(bytes)
}
