//! Questions for the quiz.

use super::locales;
use crate::content::{Bank, Content};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields, without_nulls};
use crate::mods::manifest::Manifest;
use crate::mods::names::{language_tag, to_name};
use crate::mods::opened::Mod;
use crate::mods::reader::Reader;
use crate::mods::references;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::pack::bank::named_id;
use crate::questions::media::{self, Attachment};
use crate::questions::read::kinds;
use crate::questions::{self, Kind, Question, check, kind_name, rounds};
use crate::report::{Place, Report};
use crate::text::{decode, excerpt, fold, tidy};
use serde_json::json;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

const ANSWERS: [&str; 4] = ["correct", "wrong1", "wrong2", "wrong3"];

const SCHEMA: Schema = Schema {
    name: "questions",
    folder: "content/questions",
    about: "Any [question file](questions.md), or records. A mod's questions are one pack under its name. Those in a folder such as `de` show in that language only.

A row with the id `x` in `my_mod` gets the id `my_mod:x`. A built-in question's id is its language and its id with `_` between the words, such as `en_arts_mona_lisa`. To replace one, give a row that id and list it in `overrides`. A removed question is no longer asked.",
    fields: &[
        field("question", Type::Text, "Up to 300 characters").required().example(r#""How many sides has the die of our gamebooks?""#),
        field("correct", Type::Text, "Up to 70 characters, like each answer").required().example(r#""Twenty""#),
        field("wrong1", Type::Text, "A wrong answer. A choice needs one").example(r#""Six""#),
        field("wrong2", Type::Text, "Another").example(r#""Twelve""#),
        field("wrong3", Type::Text, "A third").example(r#""Eight""#),
        field("category", Type::Text, "Without it, the mod's name").example(r#""Games""#),
        field("difficulty", Type::Integer(1, 5), "3 without it").example("2"),
        field("note", Type::Text, "Shows after the answer"),
        field("kind", Type::Choice(&["choice", "number", "order", "open"]), "How it is answered. Without it, the answers decide"),
        field("picture", Type::File, "Shows beside the question"),
        field("sound", Type::File, "Plays while the question is asked"),
        field("round", Type::Text, "Its round at a quiz night"),
        field("points", Type::Text, "What it wins at a quiz night, such as `\"1.5\"`"),
        field("language", Type::Language, "Without it, it shows in every language"),
    ],
    max_records: questions::MAX_QUESTIONS,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    // That field marks a download from Open Trivia DB.
    holds_records: |file| !decode(file.bytes).contains("\"correct_answer\""),
    read_other_files: read_question_files,
    built_in,
    verify,
    apply,
    ..Family::DEFAULT
};

fn built_in(content: &Content) -> Vec<(String, Fields)> {
    let mut entries = Vec::new();
    for bank in &content.banks {
        let entry = |question| (built_in_id(bank, question), to_fields(question, &bank.language));
        entries.extend(bank.questions.iter().map(entry));
    }
    entries
}

fn built_in_id(bank: &Bank, question: &Question) -> String {
    format!("{}_{}", bank.language, to_name(&question.id))
}

fn to_fields(question: &Question, language: &str) -> Fields {
    let answers = question.answers_with_the_right_one_first();
    let mut fields = without_nulls(json!({
        "question": question.text,
        "category": question.category(),
        "difficulty": question.difficulty,
        "note": question.note,
        "kind": (question.kind != Kind::Choice).then(|| kind_name(question.kind)),
        "round": Some(&question.round).filter(|round| !round.is_empty()),
        "points": question.points.map(|halves| rounds::decimal(halves.into())),
        "language": language_tag(language),
    }));
    fields.extend(ANSWERS.into_iter().zip(answers).map(|(name, answer)| (name.into(), answer.into())));
    fields
}

fn to_question(id: &str, fields: &Fields, place: &Place, report: &mut Report) -> Question {
    let text = |name| tidy(fields.text(name));
    let mut question = Question {
        place: place.clone(),
        id: id.into(),
        category: text("category"),
        difficulty: fields.number("difficulty").map(|level| level as u8),
        text: text("question"),
        answers: ANSWERS
            .into_iter()
            .filter(|name| *name == ANSWERS[0] || !fields.text(name).is_empty())
            .map(text)
            .collect(),
        note: text("note"),
        picture: Attachment::named(fields.text("picture")),
        sound: Attachment::named(fields.text("sound")),
        round: text("round"),
        points: rounds::half_points(fields.text("points"), place, report),
        ..Question::default()
    };
    let kind = kinds::named(fields.text("kind"), place, report);
    kinds::assign(&mut question, kind, false, report);
    question
}

/// Reads the pictures and sounds, whose paths start with a mod's id.
fn load_media(questions: &mut [Question], mods: &[Mod], report: &mut Report) {
    media::load(questions, &|path| Ok(references::bytes(path, mods).to_vec()), report);
}

/// Makes fields of the files that a row names from the folder of its table. One that isn't there is left out.
fn add_media_fields(question: &Question, table: &str, reader: &mut Reader, fields: &mut Fields) {
    let (owner, folder) = (reader.owner(), table.rsplit_once('/').map_or("", |(folder, _)| folder));
    for (field, name) in
        ["picture", "sound"].into_iter().zip(question.file_names()).filter(|(_, name)| !name.is_empty())
    {
        let path = format!("{folder}/{}", name.replace('\\', "/").trim_start_matches("./"));
        if owner.files.find(&path).is_some() {
            reader.mark_read(&path);
            fields.insert(field.into(), format!("{}/{path}", owner.manifest.id).into());
        } else {
            let cause =
                format!("the question plays without the {field} {}: there is no such file", excerpt(name));
            reader
                .found
                .report
                .add(&question.place, Code::AssetMissing.warning(cause, format!("put it into {folder}")));
        }
    }
}

fn is_source(path: &Path, bytes: &[u8]) -> bool {
    questions::is_source(path) || questions::is_moodle_source(path, || bytes.into())
}

fn read_question_files(reader: &mut Reader) {
    let mut taken_names = HashSet::new();
    for file in reader.unread_files().into_iter().filter(|file| is_source(file.path.as_ref(), file.bytes)) {
        reader.mark_read(file.path);
        let mut report = Report::default();
        let found = questions::read::file(&reader.owner().place(file.path).file, file.bytes, &mut report);
        // The checks of the questions as a whole follow when they are packed.
        let (playable, faults) = check::each(found);
        report.0.extend(faults.0);
        reader.add_report(Code::BadQuestion, report);
        let language = language_of_folder(file.name);
        for question in playable {
            let mut record = reader.new_record(question.place.clone());
            record.id = record_id(&question, language, &reader.owner().manifest, &mut taken_names);
            record.fields = to_fields(&question, language);
            add_media_fields(&question, file.path, reader, &mut record.fields);
            reader.add(record, Ok(()));
        }
    }
}

/// Empty unless the path starts with a language of two letters. A folder such as `art` is none.
fn language_of_folder(path: &str) -> &str {
    match path.split_once('/') {
        Some((folder, _)) if folder.split(['-', '_']).next().is_some_and(|tag| tag.len() == 2) => folder,
        _ => "",
    }
}

fn record_id(
    question: &Question,
    language: &str,
    manifest: &Manifest,
    taken_names: &mut HashSet<String>,
) -> String {
    if manifest.overrides.contains(&question.id.to_lowercase()) {
        return question.id.to_lowercase();
    }
    let prefix = format!("{}:", manifest.id);
    let name = to_name(question.id.strip_prefix(&prefix).unwrap_or(&question.id));
    // Files often number their rows from 1, so a question whose id is taken is known by its wording.
    if name.is_empty() || !taken_names.insert(name.clone()) {
        let wording = format!(
            "{}{}{}",
            question.text,
            question.answers[question.right],
            question.file_names().concat()
        );
        return format!("{prefix}q{:08x}", named_id(language, &wording));
    }
    prefix + &name
}

fn verify(check: &mut Check) {
    let (_, faults) =
        check::each(vec![to_question(check.id, check.fields, check.place, &mut Report::default())]);
    for (_, problem) in faults.0 {
        check.add(Code::BadQuestion.mark(problem));
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let mut changed: HashMap<&str, &Entry> = HashMap::new();
    // By the mod's index and the language.
    let mut packs: BTreeMap<(usize, String), Vec<&Entry>> = BTreeMap::new();
    for &entry in entries {
        match entry.added_by {
            None => {
                changed.insert(&entry.id, entry);
            }
            Some(_) if entry.is_removed => {}
            Some(owner) => {
                let language = language_tag(entry.fields.text("language")).unwrap_or_default();
                packs.entry((owner, language)).or_default().push(entry);
            }
        }
    }
    if !changed.is_empty() {
        for bank in &mut build.content.banks {
            change_bank(bank, &changed, build.mods);
        }
    }
    for ((owner, language), entries) in packs {
        add_pack(owner, language, &entries, build);
    }
    warn_of_language_without_questions(build);
}

fn change_bank(bank: &mut Bank, changed: &HashMap<&str, &Entry>, mods: &[Mod]) {
    let change = |old: &Question| match changed.get(&*built_in_id(bank, old)) {
        None => Some(old.clone()),
        Some(entry) if entry.is_removed => None,
        Some(entry) => {
            let mut new = to_question(&old.id, &entry.fields, &old.place, &mut Report::default());
            if new.text == old.text {
                new.picture = new.picture.or_else(|| old.picture.clone());
                new.sound = new.sound.or_else(|| old.sound.clone());
            }
            (new.origin, new.is_night_only) = (old.category().into(), old.is_night_only);
            if new.answers == old.answers_with_the_right_one_first() {
                new.answers = old.answers.clone();
                new.right = old.right;
            }
            Some(new)
        }
    };
    let mut questions: Vec<Question> = bank.questions.iter().filter_map(change).collect();
    load_media(&mut questions, mods, &mut Report::default());
    // The check drops a note that doesn't fit, and joins categories past the limit.
    bank.questions = check::pack(questions, &mut Report::default());
}

fn warn_of_language_without_questions(build: &mut Build) {
    let Content { assets, banks, .. } = &build.content;
    let has_none = |language: &&String| banks.iter().all(|bank| !bank.shows_in(language, assets));
    if let Some(language) = assets.languages.iter().find(has_none)
        && let Some(entry) = build.tables[locales::FAMILY.schema.name].get("question_language")
        && !banks.is_empty()
    {
        let cause = format!("the language {language} has no questions");
        build.report(entry, Code::BadQuestion.warning(cause, "add some, or remove this row"));
    }
}

fn add_pack(owner: usize, language: String, entries: &[&Entry], build: &mut Build) {
    let manifest = &build.mods[owner].manifest;
    let name = if fold(&manifest.name).lost.is_empty() { &manifest.name } else { &manifest.id };
    let mut report = Report::default();
    let question = |entry: &&Entry| {
        let place = &build.last_writer(entry)?.place;
        Some(Question { origin: name.clone(), ..to_question(&entry.id, &entry.fields, place, &mut report) })
    };
    let mut questions: Vec<Question> = entries.iter().filter_map(question).collect();
    load_media(&mut questions, build.mods, &mut report);
    let questions = check::pack(questions, &mut report);
    let kept: HashSet<&str> = questions.iter().map(|question| &*question.id).collect();
    for entry in entries.iter().filter(|entry| !kept.contains(&*entry.id)) {
        build.reject(entry);
    }
    if !language.is_empty() && !build.content.assets.languages.contains(&language) {
        let cause = format!("the game has no language {language}, so the questions in it don't show");
        let fix = "add the language, or leave the questions without one";
        build.report(entries[0], Code::BadQuestion.warning(cause, fix));
    }
    build.report_all(owner, Code::BadQuestion.mark_all(report));

    let banks = &mut build.content.banks;
    let suffix = if language.is_empty() { String::new() } else { format!(" ({language})") };
    let titles = [name.clone(), manifest.id.clone(), format!("{}:", manifest.id)].map(|name| name + &suffix);
    let is_free = |title: &String| banks.iter().all(|bank| bank.title.to_lowercase() != title.to_lowercase());
    let title = titles.into_iter().find(is_free).unwrap_or_default();
    banks.push(Bank { title, language, questions });
}
