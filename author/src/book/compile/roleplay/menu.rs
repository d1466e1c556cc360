//! The lists that a role-playing book offers below the page.

/// A list that one of the buttons below the page opens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    Items,
    Abilities,
    Perks,
    Codex,
}

impl Menu {
    /// That of its view, its word and its button.
    pub(super) fn id(self) -> &'static str {
        match self {
            Self::Items => "items",
            Self::Abilities => "abilities",
            Self::Perks => "perks",
            Self::Codex => "codex",
        }
    }
}
