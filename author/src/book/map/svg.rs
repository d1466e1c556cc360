//! A map as a drawing.

use super::diagram::{Arrow, Map, Node, STYLES, Style};
use super::layout::{Layout, Point};
use crate::book::model::Way;
use std::fmt::{self, Write};

/// Of a box.
const WIDTH: f64 = 132.0;
const HEIGHT: f64 = 50.0;
/// The room for the title and the legend.
const TOP: f64 = 70.0;

fn escaped(text: &str) -> String {
    html_escape::encode_text(&text.replace(['\u{FFFE}', '\u{FFFF}'], "?")).into()
}

impl Map {
    /// The text of an SVG file.
    pub fn svg(&self) -> Result<String, fmt::Error> {
        let pairs: Vec<(usize, usize)> = self.arrows.iter().map(|arrow| (arrow.from, arrow.to)).collect();
        let Layout { centres, bends } = Layout::of(self.nodes.len(), &pairs, WIDTH + 20.0, HEIGHT + 46.0);
        let points = || centres.iter().chain(bends.iter().flatten());
        let width = (points().map(|&(x, _)| x).fold(0.0, f64::max) + WIDTH + 50.0).max(780.0);
        let height = points().map(|&(_, y)| y).fold(0.0, f64::max) + HEIGHT + TOP + 30.0;
        let mut out = String::new();
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" font-family="sans-serif" font-size="10">"#
        )?;
        writeln!(
            out,
            r#"<rect width="100%" height="100%" fill="white"/><text x="10" y="24" font-size="18">{}</text>"#,
            escaped(&self.title)
        )?;
        write_legend(&mut out)?;
        writeln!(out, r#"<g transform="translate({} {})">"#, WIDTH / 2.0 + 10.0, TOP + HEIGHT / 2.0)?;
        for (&Arrow { from, to, way }, bends) in self.arrows.iter().zip(&bends) {
            let Style { colour, dashes, .. } = STYLES[way as usize];
            let path = path(centres[from], bends, centres[to], way);
            writeln!(
                out,
                r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="1.3" stroke-dasharray="{dashes}" marker-end="url(#tip{})"/>"#,
                way as usize
            )?;
        }
        for (node, centre) in self.nodes.iter().zip(centres) {
            write_box(&mut out, node, centre)?;
        }
        Ok(out + "</g></svg>\n")
    }
}

/// It also defines the tip of each kind of arrow.
fn write_legend(out: &mut String) -> fmt::Result {
    for (index, Style { colour, dashes, meaning }) in STYLES.into_iter().enumerate() {
        let x = 10 + 150 * index;
        write!(
            out,
            r#"<marker id="tip{index}" markerWidth="6" markerHeight="6" refX="6" refY="3" orient="auto"><path d="M0 0L6 3L0 6z" fill="{colour}"/></marker>"#
        )?;
        writeln!(
            out,
            r#"<path d="M{x} 44h36" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}"/><text x="{}" y="48" font-size="12">{meaning}</text>"#,
            x + 42
        )?;
    }
    Ok(())
}

fn write_box(out: &mut String, node: &Node, (x, y): Point) -> fmt::Result {
    write!(
        out,
        r#"<g transform="translate({:.0} {:.0})"><title>{}</title>"#,
        x - WIDTH / 2.0,
        y - HEIGHT / 2.0,
        escaped(&node.text)
    )?;
    write!(out, r#"<rect width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{}" stroke="black"/>"#, node.colour)?;
    let [first, second] = node.lines().map(|line| escaped(&line));
    writeln!(
        out,
        r#"<text x="5" y="16" font-size="13" font-weight="bold">{}</text><text x="5" y="31">{first}</text><text x="5" y="43">{second}</text></g>"#,
        escaped(&node.heading)
    )?;
    Ok(())
}

/// From one box to another, through some points between the rows. Ways of different kinds, and
/// those that lead back, start a little apart.
fn path(from: Point, bends: &[Point], to: Point, way: Way) -> String {
    let half = HEIGHT / 2.0;
    let down = (to.1 - from.1).signum();
    let aside = 9.0 * f64::from(way as u8) - 14.0 + if down < 0.0 { 38.0 } else { 0.0 };
    if to.1 == from.1 {
        let start = from.0 + aside + 16.0;
        let end = to.0 + aside - 16.0;
        let y = from.1 + half;
        return format!("M{start:.0} {y:.0}C{start:.0} {0:.0} {end:.0} {0:.0} {end:.0} {y:.0}", y + 36.0);
    }
    let passes = bends.iter().map(|&(x, y)| (x, y - down * half, HEIGHT * down));
    let mut last = (from.0 + aside, from.1 + down * half);
    let mut out = String::new();
    out += &format!("M{:.0} {:.0}", last.0, last.1);
    for (x, y, straight) in
        passes.chain([(to.0 + aside + ((from.0 - to.0) / 20.0).clamp(-24.0, 24.0), to.1 - down * half, 0.0)])
    {
        out += &format!(
            "C{:.0} {middle:.0} {x:.0} {middle:.0} {x:.0} {y:.0}",
            last.0,
            middle = (last.1 + y) / 2.0
        );
        if straight != 0.0 {
            out += &format!("v{straight}");
        }
        last = (x, y + straight);
    }
    out
}
