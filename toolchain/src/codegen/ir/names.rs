//! Renames the symbols that the assembler would misread.

/// GNU `as` takes `table.b` for `table` as a byte, and rustc numbers its symbols with such endings.
/// Each gets an underscore, unless other files can see it.
pub fn without_size_suffixes(module: &str) -> String {
    let is_in_a_name = |character: char| character.is_alphanumeric() || "_.$-".contains(character);
    let has_suffix =
        |name: &str| name.rsplit_once('.').is_some_and(|(_, end)| end.len() == 1 && "bwlsBWLS".contains(end));
    let is_local = |name: &str| {
        let is_private = |line: &str| line.contains(" private ") || line.contains(" internal ");
        let defines = |line: &&str| {
            line.starts_with(&format!("@{name} ="))
                || (line.starts_with("define ") && line.contains(&format!("@{name}(")))
        };
        module.lines().find(defines).is_some_and(is_private)
    };
    let mut pieces = module.split('@');
    let mut out = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (name, rest) = piece.split_at(piece.find(|it| !is_in_a_name(it)).unwrap_or(piece.len()));
        out.extend(["@", name, if has_suffix(name) && is_local(name) { "_" } else { "" }, rest]);
    }
    out
}
