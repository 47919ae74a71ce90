//! Builds the browser's WebAssembly modules, and lists them and their licences for
//! `src/site.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::{Bindgen, Output};
use wingbeat_licences::Contents;

const TARGET: &str = "wasm32-unknown-unknown";

/// The programs of `wingbeat-web`.
const MODULES: [&str; 4] = ["starter", "client", "host", "studio"];
/// The program of `wingbeat-workshop`.
const WORKSHOP: &str = "workshop";

/// The crates that no module depends on.
const NATIVE_CRATES: [&str; 7] =
    ["difficulty", "env", "licences", "python", "scenarios", "server", "wingbeat"];

/// With these the modules compress better.
const SIZE_FLAGS: [&str; 3] = [
    // A copy is one instruction, and not a row of loads and stores.
    "-Cllvm-args=-max-store-memcpy=1 -max-store-memmove=1",
    // Loops keep the counters that they were written with.
    "-Cllvm-args=-disable-lsr",
    // The data follows the stack, and an address below 1 MiB is a byte shorter.
    "-Clink-arg=-zstack-size=786432",
];

fn main() -> ExitCode {
    let Err(error) = build() else { return ExitCode::SUCCESS };
    // Cargo shows the compiler's own messages only if this script fails.
    eprintln!("error: {error:#}");
    ExitCode::FAILURE
}

fn build() -> Result<()> {
    let manifest_dir = path_from_env("CARGO_MANIFEST_DIR")?;
    let root = manifest_dir.ancestors().nth(2).context("this crate is not in its workspace")?;
    let out_dir = path_from_env("OUT_DIR")?;
    // In a checkout, .cargo/config.toml names one folder for all profiles and for clippy.
    let target_dir = path_from_env("WINGBEAT_WASM_DIR").unwrap_or_else(|_| out_dir.join("target"));
    watch_sources(root)?;
    require_target()?;
    write_licences(&out_dir)?;

    let build_modules = |package: &str, names: &[&str], profile: &str| -> Result<String> {
        compile(root, &target_dir, package, profile)?;
        let mut list = String::new();
        for name in names {
            let (js, wasm) = bind(&target_dir.join(format!("{TARGET}/{profile}/{name}.wasm")))?;
            let wasm_path = out_dir.join(format!("{name}.wasm"));
            fs::write(&wasm_path, wasm)?;
            writeln!(list, "Module {{ js: {js:?}, wasm: include_bytes!({wasm_path:?}) }},")?;
        }
        Ok(list)
    };

    // In one build, the game would get the features that only the workshop asks of a crate. Two
    // run side by side, since each has long steps that use one core.
    let profile = if env::var("PROFILE")? == "release" { "wasm" } else { "quick-wasm" };
    let (web, workshop) = thread::scope(|scope| {
        let workshop = scope.spawn(|| build_modules("wingbeat-workshop", &[WORKSHOP], profile));
        let web = build_modules("wingbeat-web", &MODULES, "wasm");
        (web, workshop.join().expect("it doesn't panic"))
    });
    Ok(fs::write(out_dir.join("modules.rs"), format!("[{}{}]", web?, workshop?))?)
}

fn write_licences(out_dir: &Path) -> Result<()> {
    let game = Contents::of("wingbeat-web", TARGET)?;
    let with_studio = game.and(&Contents::of("wingbeat-workshop", TARGET)?);
    let program = with_studio.and(&Contents::of("wingbeat", &env::var("TARGET")?)?);
    fs::write(out_dir.join("game-licences.txt"), game.notices()?)?;
    fs::write(out_dir.join("studio-licences.txt"), with_studio.notices()?)?;
    Ok(fs::write(out_dir.join("licences.txt"), program.notices()?)?)
}

fn watch_sources(root: &Path) -> Result<()> {
    let mut watched = sorted_entries(&root.join("crates"))?;
    watched.retain(|folder| !NATIVE_CRATES.iter().any(|native| folder.ends_with(native)));
    watched.extend(
        ["Cargo.toml", "Cargo.lock", "lang", "levels", "themes"].map(|path| root.join(path)),
    );
    for path in watched {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    Ok(())
}

fn require_target() -> Result<()> {
    ensure!(
        sysroot()?.join("lib/rustlib").join(TARGET).is_dir(),
        "Wingbeat needs Rust's {TARGET} target, which this toolchain lacks.\n\
         Run `rustup target add {TARGET}` and try again.\n\
         In a checkout, `cargo xtask play` sets it up for you."
    );
    Ok(())
}

fn compile(root: &Path, target_dir: &Path, package: &str, profile: &str) -> Result<()> {
    let mut cargo = Command::new(path_from_env("CARGO")?);
    cargo.current_dir(root).args(["build", "--locked", "--profile", profile, "--target", TARGET]);
    cargo.args(["--package", package, "--target-dir"]).arg(target_dir);

    // What the outer build set is about the host, or about clippy.
    let outer = [
        "CARGO_CFG_",
        "CARGO_FEATURE_",
        "CLIPPY_",
        "RUSTC_BOOTSTRAP",
        "RUSTC_WORKSPACE_WRAPPER",
        "RUSTFLAGS",
    ];
    for (name, _) in env::vars_os() {
        if outer.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    // A build folder shared with the outer build would wait for its lock for ever.
    cargo.env("CARGO_BUILD_BUILD_DIR", target_dir);

    // Panic messages name source files, and must not tell the world about the builder's machine.
    // Cargo names the workspace's own files by relative paths.
    let remaps = [(home::cargo_home()?.join("registry/src"), "registry"), (sysroot()?, "rust")];
    let remaps = remaps.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()));
    let flags = [&remaps[..], &SIZE_FLAGS.map(String::from)].concat();
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));

    let status = cargo.status().context("can't run cargo")?;
    ensure!(status.success(), "the WebAssembly modules didn't compile");
    Ok(())
}

/// Returns the JavaScript and the WebAssembly that a browser loads.
fn bind(library: &Path) -> Result<(String, Vec<u8>)> {
    // The starter is a plain script in the page, which the loader can't import.
    let is_inline = library.ends_with("starter.wasm");
    let mut output = Bindgen::new()
        .input_path(library)
        .web(!is_inline)?
        .no_modules(is_inline)?
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    ensure!(
        output.local_modules().is_empty() && output.snippets().values().all(Vec::is_empty),
        "{} imports JavaScript snippets, which the site doesn't carry",
        library.display()
    );
    let js = number_imports(&mut output);
    // Only a linker reads it.
    output.wasm_mut().customs.remove_raw("target_features");
    Ok((js, output.wasm_mut().emit_wasm()))
}

/// Each import's name ends in a hash and stands in both files, which costs a twentieth of the
/// download. Returns the JavaScript with the new names.
fn number_imports(output: &mut Output) -> String {
    let mut js = output.js().to_owned();
    for (number, import) in output.wasm_mut().imports.iter_mut().enumerate() {
        let key = format!("{}: function", import.name);
        if js.matches(&key).count() == 1 {
            js = js.replace(&key, &format!("{number}: function"));
            import.name = number.to_string();
        }
    }
    js
}

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn sysroot() -> Result<PathBuf> {
    let output = Command::new(path_from_env("RUSTC")?).args(["--print", "sysroot"]).output()?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

fn path_from_env(name: &str) -> Result<PathBuf> {
    env::var_os(name).map(PathBuf::from).with_context(|| format!("{name} is not set"))
}
