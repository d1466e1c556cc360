//! The assembly routines against the host, on edge values.

use amiga_rig::bare::Bare;
use amiga_rig::cpu::MODELS;
use std::sync::LazyLock;
use xtask::codegen::{self, Options};
use xtask::hunk::{self, Executable};

static ROUTINES: LazyLock<Executable> = LazyLock::new(|| {
    xtask::setup::backend().unwrap();
    let object = codegen::compile("define void @T() {\n ret void\n}", &Options::default()).unwrap();
    hunk::link(&object, false).unwrap()
});

/// Each pair of numbers around the powers of two, of both signs.
fn pairs(powers: &[u32]) -> Vec<(u64, u64)> {
    let near = powers.iter().flat_map(|&power| [(1u64 << power) - 1, 1 << power, (1 << power) + 1]);
    let edges: Vec<u64> =
        near.chain([10, 0x1234_5678_9ABC_DEF1]).flat_map(|it| [it, it.wrapping_neg()]).collect();
    edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b))).collect()
}

fn halves(value: u64) -> [u32; 2] {
    [(value >> 32) as u32, value as u32]
}

#[test]
fn long_arithmetic() {
    for model in MODELS {
        let mut cpu = Bare::new(&ROUTINES.bytes, &ROUTINES.symbols, model).unwrap();
        for (a, b) in pairs(&[0, 8, 15, 16, 17, 31]).into_iter().map(|(a, b)| (a as u32, b as u32)) {
            let results = [
                ("__mulsi3", Some(a.wrapping_mul(b))),
                ("__udivsi3", a.checked_div(b)),
                ("__umodsi3", a.checked_rem(b)),
                ("__divsi3", (a as i32).checked_div(b as i32).map(i32::cast_unsigned)),
                ("__modsi3", (a as i32).checked_rem(b as i32).map(i32::cast_unsigned)),
            ];
            for (name, expected) in results.into_iter().filter_map(|(name, result)| Some((name, result?))) {
                assert_eq!(cpu.call(name, &[a, b]).unwrap()[0], expected, "{name}({a:#x}, {b:#x})");
            }
        }
    }
}

#[test]
fn wide_arithmetic_and_shifts() {
    for model in MODELS {
        let mut cpu = Bare::new(&ROUTINES.bytes, &ROUTINES.symbols, model).unwrap();
        for (a, b) in pairs(&[0, 5, 16, 31, 32, 63]) {
            let (both, count) = ([halves(a), halves(b)].concat(), b as u32 % 64);
            let shift = [&halves(a)[..], &[count]].concat();
            let results = [
                ("__muldi3", &both, Some(a.wrapping_mul(b))),
                ("__udivdi3", &both, a.checked_div(b)),
                ("__umoddi3", &both, a.checked_rem(b)),
                ("__divdi3", &both, (a as i64).checked_div(b as i64).map(i64::cast_unsigned)),
                ("__moddi3", &both, (a as i64).checked_rem(b as i64).map(i64::cast_unsigned)),
                ("__ashldi3", &shift, Some(a << count)),
                ("__lshrdi3", &shift, Some(a >> count)),
                ("__ashrdi3", &shift, Some((a as i64 >> count) as u64)),
            ];
            for (name, arguments, expected) in results {
                if let Some(expected) = expected {
                    assert_eq!(
                        cpu.call(name, arguments).unwrap(),
                        halves(expected),
                        "{name}({a:#x}, {b:#x})"
                    );
                }
            }
        }
    }
}

#[test]
fn memory_at_every_alignment_and_overlap() {
    let mut rng = fastrand::Rng::with_seed(1);
    for model in MODELS {
        let mut cpu = Bare::new(&ROUTINES.bytes, &ROUTINES.symbols, model).unwrap();
        let mut host: Vec<u8> = (0..70_000).map(|_| rng.u8(..)).collect();
        let base = cpu.place(&host).unwrap();
        for length in [0, 1, 2, 7, 15, 16, 17, 24, 33, 65_535, 65_536, 65_537] {
            for (from, to) in [(0, 0), (0, 1), (1, 0), (3, 1), (2, 6), (6, 2), (101, 1), (100, 0), (0, 100)] {
                let arguments = [base + to as u32, base + from as u32, length as u32];
                let order = (cpu.call("memcmp", &arguments).unwrap()[0] as i32).cmp(&0);
                assert_eq!(order, host[to..][..length].cmp(&host[from..][..length]));
                assert_eq!(cpu.call("memmove", &arguments).unwrap()[0], arguments[0]);
                host.copy_within(from..from + length, to);
                assert!(cpu.cpu.memory.slice(base, 70_000) == host, "{length} bytes from {from} to {to}");
            }
            cpu.call("memset", &[base + 3, 0x1A7, length as u32]).unwrap();
            let mut filled = host.clone();
            filled[3..][..length].fill(0xA7);
            assert!(cpu.cpu.memory.slice(base, 70_000) == filled, "filling {length} bytes");
            cpu.cpu.memory.store(base, &host);
        }
    }
}
