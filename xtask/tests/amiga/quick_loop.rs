//! The book machine's inner loop in assembly, against the core's.

use amiga_rig::bare::Bare;
use amiga_rig::cpu::MODELS;
use fastrand::Rng;
use questling_core::rules::book::instruction::{Instruction, MAX_STACK};
use questling_core::rules::book::quick;
use questling_core::rules::book::stack::Stack;
use questling_core::rules::book::state::{MAX_SLOTS, State, slot};
use xtask::codegen::{self, Options};
use xtask::hunk;

const SOURCE: &str = include_str!("../../../amiga/asm/quick.s");
const STACK_BYTES: usize = size_of::<Stack>();

/// Mostly instructions that the loop knows, on few slots, among them the last and the first that is lacking.
fn random_code(rng: &mut Rng) -> Vec<u8> {
    let mut code = Vec::new();
    for _ in 0..rng.usize(..30) {
        let [high, low] = rng.choice([0u16, 226, 227, 481, 1663, 1664, 2047]).unwrap().to_be_bytes();
        let mut byte = || rng.choice([0, 1, 31, 32, 127, 128, 255]).unwrap();
        let [a, b, c, d] = [byte(), byte(), byte(), byte()];
        let distance = rng.choice([0, 0, 4, 4, 8, 3]).unwrap();
        match rng.u8(..63) {
            0 => code.push(rng.u8(..)),
            1..16 => code.extend([0x80 | rng.u8(..8) << 3 | high, low, a, distance]),
            16..22 => code.extend([0xC0 | rng.u8(..8) << 3 | high, low, 0, distance, a, b, c, d]),
            22..34 => code.extend([0x20 + rng.u8(..4), a, b, distance]),
            34..36 => code.extend([0x24, 0, if rng.u8(..8) == 0 { a } else { 0 }, distance]),
            36..48 => code.extend([0x40 | rng.u8(..3) << 3 | high, low, a, b]),
            48..51 => code.extend([0, a, b]),
            51..54 => code.extend([1, a, b, c, d]),
            54..57 => code.extend([15, a, b]),
            _ => code.extend([rng.u8(2..4), high, low]),
        }
    }
    code.truncate(code.len().saturating_sub(rng.usize(..4)));
    code
}

/// Does what the core does up to an offset, or else until it comes to any other instruction or to a failure.
fn run_up_to(end: usize, state: &mut State, stack: &mut Stack, code: &[u8]) -> usize {
    let mut offset = 0;
    loop {
        offset += quick::run(state, stack, &code[offset..]);
        let Some((instruction, rest)) =
            code.get(offset..).filter(|_| offset < end).and_then(Instruction::decode)
        else {
            return offset;
        };
        let depth = usize::from(stack.depth);
        match instruction {
            Instruction::Store(slot) => state.set(slot, stack.numbers[depth - 1]),
            Instruction::Tell => {
                let count = state.get(slot::TOLD);
                assert!((0..slot::MAX_TOLD.into()).contains(&count));
                state.set(slot::QUEUE + count as u16, stack.numbers[depth - 1]);
                state.set(slot::TOLD, count + 1);
            }
            Instruction::Small(number) => stack.numbers[depth] = number.into(),
            Instruction::Large(number) => stack.numbers[depth] = number,
            Instruction::Load(slot) => stack.numbers[depth] = state.get(slot),
            _ => return offset,
        }
        let pops = matches!(instruction, Instruction::Store(_) | Instruction::Tell);
        stack.depth = if pops { stack.depth - 1 } else { stack.depth + 1 };
        offset = code.len() - rest.len();
    }
}

/// The stack and then the slots, as the 68000 has them.
fn bytes_of(stack: &Stack, state: &State) -> Vec<u8> {
    let slots = (0..MAX_SLOTS as u16).map(|slot| state.get(slot));
    [stack.depth.into()].into_iter().chain(stack.numbers).chain(slots).flat_map(i32::to_be_bytes).collect()
}

#[test]
fn both_loops_do_the_same_with_any_code() {
    xtask::setup::backend().unwrap();
    let prelude = SOURCE.replace(".section .part.Books,\"ax\"", ".text");
    let object =
        codegen::compile("define void @T() {\n ret void\n}", &Options { prelude, ..Options::default() });
    let program = hunk::link(&object.unwrap(), false).unwrap();
    let mut rng = Rng::with_seed(1);
    for model in MODELS {
        let mut cpu = Bare::new(&program.bytes, &program.symbols, model).unwrap();
        let data = cpu.place(&[0; STACK_BYTES + 4 * MAX_SLOTS]).unwrap();
        let mut bytes_run = 0;
        for _ in 0..1500 {
            let (mut state, mut stack, code) = (Box::new(State::EMPTY), Stack::EMPTY, random_code(&mut rng));
            for slot in 0..MAX_SLOTS as u16 {
                state.set(slot, rng.choice([i32::MIN, -128, -1, 0, 1, 127, i32::MAX]).unwrap());
            }
            state.set(slot::TOLD, rng.choice([-1, 0, 0, 190, 191]).unwrap());
            stack.depth = rng.choice([0, 5, 5, MAX_STACK as u16 - 1]).unwrap();
            cpu.cpu.memory.store(data, &bytes_of(&stack, &state));
            // The code begins at an odd address.
            let start = cpu.place(&[&[0], &code[..]].concat()).unwrap() + 1;
            // A state has one number before its slots.
            let arguments = [data + STACK_BYTES as u32 - 4, data, start, code.len() as u32];
            let end = cpu.call("run_quick", &arguments).unwrap()[0] as usize;
            assert_eq!(run_up_to(end, &mut state, &mut stack, &code), end, "{code:02x?}");
            let expected = bytes_of(&stack, &state);
            assert!(*cpu.cpu.memory.slice(data, expected.len() as u32) == expected, "{code:02x?}");
            bytes_run += end.min(code.len());
        }
        assert!(bytes_run > 1500 * 20, "only {bytes_run} bytes have run");
    }
}
