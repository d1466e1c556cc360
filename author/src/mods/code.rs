//! The codes of all that can be wrong with a mod. Their meanings go into the manual.

use crate::report::{Problem, Report, Severity};

macro_rules! codes {
    ($($variant:ident $name:literal $meaning:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Code { $($variant),* }

        /// In the order of [`Code`].
        pub const MEANINGS: &[(&str, &str)] = &[$(($name, $meaning)),*];
    };
}

codes! {
    Unreadable "unreadable" "The folder or archive, or a file in it, can't be read"
    ForbiddenFile "forbidden_file" "It holds a script or an executable. The whole mod is refused"
    UnsafePath "unsafe_path" "A path or a link leaves the mod's folder, or two files differ in letter case only"
    PastLimit "past_limit" "Something is larger, more numerous or deeper than its limit"
    NoManifest "no_manifest" "There is no `mod.json`"
    BadManifest "bad_manifest" "`mod.json` is faulty. As a warning: it has an unknown field, which is ignored"
    NeedsNewerGame "needs_newer_game" "`game_version` or `manifest_version` is later than this Questling's"
    DuplicateMod "duplicate_mod" "Another package has the same id. The one with the higher version loads"
    MissingDependency "missing_dependency" "A mod that it needs is missing, off or invalid"
    DependencyVersion "dependency_version" "A mod that it needs has another version"
    TooManyFaults "too_many_faults" "So many of its records break a book or a limit of the game that none is used"
    UnsupportedFamily "unsupported_family" "`content_types` names a family that Questling doesn't have"
    UnreadFile "unread_file" "Nothing reads this file"
    BadFile "bad_file" "A file is no JSON, or no table with a column `key`. It counts as one rejected record"
    BadRecord "bad_record" "A record is no object, or its `op` is unknown"
    BadId "bad_id" "An id is missing or malformed, or doesn't start with the mod's id"
    DuplicateId "duplicate_id" "The mod adds the same id twice"
    UnknownField "unknown_field" "A record's field or a table's column is unknown to its family"
    MissingField "missing_field" "A record lacks a field that its family needs"
    BadValue "bad_value" "A field's value is of the wrong kind or out of range"
    BadPatch "bad_patch" "A patch's change is malformed, or doesn't suit its field"
    BadCondition "bad_condition" "A `when` is malformed, or not allowed there"
    NeedsManifestVersion "needs_manifest_version" "`patch` and `when` need `\"manifest_version\": 2`"
    UndeclaredOverride "undeclared_override" "The record changes something that `overrides` doesn't name"
    MissingTarget "missing_target" "There is nothing of that id to replace, patch or remove"
    Retired "retired" "The record changes something that has been removed"
    UndeclaredCollision "undeclared_collision" "Two mods write the same thing, and neither `supersedes` the other. The later one wins"
    UndeclaredDependency "undeclared_dependency" "A value refers to a mod that isn't in `dependencies`"
    MissingReference "missing_reference" "A value names an adventure, or something in one, that doesn't exist. In a story, it is a warning"
    AssetMissing "asset_missing" "A file that a record names isn't there. As a warning: an image's id doesn't resolve, and a placeholder shows"
    BadImage "bad_image" "A picture is damaged, too large, or not of its `format`"
    UnknownToken "unknown_token" "A theme's token is ignored"
    LowContrast "low_contrast" "Text would be hard to read"
    BadText "bad_text" "A text is too long, or has characters or placeholders that the game can't show"
    MissingText "missing_text" "A key has no text, so the key itself shows"
    BadQuestion "bad_question" "A fault or warning that `check` gives for any question"
    BadBook "bad_book" "A fault or warning that `check` gives for any book, world, story or screen"
}

impl Code {
    pub fn name(self) -> &'static str {
        MEANINGS[self as usize].0
    }

    pub fn error(self, cause: impl Into<String>, fix: impl Into<String>) -> Problem {
        self.mark(Severity::Fatal.because(cause, fix))
    }

    pub fn warning(self, cause: impl Into<String>, fix: impl Into<String>) -> Problem {
        self.mark(Severity::Warning.because(cause, fix))
    }

    /// A problem keeps a code that it has.
    pub fn mark(self, problem: Problem) -> Problem {
        Problem { code: if problem.code.is_empty() { self.name() } else { problem.code }, ..problem }
    }

    pub fn mark_all(self, report: Report) -> Report {
        Report(report.0.into_iter().map(|(place, problem)| (place, self.mark(problem))).collect())
    }
}

pub fn missing_field(name: &str) -> Problem {
    Code::MissingField.error(format!("\"{name}\" is missing"), "add it")
}
