//! A map in Graphviz's language.

use super::diagram::{Arrow, Map, STYLES, Style};
use std::fmt::Write;

fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

impl Map {
    /// The text of a DOT file.
    pub fn dot(&self) -> Result<String, std::fmt::Error> {
        let mut out = format!(
            "digraph book {{\n  label=\"{}\";\n  node [shape=box, style=filled];\n",
            quoted(&self.title)
        );
        for node in &self.nodes {
            let name = &node.name;
            let [first, second] = node.lines().map(|line| quoted(&line));
            writeln!(
                out,
                "  {name} [label=\"{}\\n{first}\\n{second}\", fillcolor=\"{}\"];",
                quoted(&node.heading),
                node.colour
            )?;
        }
        for &Arrow { from, to, way } in &self.arrows {
            let Style { colour, dashes, .. } = STYLES[way as usize];
            let style = if dashes == "none" { "solid" } else { "dashed" };
            writeln!(
                out,
                "  {} -> {} [color=\"{colour}\", style={style}];",
                self.nodes[from].name, self.nodes[to].name
            )?;
        }
        Ok(out + "}\n")
    }
}
