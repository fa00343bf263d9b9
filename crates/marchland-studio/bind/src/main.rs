//! `wasm-bindgen --target web`, in the version that `Cargo.lock` has, which must be that of the library.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let [module, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else { bail!("usage: bind WASM DIR") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bindings").web(true)?;
    bindgen.typescript(false).remove_name_section(true).remove_producers_section(true).generate(folder)
}
