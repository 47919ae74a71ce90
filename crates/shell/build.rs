//! Makes a constant of each key in `lang/en/`, so that a wrong key doesn't compile.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::{env, fs};

const ENGLISH: &str = "../../lang/en";

type Tables = BTreeMap<String, BTreeMap<String, String>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ENGLISH}");
    let mut tables = Tables::new();
    for file in fs::read_dir(ENGLISH)? {
        tables.extend(toml::from_slice::<Tables>(&fs::read(file?.path())?)?);
    }
    let (mut code, mut english) = (String::new(), String::new());
    for (table, texts) in tables {
        writeln!(code, "/// The table `[{table}]`.\npub mod {table} {{\nuse crate::text::Key;")?;
        let all = Vec::from_iter(texts.keys().map(|key| key.to_uppercase())).join(", ");
        writeln!(code, "/// Each of its keys.\npub const ALL: &[Key] = &[{all}];")?;
        for (key, text) in texts {
            let name = key.to_uppercase();
            writeln!(code, "#[doc = {text:?}]\npub const {name}: Key = Key(\"{table}.{key}\");")?;
            write!(english, "(\"{table}.{key}\", {text:?}),")?;
        }
        writeln!(code, "}}")?;
    }
    writeln!(code, "const ENGLISH: &[(&str, &str)] = &[{english}];")?;
    Ok(fs::write(env::var("OUT_DIR")? + "/words.rs", code)?)
}
