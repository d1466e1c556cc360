//! Reads the machine code that `llc` prints between its last passes.

use super::model::Line;
use super::{Run, flags, spills};
use anyhow::{Context, Result};
use std::collections::VecDeque;

/// What `llc` must print for [`inspect`].
pub const OPTIONS: [&str; 2] =
    ["-print-before=postrapseudos,m68k-collapse-movem", "-print-after=m68k-collapse-movem"];

/// Checks the flags once more after register allocation, and lists the runs of spills and reloads.
/// Fails unless each function has all three of its dumps, since nothing would be checked without them.
pub fn inspect(printed: &str, functions: &[String]) -> Result<VecDeque<Run>> {
    let mut dumps = printed.split("# *** IR Dump ").skip(1);
    let mut runs = VecDeque::new();
    for function in functions {
        let mut next = |when: &str, pass: &str| {
            let body = dumps.next().and_then(|dump| body(dump, when, pass, function));
            body.with_context(|| format!("llc printed no whole dump of {function} \"{when} {pass}\""))
        };
        let allocated = next("Before", "postrapseudos")?;
        let separate = next("Before", "m68k-collapse-movem")?;
        let joined = next("After", "m68k-collapse-movem")?;
        let place = || format!("in function {function}");
        flags::check(&allocated, flags::Stage::Allocated).with_context(place)?;
        runs.extend(spills::runs(&separate, &joined).with_context(place)?);
    }
    Ok(runs)
}

/// The blocks of a dump, if it is the expected one and complete.
fn body(dump: &str, when: &str, pass: &str, function: &str) -> Option<Vec<Line>> {
    let (title, rest) = dump.split_once('\n')?;
    // A MIR file quotes unusual names, and a dump doesn't.
    let name = function.trim_matches(['\'', '"']);
    let rest = rest.strip_prefix(&format!("# Machine code for function {name}:"))?;
    let (rest, _) = rest.split_once("# End machine code")?;
    let blocks: Vec<Line> =
        rest.lines().skip_while(|line| !line.starts_with("bb.")).map(Line::parse).collect();
    (title.starts_with(when) && title.contains(pass) && !blocks.is_empty()).then_some(blocks)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dump_that_is_missing_or_cut_short_stops_the_build() {
        let titles =
            ["Before (postrapseudos)", "Before (m68k-collapse-movem)", "After (m68k-collapse-movem)"];
        let dumps_of = |name| {
            titles.map(|title| {
                format!(
                    "# *** IR Dump {title} ***:\n# Machine code for function {name}: NoPHIs\n\
                     bb.0.entry:\n  RTS\n# End machine code for function {name}.\n"
                )
            })
        };
        let (all, functions) = ([dumps_of("f"), dumps_of("g")].concat(), ["f".into(), "g".into()]);
        let complaint =
            |dumps: &[String]| inspect(&dumps.concat(), &functions).err().map(|it| it.to_string());
        assert_eq!(complaint(&all), None);
        assert!(complaint(&[]).is_some() && complaint(&all[3..]).is_some());
        for (number, dump) in all.iter().enumerate() {
            for damaged in [String::new(), dump.replace("# End", ""), dump.replace("bb.0", "")] {
                let mut dumps = all.clone();
                dumps[number] = damaged;
                let expected = format!("no whole dump of {}", functions[number / 3]);
                assert!(complaint(&dumps).is_some_and(|it| it.contains(&expected)), "{dumps:?}");
            }
        }
    }
}
