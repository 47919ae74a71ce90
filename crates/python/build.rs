use std::path::Path;
use std::{env, fs};

use wingbeat_licences::Contents;

fn main() -> anyhow::Result<()> {
    // On macOS, a module must be told to find Python in the program that loads it.
    pyo3_build_config::add_extension_module_link_args();

    // pyproject.toml puts this file into the wheel.
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    let notices = Contents::of("wingbeat-python", &env::var("TARGET")?)?.notices()?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), notices)?)
}
