//! Compiled code against the host, as a 68000 and as a 68020.

use amiga_rig::bare::Bare;
use amiga_rig::cpu::MODELS;
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use amiga_toolchain::package::Package;
use xtask::codegen::{self, Options};
use xtask::rig::{GameDisk, game_setup};
use xtask::{fuzz, hunk, process, setup};

#[test]
fn every_known_fault_is_repaired_with_and_without_the_peepholes() {
    setup::backend().unwrap();
    let cases: Vec<_> = std::fs::read_dir(process::root().join("xtask/cases")).unwrap().flatten().collect();
    assert!(cases.len() >= 21);
    for (case, no_peepholes) in cases.iter().flat_map(|case| [(case.path(), false), (case.path(), true)]) {
        let module = std::fs::read_to_string(&case).unwrap();
        if let Err(error) = fuzz::compare(&module, &Options { no_peepholes, ..Options::default() }) {
            panic!("{}: {error:#}", case.display());
        }
    }
}

#[test]
fn random_programs_agree_with_the_host() {
    setup::backend().unwrap();
    for seed in 0..60 {
        if let Err(error) = fuzz::compare(&fuzz::program::random(seed), &Options::default()) {
            panic!("seed {seed}: {error:#}");
        }
    }
}

#[test]
fn rust_workloads_agree_with_the_host() {
    setup::backend().unwrap();
    for opt_level in ["s", "2"] {
        let ir = Package::open(&process::root().join("xtask/workloads"))
            .unwrap()
            .to_ir("questling-workloads", opt_level)
            .unwrap();
        let program = hunk::link(&codegen::compile(&ir, &Options::default()).unwrap(), false).unwrap();
        for (number, (name, workload)) in (0..).zip(questling_workloads::ALL) {
            for (model, seed) in MODELS.into_iter().flat_map(|model| (1..=3).map(move |seed| (model, seed))) {
                let [result, _] = Bare::new(&program.bytes, &program.symbols, model)
                    .unwrap()
                    .call("run", &[number, seed])
                    .unwrap();
                assert_eq!(result, workload(seed), "{name} at opt-level {opt_level} as a {model:?}");
            }
        }
    }
}

#[test]
fn an_instruction_that_the_model_lacks_stops_the_build() {
    setup::backend().unwrap();
    let module = "define void @T() {\n call void asm sideeffect \"trap #3\", \"\"()\n ret void\n}";
    let error = format!("{:#}", codegen::compile(module, &Options::default()).unwrap_err());
    assert!(error.contains("trap") && error.contains("function T"), "{error}");
}

#[test]
fn an_alignment_that_no_memory_has_stops_the_link_in_a_part_too() {
    setup::backend().unwrap();
    for name in ["T", "part_A"] {
        let module = format!("define void @{name}() {{\n ret void\n}}");
        let section = if name == "T" { ".data" } else { ".section .part.A,\"ax\"" };
        let prelude = format!("{section}\n.balign 16\n.long 1\n.text\n");
        let object = codegen::compile(&module, &Options { prelude, ..Options::default() }).unwrap();
        let error = hunk::link(&object, false).err().unwrap().to_string();
        assert!(error.contains("aligned to 16 bytes"), "{error}");
    }
}

#[test]
fn the_example_program_runs_in_the_rig() {
    let mut files = questling_author::files::Files::default();
    files.add(
        "Hello",
        Package::open(&process::root().join("examples/hello")).unwrap().build(None).unwrap().bytes,
    );
    for model in MODELS {
        let amiga =
            Machine::boot(Disk::hard("", &files), Setup { model, program: "Hello".into(), ..game_setup() })
                .unwrap();
        assert_eq!(amiga.halt, Halt::Exited(0));
        assert_eq!(amiga.output(), b"Hello from Rust! The primes below 30 are: 2 3 5 7 11 13 17 19 23 29\n");
    }
}
