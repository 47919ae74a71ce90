//! `wingbeat admin`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Subcommand, ValueEnum};
use num_format::Locale;
use wingbeat_protocol::{Change, ChangeKind, Separator};
use wingbeat_server::{Admin, PlayerFilter, PlayerSummary};
use wingbeat_sim::Ruleset;

use super::DataOption;

#[derive(clap::Args)]
#[command(mut_arg("data", |data| data.global(true)))]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    data: DataOption,
}

#[derive(Subcommand)]
enum Action {
    /// Print the address of the host's page, with its key
    Link {
        /// Replace the key first, so that earlier links stop working
        #[arg(long)]
        new: bool,
    },
    /// Print the all-time boards as CSV, or an event's
    Export {
        /// The event's name
        #[arg(long, value_name = "NAME")]
        event: Option<String>,
        /// Write it to this new file, for this computer's spreadsheet program
        #[arg(long, short, value_name = "FILE")]
        output: Option<PathBuf>,
        /// What stands between cells [default: the system's with --output or on a terminal, else comma]
        #[arg(long)]
        separator: Option<SeparatorName>,
    },
    /// List players with their ids and best scores, those last seen first
    List {
        /// Only those whose name has this in it, or whose claim code it is
        name: Option<String>,
        /// Only those who are banned
        #[arg(long)]
        banned: bool,
        /// The most to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: usize,
    },
    /// Remove a player's name and runs; it can be undone for a week
    Remove {
        /// The player's id, from `list`
        id: u64,
        /// Delete them at once, so that it can't be undone
        #[arg(long)]
        for_good: bool,
    },
    /// Hide a player's runs, put them out of any room, and refuse them from now on
    Ban {
        /// The player's id, from `list`
        id: u64,
    },
    /// Lift a ban, and put the player's runs back
    Unban {
        /// The player's id, from `list --banned`
        id: u64,
    },
    /// List the last week's changes that can be undone, from here or from the host's page
    Changes,
    /// Undo a change
    Undo {
        /// Its number, from `changes` [default: the latest]
        number: Option<u64>,
    },
    /// Make an undone edit again
    Redo {
        /// Its number, from `changes`
        number: u64,
    },
    /// Copy the database to a new file
    Backup {
        /// Where to write it
        file: PathBuf,
    },
    /// Put a backup in the database's place, while the server is stopped; the old one is kept
    Restore {
        /// A file, or the name of an automatic one in backups/, in the data folder
        file: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum SeparatorName {
    Comma,
    Semicolon,
}

pub fn run(args: Args) -> Result<()> {
    let spinner = crate::progress::spinner("Working");
    let data = args.data.folder()?;
    // A restore comes first, as the database may be one that can't be opened.
    let replaced = match &args.action {
        Action::Restore { file } => Admin::restore(&data, file)?,
        _ => None,
    };
    let mut admin = Admin::open(&data)?;
    let done =
        |verb, player: PlayerSummary| format!("{verb} player {}: {}", player.id, player.name);
    let report = match args.action {
        Action::Link { new } => {
            if new {
                admin.replace_host_key()?;
            }
            admin.host_link()?
        }
        Action::Export { event, output, separator } => {
            let separator = match separator {
                Some(SeparatorName::Comma) => Separator::Comma,
                Some(SeparatorName::Semicolon) => Separator::Semicolon,
                None if output.is_some() || io::stdout().is_terminal() => system_separator(),
                // A script must get the same on every computer.
                None => Separator::Comma,
            };
            let csv = admin.export(event.as_deref(), separator)?;
            match output {
                Some(path) => {
                    File::create_new(&path)
                        .and_then(|mut file| file.write_all(csv.as_bytes()))
                        .with_context(|| format!("can't write to {}", path.display()))?;
                    format!("Wrote {}", path.display())
                }
                None => csv.trim_end_matches('\n').into(),
            }
        }
        Action::List { name, banned, limit } => {
            let name = name.unwrap_or_default();
            // One more shows whether the list is cut short.
            let filter = PlayerFilter { name, banned_only: banned, limit: limit.saturating_add(1) };
            table(&admin.players(&filter)?, limit)
        }
        Action::Remove { id, for_good: false } => done("Removed", admin.remove(id)?),
        Action::Remove { id, for_good: true } => done("Removed", admin.remove_for_good(id)?),
        Action::Ban { id } => done("Banned", admin.ban(id)?),
        Action::Unban { id } => done("Unbanned", admin.unban(id)?),
        Action::Changes => list_of_changes(&admin.changes()?),
        Action::Undo { number } => {
            let latest = admin.changes()?.into_iter().find(|change| !change.is_undone);
            let number = number.or(latest.map(|it| it.id)).context("there is nothing to undo")?;
            format!("Undone: {}", describe(&admin.set_undone(number, true)?))
        }
        Action::Redo { number } => {
            format!("Redone: {}", describe(&admin.set_undone(number, false)?))
        }
        Action::Backup { file } => {
            admin.back_up(&file)?;
            format!("Wrote {}", file.display())
        }
        Action::Restore { file } => {
            let kept = replaced.map(|it| format!("\nWhat it replaced is kept as {}", it.display()));
            format!("Restored {}{}", file.display(), kept.unwrap_or_default())
        }
    };
    drop(spinner);
    Ok(crate::console::print_long(&report)?)
}

fn system_separator() -> Separator {
    let tag = sys_locale::get_locale().unwrap_or_default();
    let language = tag.split('-').next().unwrap_or_default();
    let locale = Locale::from_name(&tag).or(Locale::from_name(language)).unwrap_or(Locale::en);
    Separator::for_locale(&tag, locale.decimal() == ".")
}

fn list_of_changes(changes: &[Change]) -> String {
    if changes.is_empty() {
        return "There is nothing to undo.".into();
    }
    let line = |change: &Change| {
        let status = if change.is_undone { "undone" } else { "done" };
        format!("{:>8}  {status:<6}  {}", change.id, describe(change))
    };
    Vec::from_iter(changes.iter().map(line)).join("\n")
}

fn describe(Change { kind, subject, .. }: &Change) -> String {
    match kind {
        ChangeKind::PlayerRemoved => format!("removed {subject}"),
        ChangeKind::PlayerBanned => format!("banned {subject}"),
        ChangeKind::PlayerRenamed => format!("renamed {subject}"),
        ChangeKind::EventDeleted => format!("deleted the event {subject}"),
        ChangeKind::EventEdited => format!("edited the event {subject}"),
        ChangeKind::KioskClosed => format!("switched off kiosk {subject}"),
        ChangeKind::WordsEdited => "edited the word lists".into(),
        ChangeKind::KeyReplaced => "replaced the host's key".into(),
    }
}

/// The name comes last, where neither its width nor its direction can disturb the columns.
fn table(players: &[PlayerSummary], limit: usize) -> String {
    if players.is_empty() {
        return "No players found.".into();
    }
    let line = |id: &str, scores: Vec<String>, status: &str, name: &str| {
        let scores: String = scores.iter().map(|score| format!("{score:>9}")).collect();
        format!("{id:>8}{scores}  {status:<6}  {name}")
    };
    let rulesets = Ruleset::ALL.iter().map(ToString::to_string);
    let mut lines = vec![line("id", rulesets.collect(), "status", "name")];
    for player in players.iter().take(limit) {
        let scores =
            player.best.iter().map(|best| best.map_or("-".into(), |best| best.to_string()));
        let status = if player.banned { "banned" } else { "ok" };
        lines.push(line(&player.id.to_string(), scores.collect(), status, &names_of(player)));
    }
    if players.len() > limit {
        lines.push("There are more. Give part of a name, or raise --limit.".into());
    }
    lines.join("\n")
}

fn names_of(player: &PlayerSummary) -> String {
    let other_name = player.raced_as.iter().map(|name| format!(" (raced as {name})"));
    player.name.clone() + &String::from_iter(other_name)
}
