//! `bind-web MODULE.wasm FOLDER`. The installed `wasm-bindgen` command must match the library's
//! version exactly. This one always does, since both are in `Cargo.lock`.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        bail!("usage: bind-web MODULE.wasm FOLDER")
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("winesap")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
