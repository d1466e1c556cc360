//! The mods that are to be played together.

use super::code::Code;
use super::opened::Mod;
use super::package::{MAX_MODS, Package};
use super::record::Record;
use super::switches::{Position, Switches};
use super::{compose, families, summary};
use crate::assets::Assets;
use crate::content::Content;
use crate::mod_screen::{Counts, Listing, Reason, Status};
use crate::report::{Place, Report};

/// Some mods, and what has become of their records.
#[derive(Default)]
pub struct Collection {
    /// In their load order, once they have been composed.
    pub mods: Vec<Mod>,
    records: Vec<Record>,
    /// How many packages were past the limit.
    left_out: usize,
}

impl Collection {
    /// Opens the packages, all switched on. Those past the limit of 64 are counted, and not taken from the iterator.
    pub fn open(packages: impl ExactSizeIterator<Item = Package>) -> Self {
        let left_out = packages.len().saturating_sub(MAX_MODS);
        let mut mods: Vec<Mod> = packages.take(MAX_MODS).map(Mod::open).collect();
        for it in &mut mods {
            for problem in families::check_names(&it.manifest.content_types) {
                it.report_on_manifest(problem);
            }
        }
        Self { mods, records: Vec::new(), left_out }
    }

    /// Leaves only those mods on that the player has switched on.
    pub fn apply_switches(&mut self, switches: &Switches) {
        for it in &mut self.mods {
            let reason = match switches.position(&it.manifest) {
                Position::On => continue,
                Position::Off => "off",
                Position::Taken => "other_mod",
            };
            it.is_on = false;
            if it.loads() {
                it.status = Status::Disabled;
                it.reason = Some(Reason::new(reason, []));
            }
        }
    }

    /// Adds mods, which take the place of any with the same id.
    pub fn extend(&mut self, other: Self) {
        self.mods.retain(|it| other.mods.iter().all(|new| new.manifest.id != it.manifest.id));
        self.mods.extend(other.mods);
        self.left_out += other.left_out + self.mods.len().saturating_sub(MAX_MODS);
        self.mods.truncate(MAX_MODS);
    }

    /// The content with all that can be used of the mods. Each mod's status and report say what can't. Call it once.
    pub fn compose(&mut self, base: Content) -> Content {
        self.mods.sort_by_cached_key(|it| (it.manifest.load_order, it.manifest.id.clone(), it.label.clone()));
        let (mut content, records) = compose::run(&mut self.mods, base);
        self.records = records;
        let rows = (0..self.mods.len()).map(|index| summary::row(index, &self.mods, &self.records));
        content.mods = Listing::new(rows.collect());
        content
    }

    /// The problems of the mods that are on.
    pub fn report(&self) -> Report {
        let mut all = Report::default();
        for it in self.mods.iter().filter(|it| it.is_on) {
            all.0.extend(it.report.0.iter().cloned());
        }
        if self.left_out > 0 {
            let cause = format!("{} more are left out: the limit is {MAX_MODS} mods", self.left_out);
            all.add(&Place::new("mods"), Code::PastLimit.error(cause, "remove some"));
        }
        all
    }

    /// What has become of the records of the mod of that index.
    pub fn counts(&self, index: usize) -> Counts {
        summary::counts(self.records.iter().filter(|record| record.owner == index))
    }

    /// The status and counts of the mod of that index, as lines of English.
    pub fn describe(&self, index: usize, assets: &Assets) -> String {
        summary::describe(index, &self.mods, &self.records, assets)
    }

    /// Each mod's status, counts and problems, for pasting into a message. It says nothing of the player.
    pub fn summary(&self, assets: &Assets) -> String {
        let found = self.mods.len() + self.left_out;
        let loaded = self.mods.iter().filter(|it| it.loads()).count();
        let version = env!("CARGO_PKG_VERSION");
        let mut text =
            format!("Questling mod report\ngame version: {version}\nmods: {found} found, {loaded} loaded\n");
        for (index, it) in self.mods.iter().enumerate() {
            text += &format!("\n{}{}", self.describe(index, assets), it.report);
        }
        if self.left_out > 0 {
            text += &format!("\nThose past the limit of {MAX_MODS} mods are left out.\n");
        }
        text
    }
}
