//! Compiles a crate in `web` to WebAssembly, with the JavaScript that binds it.

use crate::process::{root, show};
use amiga_toolchain::rustc::cargo_with_library_source;
use amiga_toolchain::setup::rust_source;
use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// A panic is a bare trap. Its message would name the builder's paths, and so make builds differ.
const FLAGS: [&str; 2] = ["-Zunstable-options", "-Cpanic=immediate-abort"];

/// `name` is that of the crate's folder and of its profile. The bindings go to `web/generated`.
pub fn build(name: &str) -> Result<Vec<u8>> {
    let target = root().join("target/web");
    let remap = format!("--remap-path-prefix={}=library", rust_source()?.display());
    show(
        cargo_with_library_source(&root())?
            .env("CARGO_ENCODED_RUSTFLAGS", [&FLAGS[..], &[&remap]].concat().join("\x1f"))
            .args(["rustc", "--locked", "--crate-type=cdylib", "-Zbuild-std=std,panic_abort"])
            .args(["--package", &format!("questling-{name}"), "--profile", name, "--target", TARGET])
            .arg("--target-dir")
            .arg(&target),
    )?;
    let generated = root().join("web/generated");
    Bindgen::new()
        .input_path(target.join(format!("{TARGET}/{name}/questling_{name}.wasm")))
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&generated)?;
    Ok(std::fs::read(generated.join(format!("{name}_bg.wasm")))?)
}
