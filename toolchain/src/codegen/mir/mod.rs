//! Repairs and checks on machine IR, where the backend still says what it means.

mod flags;
mod frame;
mod interfaces;
mod loads;
mod model;
mod selection;
mod shorten;
mod spills;

pub use interfaces::Interfaces;
pub use spills::{Run, Transfer};

use anyhow::{Context, Result};
use model::Line;
use std::collections::VecDeque;

/// What `llc` must print for [`inspect_dumps`].
pub const DUMP_OPTIONS: [&str; 2] =
    ["-print-before=postrapseudos,m68k-collapse-movem", "-print-after=m68k-collapse-movem"];

/// Repairs the MIR file that instruction selection leaves.
pub fn repair(file: &str, shortens: bool) -> Result<(String, Interfaces)> {
    let (mut out, mut name, mut interfaces) = (String::new(), "", Interfaces::default());
    let mut lines = file.lines();
    while let Some(line) = lines.next() {
        out.extend([line, "\n"]);
        name = line.strip_prefix("name:").unwrap_or(name).trim();
        if line.starts_with("body:") {
            let mut body: Vec<Line> =
                lines.by_ref().take_while(|&line| line != "...").map(Line::parse).collect();
            body = loads::repair(selection::repair(body)).with_context(|| format!("in function {name}"))?;
            flags::check(&body, flags::Stage::Selected).with_context(|| format!("in function {name}"))?;
            interfaces.learn(name, &body);
            out.extend(
                frame::fold(if shortens { shorten::shorten(body) } else { body })
                    .iter()
                    .map(|line| format!("{line}\n")),
            );
            out += "...\n";
        }
    }
    Ok((out, interfaces))
}

/// Checks the flags once more after register allocation, and lists the runs of spills and reloads.
pub fn inspect_dumps(dumps: &str) -> Result<VecDeque<Run>> {
    let (mut runs, mut separate) = (VecDeque::new(), Vec::new());
    for dump in dumps.split("# *** IR Dump ").skip(1) {
        let mut lines = dump.lines();
        let (pass, name) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        let body: Vec<Line> = lines
            .skip_while(|line| !line.starts_with("bb."))
            .take_while(|line| !line.starts_with("# End"))
            .map(Line::parse)
            .collect();
        if !pass.contains("m68k-collapse-movem") {
            flags::check(&body, flags::Stage::Allocated).context(name.to_owned())?;
        } else if pass.starts_with("Before") {
            separate = body;
        } else {
            runs.extend(spills::runs(&separate, &body).context(name.to_owned())?);
        }
    }
    Ok(runs)
}
