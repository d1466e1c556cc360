//! Calls compiled functions on a processor without an operating system.

use crate::cpu::{Cpu, TRAP};
use crate::{loader, memory};
use anyhow::{Context, Result, ensure};
use m68k::{AddressBus, CpuType};
use std::collections::BTreeMap;

const EXIT: u32 = 0x1000;
const STACK: u32 = 0x2000;
const STACK_SIZE: u32 = 0x2_0000;
const HEAP: std::ops::Range<u32> = 0x3_0000..memory::SIZE;
const MOST_CYCLES: u64 = 2_000_000_000;

/// A loaded program.
pub struct Bare<'a> {
    /// The processor, with its count of cycles.
    pub cpu: Cpu,
    symbols: &'a BTreeMap<String, u32>,
    code: u32,
}

impl<'a> Bare<'a> {
    /// Loads an executable. `symbols` has the offset of each function in its first hunk.
    pub fn new(file: &[u8], symbols: &'a BTreeMap<String, u32>, model: CpuType) -> Result<Self> {
        let mut cpu = Cpu::new(model);
        cpu.memory.claim(EXIT, 8);
        cpu.memory.write_word(EXIT, TRAP);
        cpu.memory.claim(STACK, STACK_SIZE + 4);
        let code = loader::load(file, &mut cpu.memory, HEAP)?[0].start;
        Ok(Self { cpu, symbols, code })
    }

    /// Puts `data` somewhere into memory.
    pub fn place(&mut self, data: &[u8]) -> Result<u32> {
        let address = self.cpu.memory.allocate(data.len() as u32, HEAP).context("out of memory")?;
        self.cpu.memory.store(address, data);
        Ok(address)
    }

    /// Calls a function by the C convention, and returns d0 and d1.
    pub fn call(&mut self, name: &str, arguments: &[u32]) -> Result<[u32; 2]> {
        let offset = self.symbols.get(name).with_context(|| format!("there is no function {name}"))?;
        let cpu = &mut self.cpu;
        cpu.core.set_sp(STACK + STACK_SIZE);
        arguments.iter().rev().for_each(|&argument| cpu.push(argument));
        let before = (cpu.core.sp(), cpu.kept_registers());
        cpu.push(EXIT);
        cpu.jump(self.code + offset);
        ensure!(cpu.run(MOST_CYCLES, |_, _| {})? == EXIT, "{name} ran into data");
        ensure!(before == (cpu.core.sp(), cpu.kept_registers()), "{name} destroyed its caller's registers");
        Ok([cpu.core.d(0), cpu.core.d(1)])
    }
}
