//! One mod: its manifest, its files, and what has become of it.

use super::code::Code;
use super::gallery::Gallery;
use super::manifest::{FORMAT, Manifest};
use super::package::{MANIFEST, Package, Refusal};
use super::version;
use crate::files::Files;
use crate::mod_screen::{Reason, Status};
use crate::report::{Place, Problem, Report};

/// A package that has been opened, whether or not it loads.
pub struct Mod {
    /// What stands for its folder or archive in messages.
    pub label: String,
    /// If it can't be read, the id and the name are those of the package.
    pub manifest: Manifest,
    /// By their paths from the manifest's folder.
    pub files: Files,
    /// Whether it loads. This is final once its collection has been composed.
    pub status: Status,
    /// Whether the player has switched it on.
    pub is_on: bool,
    /// Its problems.
    pub report: Report,
    pub(super) reason: Option<Reason>,
    pub(super) unread_files: usize,
    pub(super) gallery: Gallery,
}

impl Mod {
    pub(super) fn open(Package { label, name, is_folder, files }: Package) -> Self {
        let mut this = Self {
            label,
            manifest: Manifest { id: name.clone(), name: name.clone(), ..Manifest::default() },
            files: Files::default(),
            status: Status::Loaded,
            is_on: true,
            report: Report::default(),
            reason: None,
            unread_files: 0,
            gallery: Gallery::default(),
        };
        match files {
            Ok(files) => {
                this.files = files;
                this.read_manifest(is_folder.then_some(&name));
            }
            Err(Refusal { file, code, problem }) => {
                this.report.add(&this.place(&file), *problem);
                let status = if code == Code::NoManifest { Status::Ignored } else { Status::Invalid };
                this.set_status(status, code, [if file.is_empty() { name } else { file }]);
            }
        }
        this
    }

    fn read_manifest(&mut self, folder: Option<&str>) {
        let (manifest, report) = Manifest::read(&self.place(MANIFEST), self.bytes(MANIFEST), folder);
        self.report = report;
        let Some(manifest) = manifest else { return self.set_status(Status::Invalid, Code::BadManifest, []) };
        let (ours, format) = (version::of_game(), manifest.format);
        let needed = manifest.game_version.clone().unwrap_or(ours.clone());
        self.manifest = manifest;
        if needed > ours || format > FORMAT {
            let cause = format!(
                "it needs Questling {needed} and manifest_version {format}, and this is {ours} with {FORMAT}"
            );
            self.report_on_manifest(Code::NeedsNewerGame.error(cause, "update Questling"));
            self.set_status(Status::Invalid, Code::NeedsNewerGame, [needed.max(ours).to_string()]);
        }
    }

    pub(super) fn loads(&self) -> bool {
        matches!(self.status, Status::Loaded | Status::Conflicting)
    }

    /// Empty if there is no such file.
    pub(super) fn bytes(&self, path: &str) -> &[u8] {
        self.files.find(path).map_or(&[], |(_, bytes)| bytes)
    }

    /// One of its files, for messages.
    pub(super) fn place(&self, path: &str) -> Place {
        Place::new(format!("{}/{path}", self.label).trim_end_matches('/'))
    }

    /// The code names the word that gives the reason, and the arguments fill its placeholders.
    pub(super) fn set_status(&mut self, status: Status, code: Code, arguments: impl Into<Vec<String>>) {
        self.status = status;
        self.reason = Some(Reason::new(code.name(), arguments));
    }

    pub(super) fn report_on_manifest(&mut self, problem: Problem) {
        self.report.add(&self.place(MANIFEST), problem);
    }
}
