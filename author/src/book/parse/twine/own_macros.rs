//! The names of the macros that Questling adds, and of their arguments.

const MACROS: [(&str, &[&str]); 13] = [
    ("check", &["attribute", "skill", "attributes", "modifier", "passed", "failed"]),
    (
        "fight",
        &["attack", "parry", "dice", "bonus", "life", "limit", "armour", "pictures", "yield", "won", "lost"],
    ),
    ("question", &["category", "difficulty", "right", "wrong"]),
    ("item", &["name", "count"]),
    ("shop", &["name"]),
    ("talk", &["name"]),
    ("picture", &["name", "full"]),
    ("map", &["name", "entrance", "text"]),
    ("event", &["name"]),
    ("time", &["hours"]),
    ("rest", &["name"]),
    ("music", &["name"]),
    ("sound", &["name"]),
];

pub fn is_own_macro(name: &str) -> bool {
    MACROS.iter().any(|(own, _)| *own == name)
}

pub fn arguments_of(name: &str) -> &'static [&'static str] {
    MACROS.iter().find(|(own, _)| *own == name).map_or(&[], |(_, arguments)| arguments)
}
