//! A system and a processor that a release is built for.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub struct Platform {
    /// Rust's name for it, such as `x86_64-unknown-linux-gnu`.
    pub target: String,
    pub is_this_one: bool,
    system: String,
    processor: String,
}

impl Platform {
    /// Without a target, this computer's.
    pub fn new(shell: &Shell, target: Option<String>) -> Result<Self> {
        let own = cmd!(shell, "rustc --print host-tuple").read()?;
        let target = target.unwrap_or_else(|| own.clone());
        let settings = cmd!(shell, "rustc --print cfg --target {target}").ignore_stderr().read();
        let settings = settings.ok().with_context(|| {
            format!("Rust has no target {target:?}. docs/RELEASING.md lists those of a release")
        })?;
        let setting = |name: &str| {
            let value = settings.lines().find_map(|line| line.strip_prefix(name));
            value.unwrap_or_default().trim_matches('"').to_owned()
        };
        let (system, processor) = (setting("target_os="), setting("target_arch="));
        Ok(Self { is_this_one: target == own, target, system, processor })
    }

    /// For people, such as `linux-x86_64`.
    pub fn name(&self) -> String {
        format!("{}-{}", self.system, self.processor)
    }

    pub fn program_name(&self) -> &'static str {
        if self.is_windows() { "wingbeat.exe" } else { "wingbeat" }
    }

    pub fn is_windows(&self) -> bool {
        self.system == "windows"
    }

    pub fn has_glibc(&self) -> bool {
        self.target.contains("linux-gnu")
    }

    /// Apple's and Microsoft's targets are built with their own tools.
    pub fn is_built_with_zig(&self) -> bool {
        self.system == "linux" || self.target.ends_with("windows-gnu")
    }
}
