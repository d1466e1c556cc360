//! The kinds of item that a page is made of.

stored_enum! {
    /// What an item is, and what its value means. Running text comes first, then choices, pictures,
    /// what challenges are made of, and the rows of lists.
    ItemKind: u16 {
        /// A section's text, or what someone says.
        Prose = 0,
        /// Stands out.
        Heading = 1,
        /// What the story tells.
        Narration = 2,
        /// A line of atmosphere.
        Mood = 3,
        /// Good news.
        Good = 4,
        /// Bad news.
        Bad = 5,
        /// A line that follows the one before without a gap.
        Line = 6,

        /// Enters the section at that address.
        Go = 16,
        /// Runs the routine at that address.
        Do = 17,
        /// Takes the challenge to that stage.
        Stage = 18,
        /// Goes on from a routine that had the screen to itself.
        NextScene = 19,
        /// Rolls the dice of a check.
        Roll = 20,
        /// Plays a round, with a feint of that level, or a forceful blow of its negative.
        Attack = 21,
        /// Plays many rounds with plain attacks.
        FightOut = 22,
        /// Gives the fight up.
        Yield = 23,
        /// Takes the last step back.
        Undo = 24,
        /// Means something to the screens alone.
        Command = 25,
        /// A [`Button`](Self::Button) that is listed among the choices.
        Press = 26,
        /// Has the player type something, and then runs the routine at that address.
        Type = 27,
        /// Runs the routine at that address. The story answers, or in a fight the foes.
        Act = 28,
        /// A [`Press`](Self::Press) that Escape chooses too. In a fight it is an [`Act`](Self::Act).
        Close = 29,
        /// Turns the party to the next foe.
        Aim = 30,
        /// Walks to that cell of the board. In a fight, it attacks whoever stands there.
        Walk = 31,

        /// The wide picture at that address.
        Banner = 32,
        /// The picture of someone who speaks.
        Portrait = 33,
        /// The picture of a foe.
        Foe = 34,
        /// The picture of one of the party.
        Ally = 35,
        /// A d20 that shows that number.
        Die = 36,
        /// The picture above a section's text.
        Illustration = 37,
        /// A picture that takes the whole screen before the page shows.
        FullPicture = 38,
        /// One of the book's colours, as `0x0RGB`.
        Colour = 39,
        /// Its text is the tiles of a board. The value tells them from other tiles.
        Tiles = 40,
        /// Its text is the figures on it, each a mask and a tile.
        Figures = 41,
        /// Its text is a [`Board`](crate::rules::book::board::Board). For a map, the value is the slot with the party's cell.
        Board = 42,
        /// The module at that address.
        Music = 43,
        /// The sound at that address, which plays once in a turn.
        Clip = 44,

        /// A way to the section at that address. It becomes a choice unless a challenge is under way.
        Link = 48,
        /// The same, for declining the challenge.
        Refusal = 49,
        /// Where winning the challenge leads.
        Won = 50,
        /// Where losing it leads.
        Lost = 51,
        /// What is checked, then each attribute. Also a fighter's name.
        Label = 52,
        /// Gives the latest fighter the routine at that address, which may take the place of an attack.
        Trick = 53,
        /// Like a link, but it becomes an [`Act`](Self::Act).
        ActLink = 54,
        /// Like a link, but it becomes a [`Type`](Self::Type).
        TypeLink = 55,
        /// Gives the latest fighter that [`Footing`](crate::rules::book::battlefield::Footing).
        Footing = 56,
        /// Gives it the slot that says how many more spells it can shake off.
        Wards = 57,

        /// A plain row of a list.
        Row = 64,
        /// A row that stands out.
        Caption = 65,
        /// A row with the picture at that address, which stands beside the next row too.
        Clock = 66,
        /// That next row.
        ClockFoot = 67,
        /// One of the hero's values. Its own value is a [`Field`](super::Field).
        Field = 68,
        /// A part of the hero's name. The first has the address of the portrait.
        Hero = 69,
        /// A short note above the text.
        Chip = 70,
        /// Runs the routine at that address.
        Button = 71,
        /// The life of one of the party. The value is what the last round has taken of it.
        AllyLife = 72,
        /// The same for a foe.
        FoeLife = 73,
    }
}

impl ItemKind {
    /// Whether it is running text.
    pub fn is_text(self) -> bool {
        self < Self::Go
    }

    /// The choice that it becomes, if it is a link.
    pub(crate) fn as_choice(self) -> Option<Self> {
        match self {
            Self::Link => Some(Self::Go),
            Self::ActLink => Some(Self::Act),
            Self::TypeLink => Some(Self::Type),
            _ => None,
        }
    }

    /// Whether it is listed below the text, for the player to choose.
    pub fn is_choice(self) -> bool {
        (Self::Go..=Self::Walk).contains(&self)
    }
}
