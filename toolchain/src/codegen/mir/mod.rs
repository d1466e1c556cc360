//! Repairs and checks on machine IR, where the backend still says what it means.

pub mod dumps;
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
            if shortens {
                body = shorten::shorten(body);
            }
            out.extend(frame::fold(body).iter().map(|line| format!("{line}\n")));
            out += "...\n";
        }
    }
    Ok((out, interfaces))
}
