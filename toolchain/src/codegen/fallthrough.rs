//! Lets a function that ends in a jump to the next one run on into it.

use crate::assembly::names_section;

/// Directives that put nothing between two instructions.
const SILENT: [&str; 7] = [".globl", ".hidden", ".type", ".even", ".p2align\t1", ".text", ".section"];

/// `source` has each function in its final section.
pub fn drop_jumps(source: &str) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let section = |end: usize| lines[..end].iter().rfind(|line| names_section(line));
    let is_idle = |at: usize| {
        let Some(target) = lines[at].strip_prefix("\tjra\t") else { return false };
        let is_silent = |line: &str| line.is_empty() || SILENT.iter().any(|start| line.starts_with(start));
        let next = (at + 1..lines.len()).find(|&next| !is_silent(lines[next]));
        next.is_some_and(|next| lines[next].strip_suffix(':') == Some(target) && section(next) == section(at))
    };
    (0..lines.len()).filter(|&at| !is_idle(at)).flat_map(|at| [lines[at], "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::drop_jumps;

    #[test]
    fn a_jump_goes_only_if_its_target_follows_in_the_same_section() {
        assert_eq!(drop_jumps(".text\n\tjra\tg\n.text\n.even\ng:\n"), ".text\n.text\n.even\ng:\n");
        for kept in [".text\n\tjra\tg\n.section .part\ng:\n", ".text\n\tjra\tg\nh:\n\trts\ng:\n"] {
            assert_eq!(drop_jumps(kept), kept);
        }
    }
}
