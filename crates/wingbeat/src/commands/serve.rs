//! `wingbeat serve`

use std::io::{self, IsTerminal};
use std::thread;

use anyhow::Result;
use clap::builder::BoolishValueParser;
use wingbeat_server::{Admin, StoreError};

use super::DataOption;
use crate::hosting::{self, HostingOptions};
use crate::listening::ListeningOptions;
use crate::site::SiteOptions;
use crate::{address, console, site_routes};

#[derive(clap::Args)]
#[command(mut_args(from_the_environment))]
pub struct Args {
    #[command(flatten)]
    listening: ListeningOptions,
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
    let would_serve_the_same = args.listening.are_default() && args.site.are_default();
    let (https, data) = (args.listening.https()?, args.data.folder()?);
    let mut plan = args.site.load()?;
    let turn = wingbeat_server::wait_for_turn_to_start(&data)?;
    let listener = args.listening.listen(args.hosting.has_a_proxy()).await?;
    let (local, plain) = (listener.local_addr()?, args.listening.listen_to_redirect().await?);
    let secure_address = args.listening.secure_address(local);
    plan.default_address(secure_address.as_deref())?;
    let public_address = plan.address().map(wingbeat_site::PublicAddress::as_str);
    let _log = console::start_log(args.hosting.log);
    let opened = args.hosting.open_server(data.clone(), local, public_address, https);
    drop(turn);
    let mut server = match opened {
        Err(StoreError::InUse(_)) if would_serve_the_same => {
            return open_the_running_one(&Admin::open(&data)?, args.no_open);
        }
        opened => opened?,
    };
    let (site, admin) = (site_routes::router(&plan.for_our_server()?)?, Admin::open(&data)?);
    let stop = hosting::stop_signal()?;
    match plain.zip(public_address) {
        Some((plain, address)) => {
            server.redirect(plain, address);
            println!("Wingbeat is at {address}");
        }
        None => print!("{}", address::announcement(local, &address::on_the_network())?),
    }
    let opens_browser = !args.no_open && secure_address.is_none();
    // The link holds the host's key. Anything but a terminal may be a log, and a computer whose
    // browser is used may be on a projector.
    if io::stdout().is_terminal() && !opens_browser {
        println!("The host's page is at {}", admin.host_link()?);
    } else {
        println!("`wingbeat admin link` prints the address of the host's page.");
    }
    if io::stdout().is_terminal() {
        println!("Keep this window open while people play. Ctrl-C stops the game.");
    }
    if opens_browser {
        let url = address::own_url(local) + &admin.way_in_for_owner()?;
        // A text-mode browser doesn't return until it is closed.
        thread::spawn(move || open_browser(&url));
    }
    // The last connection to close tidies the database away, and that should be the server's.
    drop(admin);
    server.serve(listener, site, stop).await;
    Ok(())
}

fn open_the_running_one(admin: &Admin, no_open: bool) -> Result<()> {
    let address = admin.address()?;
    println!("Wingbeat is already running at {address}");
    if !no_open {
        open_browser(&(address + &admin.way_in_for_owner()?));
    }
    Ok(())
}

fn open_browser(url: &str) {
    if webbrowser::open(url).is_err() {
        eprintln!("No browser could be started. Open the address above in one.");
    }
}

fn from_the_environment(option: clap::Arg) -> clap::Arg {
    let name = format!("WINGBEAT_{}", option.get_id().as_str().to_ascii_uppercase());
    match option.get_action().takes_values() {
        true => option.env(name),
        false => option.env(name).value_parser(BoolishValueParser::new()),
    }
}
