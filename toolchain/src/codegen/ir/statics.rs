//! Keeps the alignment of statics within what the Amiga's memory has.

use crate::codegen::text::split;
use crate::hunk::ALIGNMENT;
use anyhow::{Result, ensure};

/// Any line of a module outside its functions. A static that names no alignment, such as a table that
/// LLVM's optimiser has made, gets one: the backend would pick 16 bytes for any that is large.
pub fn aligned(line: &str) -> Result<String> {
    let pieces = if line.starts_with('@') { split(line, ',') } else { Vec::new() };
    let Some((definition, properties)) = pieces.split_first() else { return Ok(line.into()) };
    let words = split(definition, ' ');
    let says = |any: &[&str]| words.iter().any(|word| any.contains(word));
    if !says(&["global", "constant"]) || says(&["external", "extern_weak", "appending"]) {
        return Ok(line.into());
    }
    let alignment = |property: &&str| property.strip_prefix("align ")?.split(' ').next()?.parse::<u64>().ok();
    if let Some(bytes) = properties.iter().find_map(alignment) {
        let name = &words[0][1..];
        ensure!(
            bytes <= ALIGNMENT,
            "{name} is aligned to {bytes} bytes, and an Amiga gives only {ALIGNMENT}"
        );
        return Ok(line.into());
    }
    // A group of attributes, such as `#0`, has to stay last.
    Ok(match line.rsplit_once(" #").filter(|(_, group)| group.parse::<u32>().is_ok()) {
        Some((start, group)) => format!("{start}, align {ALIGNMENT} #{group}"),
        None => format!("{line}, align {ALIGNMENT}"),
    })
}

#[cfg(test)]
mod tests {
    use super::aligned;

    #[test]
    fn only_a_static_that_is_defined_without_an_alignment_gets_one() {
        for line in ["@a = constant [9 x i8] c\", align 1\"", "@a = common global i8 0, section \"b\""] {
            assert_eq!(aligned(line).unwrap(), format!("{line}, align 8"));
        }
        assert_eq!(aligned("@a = global i8 0 #1").unwrap(), "@a = global i8 0, align 8 #1");
        for line in ["@a = global i8 0, align 2 #1", "@a = external global i8", "@a = alias i8, ptr @b", ""] {
            assert_eq!(aligned(line).unwrap(), line);
        }
    }

    #[test]
    fn a_static_that_needs_more_is_named() {
        let error = aligned("@table = global i8 0, align 16").unwrap_err();
        assert_eq!(error.to_string(), "table is aligned to 16 bytes, and an Amiga gives only 8");
    }
}
