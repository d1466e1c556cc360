//! Text that was likely meant as a link, a function or markup, and would show as it stands.

use crate::report::{Problem, Severity::Warning};
use crate::text::{excerpt, pattern};
use regex_lite::Regex;
use std::sync::LazyLock;

/// Where a text stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Context {
    /// On a line of a section.
    Line,
    /// Before the number of a link.
    Link,
    /// In a function's field.
    Function,
    /// In the introduction or the closing text, where nobody expects a link.
    Head,
}

struct Slip {
    /// Its first group is quoted in the warning.
    pattern: &'static str,
    contexts: &'static [Context],
    cause: &'static str,
    fix: &'static str,
}

const IN_SECTIONS: &[Context] = &[Context::Line, Context::Function];
const ANYWHERE: &[Context] = &[Context::Line, Context::Link, Context::Function, Context::Head];
const WRITE_A_LINK: &str = "write a link like: Go down. [12]; for text, use round brackets";

/// Of those that a text holds, the first is reported.
const SLIPS: [Slip; 9] = [
    Slip {
        pattern: r"(\[ ?\d{1,6} ?\])",
        contexts: &[Context::Line, Context::Link],
        cause: "this [number] is no link, since it doesn't end its line",
        fix: "give each link a line of its own, with the number last",
    },
    Slip {
        pattern: r"(\[ ?\d{1,6} ?\])",
        contexts: &[Context::Function],
        cause: "this [number] is no link, since it stands within a function",
        fix: "for a link with a condition, write [[LINK;condition;section;text]]",
    },
    Slip {
        pattern: r"(\[ ?[A-Z]{2}\w* ?;[^\]]*\]*)",
        contexts: ANYWHERE,
        cause: "this is no function",
        fix: "put functions into a section, between [[ and ]]",
    },
    Slip {
        // At the end of the line, one word at its start, with a digit, or as Markdown writes a link.
        pattern: r"(\[[^\[\]]*\]\W*$|^\[[^\[\] ]+\]|\[[^\[\]]*\d[^\[\]]*\]|\[[^\[\]]*\]\([^()]*\))",
        contexts: IN_SECTIONS,
        cause: "this is no link, since a link's brackets hold only a section's number",
        fix: WRITE_A_LINK,
    },
    Slip {
        pattern: r"(\[ ?\d+\W*|\b\d+ ?\]|(?:->|=>|→) ?\w+\W*)$",
        contexts: &[Context::Line],
        cause: "this is no link, since a link's number stands between [ and ]",
        fix: WRITE_A_LINK,
    },
    Slip {
        pattern: r"(\{\w+)[^}]*$",
        contexts: ANYWHERE,
        cause: "this placeholder is not closed",
        fix: "end it with }",
    },
    Slip {
        pattern: r"(^//.*|/\*.*\*/|<!--.*)",
        contexts: ANYWHERE,
        cause: "a book has no comments",
        fix: "remove it",
    },
    Slip {
        pattern: r"(?i)(<(?:[biup]|em|strong|br ?/?)>|</\w+>|<(?:a|img|font|span) [^>]*>)",
        contexts: ANYWHERE,
        cause: "a book has no HTML",
        fix: "write plain text; each line is a paragraph",
    },
    Slip {
        pattern: r"(\*\*[^* ][^*]*\*\*|__[^_ ][^_]*__)",
        contexts: ANYWHERE,
        cause: "a book has no bold or italic text",
        fix: "write plain text",
    },
];

/// Each pattern needs one of these, and most paragraphs have none.
const SIGNS: [char; 9] = ['[', ']', '{', '<', '>', '→', '/', '*', '_'];

/// The warning that a text deserves, if any.
pub fn find(text: &str, context: Context) -> Option<Problem> {
    static PATTERNS: LazyLock<[Regex; SLIPS.len()]> =
        LazyLock::new(|| SLIPS.map(|slip| pattern(slip.pattern)));
    if !text.contains(SIGNS) {
        return None;
    }
    let mut candidates = SLIPS.iter().zip(&*PATTERNS).filter(|(slip, _)| slip.contexts.contains(&context));
    candidates.find_map(|(slip, pattern)| {
        let found = excerpt(&pattern.captures(text)?[1]);
        Some(Warning.because(format!("{}, so {found} shows as it stands", slip.cause), slip.fix))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_prose_is_no_slip() {
        let texts = [
            "The sign says Beware of the Dgo [sic] and nothing else.",
            "* * *",
            "3 < 4, and 5 > 2 * 2",
            "Sign here: ______ and here: ______",
            "It costs {H} Heller (12).",
            "See http://example.org/map for the map.",
        ];
        for text in texts {
            assert!(find(text, Context::Line).is_none(), "{text}");
        }
    }
}
