//! Lets a part's calls of one function in the executable share a jump there.
//!
//! A call from a part into the executable takes 6 bytes, and 2 more in the part's lists. A call of a
//! stub within the part takes 4, and ten cycles longer.

use super::CODE;
use crate::assembly::names_section;
use std::collections::{BTreeMap, HashSet};

/// From this many calls on, a stub saves memory too.
const LEAST_CALLS: usize = 4;

/// `source` has each function in its final section.
pub fn share(source: &str) -> String {
    let mut lines: Vec<String> = source.lines().map(String::from).collect();
    let (mut parts, mut section) = (BTreeMap::<&str, Vec<(usize, &str)>>::new(), None);
    for (at, line) in source.lines().enumerate() {
        if names_section(line) {
            section = line.starts_with(&format!(".section {CODE}")).then_some(line);
        } else if let Some(section) = section {
            parts.entry(section).or_default().push((at, line));
        }
    }
    for (number, part) in parts.into_values().enumerate() {
        // In the middle, all of the part can reach them. Nothing runs on past a return.
        let returns: Vec<usize> = part.iter().filter(|it| it.1 == "\trts").map(|it| it.0).collect();
        let Some(&middle) = returns.get(returns.len() / 2) else { continue };
        for (callee, calls) in calls_out(&part).into_iter().filter(|(_, calls)| calls.len() >= LEAST_CALLS) {
            let stub = format!(".Lstub{number}.{callee}");
            for at in calls {
                let jump = &lines[at][..lines[at].len() - callee.len()];
                lines[at] = format!("{jump}{stub}");
            }
            lines[middle] += &format!("\n{stub}:\n\tjra\t{callee}");
        }
    }
    lines.join("\n") + "\n"
}

/// The lines that call each function which the part doesn't hold.
fn calls_out<'a>(part: &[(usize, &'a str)]) -> BTreeMap<&'a str, Vec<usize>> {
    let own: HashSet<&str> = part.iter().filter_map(|(_, line)| line.strip_suffix(':')).collect();
    let mut calls = BTreeMap::<&str, Vec<usize>>::new();
    for &(at, line) in part {
        let callee = line.strip_prefix("\tjbsr\t").or(line.strip_prefix("\tjra\t"));
        if let Some(callee) = callee.filter(|name| !own.contains(name) && !name.contains(['(', '"', '+'])) {
            calls.entry(callee).or_default().push(at);
        }
    }
    calls
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_frequent_calls_out_of_a_part_get_a_stub() {
        let calls = |name: &str, count| format!("\tjbsr\t{name}\n").repeat(count);
        let part = |often: &str, stub: &str| {
            let (often, own, seldom) = (calls(often, 4), calls("own", 4), calls("seldom", 3));
            format!(
                ".section {CODE}A\nown:\n{often}{own}{seldom}\trts\n{stub}.text\n{}\trts\n",
                calls("often", 4)
            )
        };
        assert_eq!(share(&part("often", "")), part(".Lstub0.often", ".Lstub0.often:\n\tjra\toften\n"));
    }
}
