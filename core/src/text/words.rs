//! The game's own words, by id. `assets/words.csv` has their text.
//!
//! A language is a chunk for each of the [`PARTS`]: [`FINGERPRINT`], then each word after its length byte. In a word, the
//! codes from 1 to [`MAX_ARGUMENTS`] stand for arguments, and [`HOTKEY`] precedes a button's key.

use crate::bytes::{Reader, id};
use core::ops::Range;

/// In one word.
pub const MAX_ARGUMENTS: usize = 4;
/// The code before a button's key.
pub const HOTKEY: u8 = 5;

macro_rules! words {
    ($($name:ident)*) => {
        /// A row of `assets/words.csv`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word { $(#[doc = stringify!($name)] $name),* }

        /// In the order of [`Word`].
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
        /// Tells a pack that was made for another list of words.
        pub const FINGERPRINT: u32 = id(concat!($(stringify!($name)),*).as_bytes());
    };
}

words! {
    MenuGame MenuAbout MenuTitle MenuQuit QuestionLanguage Blank Verbatim Joined Hotkey Keyed Numbered Marked Percent Place
    ScoreRow ResultRow OutOf Back Continue Done More Saving Start HighScores Quit Statistics Language
    SystemKeys GermanKeys About Resume AboutHeading AboutGame AboutKeys AboutOriginal ChooseGame Classic
    Party Night ClassicRules PartyRules NightRules TopicsButton TimerOff TimerOn HowManyPlayers
    HowManyTeams WhichQuestions Same Different SameRules DifferentRules HowManyQuestions TypeNumber
    WhichPack Topics PackTopic Selected AllTopics NoTopics WhoIsPlayer WhoIsTeam ChangeWhich
    DeleteWhich NewName ChooseName ChangeName DeleteName ReallyDelete DeleteWarning NameOfPlayer
    NameOfTeam ChangeHeading TypeName NameTaken Shift Space Erase QuestionOf FinalQuestion TieBreak
    YourAnswer TeamAnswer Right RightForPoints Wrong TooLate Solution Worth TimeLeft
    Pause Joker NoAnswer TakeBack Paused PlayOn SaveAndLeave EndNight CancelGame YourWager WagerRules
    Stake Result Winner Draw WellPlayed ScoresOf NoScores PointsIn PerQuestion NewEntry ShowClassic
    ShowParty StatisticsOf StatisticsHeading NoNames Games Bar Previous Following Attention TryAgain
    NoQuestions TooThin NamesFull NightReplaces NightPackMissing PackDamaged PackOtherVersion PackTooMany PackTwin
    PackTwinBook SavedDamaged SavedNewer SavedInUse SavedOverflow DiskProtected DiskFull DiskNotValidated DiskError
    DiskAbsent InsertDisk DiskIsBack NoMemory NoCode
    Spread Indented Adventure NoBooks PackTooManyBooks PackBadCode WhichBook NewGame GoOn LoadSaved TakeHero EditHero
    ChangeHero HowToChange Less Greater Sheet SheetHeading Talk Silence ShowAll SelfTab ThingsTab JournalTab
    PartyTab TurnTab BookMenu SaveGame LoadGame LeaveBook WhereToSave WhatToLoad SlotEmpty SlotUsed
    SlotAutomatic TurnUsed TurnAutomatic TurnRow AnswerHeading SaveGone TheEnd NoWayOn TakeStepBack RollDice DieAgainst DieCosts Succeeds Fails
    DoubleOne DoubleTwenty Passed PassedWith Failed NoRiddle RiddleRight RiddleWrong ToTheFight
    Round Attack Feint Blow FightOut Yield Attacks Feints StrikesHard Parries Counters Confirms
    CannotAttack CannotParry Hit HitHard Fumbles Beaten Victory Defeat Retreat Loading BeforeJoker BetterLuck NothingChosen Mods SoundOn SoundOff
    SavedFallback SavesFull SaveTooLong LeaveAnyway SavedGames SavedGamesHeading SaveRow AutomaticSlot UnknownBook
    ChooseToDelete NoSavedGames ReallyDeleteSave

    MusicOn MusicOff Badge JoinedFour DecimalMark Gain Loss Child Normal Expert LevelButton LevelRules NameAndLevel Show
    ShowRules ShowShow HowLong Minutes AboutQuestions MousePort ParallelPort JoinHeading JoinHow JoinChoices
    JoinNames JoinButtons
    PortTaken FreeSeat Stick CursorKeys Mouse FireForName FireToLeave MouseJoins NextName SpellName NextLevel
    RemovePlayer StartShow Fox Owl Frog Cat Bear Robot SpeedRound BuzzerRound PickRound NumberRound FinalRound
    SpeedRules BuzzerRules PickRules NumberRules FinalRules RoundNumber RoundPlace PickTopic StakeOn StakeAll
    StakeQuarter StakeHalf StakeNothing KeypadLow KeypadMiddle KeypadHigh KeypadEnd HintAnswer HintBuzz
    HintOrder HintNumber HintListen HintSuspense HintAll HintSome HintNobody Standings Rematch
    ShowScores ToTitle PadLost PauseByFire

    SeasonButton NightSize Team StepBack RoundSize OnPaper Live ByPads PaperRules LiveRules PadsRules HandIn
    ToAnswers JoinInTurn HostPlays OnePoint Points HaveAnswered AllHaveAnswered WhatWasIt GiveOrder NearestWins
    PlayClip NoClip RightOrder GoesTo GoesToSome Skip MarkButton ShowAnswer WhoWasRight TeamToMark
    TeamToClick ScoresOfRound HowToScore LessOne LessHalf MoreHalf MoreOne EarlierRound LaterRound
    AfterRound RevealAll TieFor SharePlace AskNumber NoTieBreak SeasonIsFull WhichToDrop DecideLater
    DropOldest DropThis ChangeScores ShowStandings ChangeTeams OtherWay DeleteTeamWarning SeasonHeading
    NightsColumn WinsColumn PointsColumn NoNights SeasonDamaged EachNight DeleteNightWarning
    MarkAndScore GuessesButton GuessesHeading

    Aimed Regains Album ReadAgain EarlierPage LaterPage BackToPresent
    HowToWalk WalkOn StepsLeft Shoots FreeAttack OutOfReach Breaks Withstands
}

const COUNT: usize = NAMES.len();
/// Some of the words, which fill one chunk.
pub struct Part {
    /// Their numbers.
    pub words: Range<usize>,
    /// Where the chunk lies in memory.
    pub bytes: Range<usize>,
}

/// All words are more than a chunk can hold.
pub const PARTS: [Part; 2] = [
    Part { words: 0..Word::MusicOn as usize, bytes: 0..8192 },
    Part { words: Word::MusicOn as usize..COUNT, bytes: 8192..MAX_BYTES },
];
/// Of all words of a language.
pub const MAX_BYTES: usize = 8192 + 4608;
const _: () = assert!(COUNT <= 1024, "a word's number must fit ten bits in a widget");
const _: () = assert!(MAX_BYTES <= u16::MAX as usize, "a word's start must fit 16 bits");
const _: () = assert!(MAX_ARGUMENTS < HOTKEY as usize, "an argument's code must not be the hotkey's");

/// The words of one language.
pub struct Words {
    starts: [u16; COUNT],
    text: [u8; MAX_BYTES],
}

impl Words {
    /// All zeros.
    pub const EMPTY: Self = Self { starts: [0; COUNT], text: [0; MAX_BYTES] };

    /// Takes over the chunk of a part. Returns `None` if it is for another list of words.
    pub fn load(&mut self, part: &Part, chunk: &[u8]) -> Option<()> {
        let mut words = Reader(chunk);
        (words.u32() == FINGERPRINT).then_some(())?;
        self.text[part.bytes.clone()].get_mut(..chunk.len())?.copy_from_slice(chunk);
        for start in &mut self.starts[part.words.clone()] {
            *start = (part.bytes.start + chunk.len() - words.0.len()) as u16;
            words.text();
        }
        Some(())
    }

    /// Its text, with the codes for arguments and the hotkey in it.
    pub fn get(&self, word: Word) -> &[u8] {
        self.by_number(word as u16)
    }

    /// A word by its place in [`Word`].
    pub fn by_number(&self, number: u16) -> &[u8] {
        match self.text.get(self.starts[usize::from(number)].into()..) {
            Some([length, rest @ ..]) => rest.get(..usize::from(*length)).unwrap_or_default(),
            _ => &[],
        }
    }
}
