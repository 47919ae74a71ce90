//! The container image, as a file for `docker load`.

use std::env::consts::ARCH;
use std::fs::File;
use std::io::Write;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use xshell::{Shell, cmd};

use super::{RELEASE, archive};

pub fn write_image(shell: &Shell) -> Result<()> {
    cmd!(shell, "docker build --file deploy/Containerfile --tag wingbeat dist").run()?;
    check_health(shell)?;
    let path = shell.current_dir().join(format!("dist/{RELEASE}-image-{ARCH}.tar.gz"));
    let mut file = GzEncoder::new(File::create(&path)?, Compression::default());
    file.write_all(&cmd!(shell, "docker save wingbeat").output()?.stdout)?;
    file.finish()?;
    archive::write_checksum(&path)
}

fn check_health(shell: &Shell) -> Result<()> {
    let container = cmd!(shell, "docker run --detach --rm --health-interval=2s wingbeat").read()?;
    let status = "{{.State.Health.Status}}";
    let health = loop {
        match cmd!(shell, "docker inspect --format {status} {container}").read()? {
            health if health == "starting" => thread::sleep(Duration::from_secs(1)),
            health => break health,
        }
    };
    cmd!(shell, "docker stop {container}").run()?;
    ensure!(health == "healthy", "the container is {health}");
    Ok(())
}
