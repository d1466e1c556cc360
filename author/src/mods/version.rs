//! Versions of mods and of the game.

use semver::Version;

/// A version's three numbers. Missing ones are 0, and a suffix such as `-beta` doesn't count.
pub fn parse(text: &str) -> Option<Version> {
    let without_suffix = text.trim().trim_start_matches(['v', 'V']).split(['-', '+']).next()?;
    let numbers: Vec<u64> = without_suffix.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    match numbers[..] {
        [major] => Some(Version::new(major, 0, 0)),
        [major, minor] => Some(Version::new(major, minor, 0)),
        [major, minor, patch] => Some(Version::new(major, minor, patch)),
        _ => None,
    }
}

pub fn of_game() -> Version {
    parse(env!("CARGO_PKG_VERSION")).expect("cargo checks it")
}
