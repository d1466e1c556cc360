//! The rows of the benchmark's table.

use anyhow::{Result, ensure};
use std::fmt;

/// A figure and its bound.
pub struct Row {
    what: String,
    measured: f64,
    bound: Bound,
}

enum Bound {
    AtMost(f64),
    AtLeast(f64),
    /// A budget that is known to be missed. The figure is held to what has been reached, so that it gets no worse.
    Unmet {
        budget: f64,
        reached: f64,
    },
    None,
}

impl Row {
    pub(super) fn at_most(what: impl Into<String>, measured: impl Into<f64>, most: impl Into<f64>) -> Self {
        Self { what: what.into(), measured: measured.into(), bound: Bound::AtMost(most.into()) }
    }

    pub(super) fn at_least(what: impl Into<String>, measured: impl Into<f64>, least: impl Into<f64>) -> Self {
        Self { what: what.into(), measured: measured.into(), bound: Bound::AtLeast(least.into()) }
    }

    pub(super) fn unmet<T: Into<f64>>(what: impl Into<String>, measured: T, budget: T, reached: T) -> Self {
        let bound = Bound::Unmet { budget: budget.into(), reached: reached.into() };
        Self { what: what.into(), measured: measured.into(), bound }
    }

    pub(super) fn plain(what: impl Into<String>, measured: impl Into<f64>) -> Self {
        Self { what: what.into(), measured: measured.into(), bound: Bound::None }
    }

    /// Whether the figure keeps its bound.
    pub fn is_met(&self) -> bool {
        match self.bound {
            Bound::AtMost(most) | Bound::Unmet { reached: most, .. } => self.measured <= most,
            Bound::AtLeast(least) => self.measured >= least,
            Bound::None => true,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bound = match self.bound {
            Bound::AtMost(most) | Bound::Unmet { budget: most, .. } => format!("<= {most}"),
            Bound::AtLeast(least) => format!(">= {least}"),
            Bound::None => String::new(),
        };
        let verdict = match self.bound {
            _ if !self.is_met() => " MISSED".into(),
            Bound::Unmet { budget, reached } if self.measured > budget => format!(" over, held to {reached}"),
            _ => String::new(),
        };
        let measured = (self.measured * 100.0).round() / 100.0;
        write!(out, "| {:<66} | {measured:>8} | {bound:>9} |{verdict}", self.what)
    }
}

/// Prints the table, and fails if a figure is past its bound.
pub fn report(rows: &[Row]) -> Result<()> {
    println!("| {:<66} | Measured |    Budget |\n|{:-<68}|---------:|----------:|", "What", "");
    rows.iter().for_each(|row| println!("{row}"));
    ensure!(rows.iter().all(Row::is_met), "a budget is missed");
    Ok(())
}
