//! `wingbeat serve`

use std::io::{self, ErrorKind, IsTerminal};
use std::thread;

use anyhow::{Context, Result, bail};
use tokio::net::TcpListener;
use wingbeat_server::Admin;

use super::DataOption;
use crate::hosting::{self, HostingOptions};
use crate::progress::spinner;
use crate::site::{self, SiteOptions};
use crate::{address, site_routes};

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on; 0.0.0.0 lets others on your network join
    #[arg(long, value_name = "H", default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 4747)]
    port: u16,
    /// Don't open the browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    data: DataOption,
    #[command(flatten)]
    site: SiteOptions,
    #[command(flatten)]
    hosting: HostingOptions,
}

#[tokio::main]
pub async fn run(args: Args) -> Result<()> {
    let built = site::for_our_server(&args.site, spinner("Building the site"))?;
    let site = site_routes::router(&built)?;
    let listener = listen(&args.host, args.port).await?;
    let local = listener.local_addr()?;
    let data = args.data.folder()?;
    let public_address = built.address().map(wingbeat_site::PublicAddress::as_str);
    let server = args.hosting.open_server(data.clone(), local, public_address)?;
    let stop = hosting::stop_signal()?;
    print!("{}", address::announcement(local, &address::on_the_network())?);
    // Anything but a terminal may be a log.
    match io::stdout().is_terminal() {
        true => println!("The host's page is at {}", Admin::open(&data)?.host_link()?),
        false => println!("`wingbeat admin link` prints the address of the host's page."),
    }
    if !args.no_open {
        open_browser(address::own_url(local));
    }
    server.serve(listener, site, stop).await;
    Ok(())
}

async fn listen(host: &str, port: u16) -> Result<TcpListener> {
    // URLs put an IPv6 address in brackets, and so do people.
    match TcpListener::bind((host.trim_matches(['[', ']']), port)).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is in use, perhaps by another Wingbeat. \
             Stop that program, or choose another port with --port (0 takes any free one)."
        ),
        result => result.with_context(|| format!("can't listen on {host:?}, port {port}")),
    }
}

/// On a thread, because a text-mode browser doesn't return until it is closed.
fn open_browser(url: String) {
    thread::spawn(move || {
        if webbrowser::open(&url).is_err() {
            eprintln!("No browser could be started. Open {url} in one.");
        }
    });
}
