//! exec's servers of the vertical blank.

use super::layout::{interrupt, node};
use super::offsets::exec::SIGNAL;
use super::{Kind, Library, PROCESS, RUBBISH, intuition};
use crate::cpu::TRAP;
use crate::hardware::LINE_CYCLES;
use crate::machine::Machine;
use anyhow::{Context, Result, bail, ensure};
use m68k::AddressBus;

const VERTICAL_BLANK: u32 = 5;
const NODE_INTERRUPT: u8 = 2;
/// A server of this priority or more has to leave the custom chips' address in a0.
const GRAPHICS_PRIORITY: i8 = 10;
/// Where a server returns to.
const RETURN: u32 = 0x600;
/// A server's share of the supervisor's stack.
const STACK: u32 = 0x700;
const STACK_SIZE: u32 = 512;
const ZERO_FLAG: u16 = 4;
/// Half a frame.
const MOST_CYCLES: u64 = 70_000;

/// `AddIntServer`.
pub fn add(m: &mut Machine, number: u32, node: u32) -> Result<()> {
    let (kind, priority) =
        (m.cpu.memory.read_byte(node + node::TYPE), m.cpu.memory.read_byte(node + node::PRIORITY) as i8);
    ensure!(number == VERTICAL_BLANK, "the rig knows only the vertical blank");
    ensure!(kind == NODE_INTERRUPT && priority < GRAPHICS_PRIORITY, "the node's type or priority is wrong");
    ensure!(!m.system.holds(Kind::Server, node), "the node is in the list already");
    m.hold(Kind::Server, node, 0);
    Ok(())
}

/// `RemIntServer`.
pub fn remove(m: &mut Machine, number: u32, node: u32) -> Result<()> {
    ensure!(number == VERTICAL_BLANK, "the rig knows only the vertical blank");
    m.system.release(Kind::Server, node).map(drop)
}

/// The nodes, in the order in which they were added.
pub fn servers(m: &Machine) -> Vec<u32> {
    m.system.held.iter().filter(|held| held.kind == Kind::Server).map(|held| held.handle).collect()
}

/// Lets so many video frames pass, each of which ends with the interrupt. The task doesn't run.
pub fn pass_frames(m: &mut Machine, frames: u32, moves_clock: bool) -> Result<()> {
    ensure!(m.system.disables == 0, "interrupts are off");
    let (nodes, regions) = (servers(m), m.code_regions());
    for _ in 0..frames {
        m.cpu.memory.hardware.now += LINE_CYCLES * if m.setup.is_pal { 313 } else { 263 };
        m.counts.frames += 1;
        for &node in &nodes {
            serve(m, node, &regions).context("in an interrupt server")?;
        }
        if moves_clock {
            intuition::pass_frame(m);
        }
    }
    Ok(())
}

fn serve(m: &mut Machine, node: u32, regions: &[crate::profile::Region]) -> Result<()> {
    let cpu = &mut m.cpu;
    let registers = [0, 1, 2, 3, 4, 5, 6, 7].map(|number| (cpu.core.d(number), cpu.core.a(number)));
    let (pc, flags, cycles, lowest_stack) = (cpu.core.pc, cpu.core.get_sr(), cpu.cycles, cpu.lowest_stack);
    cpu.memory.lend(RETURN..RETURN + 8, true);
    cpu.memory.lend(STACK..STACK + STACK_SIZE, true);
    cpu.memory.write_word(RETURN, TRAP);
    cpu.core.set_sp(STACK + STACK_SIZE);
    cpu.push(RETURN);
    let [data, code] = [interrupt::DATA, interrupt::CODE].map(|offset| cpu.memory.read_long(node + offset));
    [(0, RUBBISH), (1, data), (5, code), (6, RUBBISH)]
        .into_iter()
        .for_each(|(at, it)| cpu.core.set_a(at, it));
    cpu.jump(code);
    loop {
        let count = |address, cycles| crate::profile::count(regions, address, cycles, &mut m.profile);
        match m.cpu.run(MOST_CYCLES, count)? {
            RETURN => break,
            trap => signal(m, trap)?,
        }
    }
    let cpu = &mut m.cpu;
    ensure!(cpu.core.get_sr() & ZERO_FLAG != 0, "it keeps the servers after it from running");
    let keeps = (2..8).all(|it| cpu.core.d(it) == registers[it].0)
        && (2..5).all(|it| cpu.core.a(it) == registers[it].1);
    ensure!(keeps && cpu.core.sp() == STACK + STACK_SIZE, "it destroys registers");
    for (number, (d, a)) in registers.into_iter().enumerate() {
        cpu.core.set_d(number, d);
        cpu.core.set_a(number, a);
    }
    cpu.core.set_ccr(flags as u8);
    cpu.jump(pc);
    m.counts.interrupt_cycles += cpu.cycles - cycles;
    (cpu.cycles, cpu.lowest_stack) = (cycles, lowest_stack);
    Ok(())
}

fn signal(m: &mut Machine, trap: u32) -> Result<()> {
    if Library::at(trap) != Some((Library::Exec, SIGNAL)) || m.a(6) != Library::Exec.base() {
        bail!("it calls something other than Signal");
    }
    let mask = m.d(0);
    let is_allocated = mask.is_power_of_two() && m.system.holds(Kind::Signal, mask.ilog2());
    ensure!(m.a(1) == PROCESS && is_allocated, "the task or the signal is not the program's");
    m.system.signals |= mask;
    for register in 0..2 {
        m.cpu.core.set_d(register, RUBBISH);
        m.cpu.core.set_a(register, RUBBISH);
    }
    m.cpu.return_to_caller();
    Ok(())
}
