//! `bind MODULE.wasm FOLDER`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] =
        <[String; 3]>::try_from(Vec::from_iter(std::env::args())).or(Err("usage: bind MODULE.wasm FOLDER"))?;
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .demangle(false)
        .generate(folder)?;
    Ok(())
}
