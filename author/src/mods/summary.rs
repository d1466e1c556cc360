//! What has become of one mod, in numbers and in words.

use super::families;
use super::opened::Mod;
use super::record::{Outcome, Record};
use crate::assets::{Assets, FALLBACK};
use crate::mod_screen::{Counts, Row};
use crate::text::printable;

pub fn counts<'a>(records: impl IntoIterator<Item = &'a Record>) -> Counts {
    let mut counts = Counts::default();
    for record in records {
        match record.outcome {
            Outcome::Applied => counts.applied += 1,
            Outcome::Rejected => counts.rejected += 1,
            Outcome::Replaced(_) => counts.replaced += 1,
            Outcome::Withheld(_) => counts.withheld += 1,
        }
    }
    counts
}

fn records_of(owner: usize, records: &[Record]) -> Vec<&Record> {
    records.iter().filter(|record| record.owner == owner).collect()
}

/// A line for the counts of each family, and one for each record that is unused without being faulty.
fn details(own: &[&Record], mods: &[Mod]) -> Vec<String> {
    let mut lines = Vec::new();
    for name in families::names() {
        let counts = counts(own.iter().copied().filter(|record| record.schema.name == name));
        if counts.read() > 0 {
            lines.push(format!("{name}: {counts}"));
        }
    }
    for Record { id, outcome, .. } in own {
        match outcome {
            Outcome::Replaced(winner) => {
                lines.push(format!("replaced: {id}: {} writes it last", mods[*winner].manifest.id))
            }
            Outcome::Withheld(need) => lines.push(format!("withheld: {id}: {need}")),
            Outcome::Applied | Outcome::Rejected => {}
        }
    }
    lines
}

/// For a terminal.
pub fn describe(owner: usize, mods: &[Mod], records: &[Record], assets: &Assets) -> String {
    let it = &mods[owner];
    let mut title = it.manifest.id.clone();
    if !it.manifest.version.is_empty() {
        title += &format!(" {}, order {}", it.manifest.version, it.manifest.load_order);
    }
    let mut lines = vec![format!("{title}: {}", it.status.word(assets, FALLBACK))];
    lines.extend(it.reason.iter().map(|reason| reason.words(assets, FALLBACK)));
    if it.loads() {
        let own = records_of(owner, records);
        lines.push(format!("in all: {}; files not read: {}", counts(own.iter().copied()), it.unread_files));
        lines.extend(details(&own, mods));
    }
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n    ") + "\n"
}

/// For the Mods screen.
pub fn row(owner: usize, mods: &[Mod], records: &[Record]) -> Row {
    let it = &mods[owner];
    let own = records_of(owner, records);
    let mut lines = vec![format!("{}  {}", it.manifest.id, it.manifest.author)];
    lines.extend(details(&own, mods));
    for (place, problem) in &it.report.0 {
        let place = place.to_string();
        let file = place.strip_prefix(&it.label).unwrap_or_default().trim_start_matches('/');
        lines.push(format!("{} {file}: {}. Fix: {}", problem.code, problem.cause, problem.fix));
    }
    Row {
        title: format!("{} {}", it.manifest.name, it.manifest.version),
        status: it.status,
        reason: it.reason.clone(),
        is_on: it.is_on,
        counts: it.loads().then(|| counts(own)),
        unread_files: it.unread_files,
        description: it.manifest.description.clone(),
        details: lines,
    }
}
