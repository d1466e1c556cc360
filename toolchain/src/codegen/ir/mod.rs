//! Rewrites of the IR, which keep the backend away from what it selects wrongly or badly.

mod arithmetic;
mod entries;
mod frame;
mod graph;
mod induction;
mod layout;
mod loops;
mod model;
mod names;
mod operands;
mod polynomial;
mod ranges;
mod runtime;
mod selects;
mod statics;

use anyhow::{Context, Result, bail};
use layout::Layout;
use model::{Function, Instruction};
use std::collections::BTreeSet;

/// Repairs a module in which every value has a name.
pub fn repair(module: &str, optimises: bool) -> Result<String> {
    let module = &names::without_size_suffixes(module);
    let module = format!("{}\n{}", frame::plain_result_pointers(module), runtime::overflow_helpers(module));
    let (mut out, mut functions) = (String::new(), Vec::new());
    let mut lines = module.lines();
    while let Some(line) = lines.next() {
        if line.starts_with("define ") {
            functions.push(Function::parse(line, lines.by_ref().take_while(|&line| line != "}"))?);
        } else if line.starts_with("attributes ") {
            // Clang's would replace the command line's processor and reserved register.
            out += &line.replace("\"target-cpu\"", "\"was-cpu\"").replace("\"target-features\"", "\"had\"");
        } else {
            out += &statics::aligned(line)?;
        }
        out.push('\n');
    }
    let (layout, mut declarations) = (Layout::of(&module), BTreeSet::new());
    for mut function in if optimises { entries::add(functions) } else { functions } {
        if optimises {
            optimise(&mut function, &layout);
        } else {
            layout.expose_products(&mut function);
        }
        repair_function(&mut function, &mut declarations)
            .with_context(|| format!("in function {}", function.signature.name))?;
        out += &format!("{function}\n");
    }
    out.extend(declarations.into_iter().filter(|declaration: &String| {
        let name = declaration.split(['@', '(']).nth(1).unwrap_or_default();
        !module.contains(&format!(" @{name}("))
    }));
    Ok(out)
}

fn optimise(function: &mut Function, layout: &Layout) {
    loops::reduce(function, layout);
    layout.expose_products(function);
    arithmetic::shorten(function);
    selects::branch(function);
    operands::order(function);
}

fn repair_function(function: &mut Function, declarations: &mut BTreeSet<String>) -> Result<()> {
    function.body.iter().try_for_each(refuse_hidden_stack_index)?;
    runtime::call_explicitly(function, declarations);
    frame::route_wide_results(function);
    frame::launder(function)
}

/// The backend does these through a stack slot of its own, whose index it would lose.
fn refuse_hidden_stack_index(instruction: &Instruction) -> Result<()> {
    let is_variable = |operand: &str| model::value(operand).starts_with('%');
    let operands = instruction.operands();
    let hidden = match (instruction.opcode(), &operands[..]) {
        ("extractelement", [_, index, ..]) | ("insertelement", [_, _, index, ..]) => is_variable(index),
        ("shl" | "lshr" | "ashr", [first, count, ..]) => {
            model::width(model::type_of(first)).is_none_or(|bits| bits > 64) && is_variable(count)
        }
        ("va_arg", _) => true,
        _ => false,
    };
    if hidden {
        bail!("the backend would miscompile `{}`", instruction.to_string().trim());
    }
    Ok(())
}

#[cfg(test)]
mod tests;
