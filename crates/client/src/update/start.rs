//! The client's first moment.

use crate::activity::{Activity, Title};
use crate::board_news::BoardNews;
use crate::client::Client;
use crate::context::Context;
use wingbeat_shell::environment::Environment;
use wingbeat_shell::gamepad::Gamepad;
use wingbeat_shell::outcome::{Outcome, toast};

use crate::navigation::Navigation;
use crate::online::Online;
use crate::starter::{Handover, Screen};
use wingbeat_scene::GhostBudget;
use wingbeat_shell::links::{self, Destination};
use wingbeat_shell::playfield::{Launch, Options};
use wingbeat_shell::speaker::Speaker;
use wingbeat_shell::storage::Stored;
use wingbeat_shell::words::{menu, race};

impl Client {
    /// Goes on from the `handover` of a [`Starter`](crate::Starter), or else starts at the title.
    pub fn new(launch: Launch, environment: Environment, handover: Option<&[u8]>) -> Client {
        let handover = handover.and_then(|bytes| postcard::from_bytes::<Handover>(bytes).ok());
        let navigation = Navigation::new(&launch.address, environment.is_entry_marked);
        let address = launch.address.clone();
        let is_for_host = !environment.is_online && links::is_host_screen(&launch.address);
        let (playfield, screen) =
            handover.map(|Handover { playfield, screen }| (playfield, screen)).unzip();
        let themes_ruleset = launch.ruleset;
        let mut context = Context::new(launch, environment, playfield);
        // A choice from before the theme took it away would hold for good.
        if context.environment.has_one_ruleset && context.playfield.settings().ruleset.is_some() {
            context.playfield.change_settings(|settings| settings.ruleset = None);
            context.playfield.session.ruleset =
                context.playfield.options.ruleset.unwrap_or(themes_ruleset);
        }
        if context.history.get().journey.has_unmatched_records() {
            context.history.update(|history| history.journey.match_old_records(&context.levels));
        }
        let screen = screen.unwrap_or_else(|| Screen::Title(context.playfield.new_demo()));
        let mut client = Client {
            activity: match screen {
                Screen::Title(demo) => Activity::Title(Title::new(demo)),
                Screen::Solo(attempt) => Activity::Solo(attempt),
            },
            dialog: None,
            paused: Stored::open(&context.storage),
            online: context.environment.is_online.then(|| Online::new(&context)),
            navigation,
            speaker: Speaker::new(&context.environment),
            gamepad: Gamepad::default(),
            ghost_budget: GhostBudget::default(),
            board_news: BoardNews::default(),
            sheets: Vec::new(),
            is_on_trial: false,
            pending: Outcome::none(),
            context,
        };
        if let Some(online) = &mut client.online {
            let uncounted =
                client.context.playfield.uncounted.get().runs.iter().map(|run| run.course);
            let on_show = client.activity.attempt().and_then(|attempt| attempt.course());
            uncounted.chain(on_show).for_each(|course| online.tickets.mark_flown(course));
        }
        let begun_another = client.activity.attempt().is_some();
        client.catch_up();
        if links::has_parameter(&address, links::OFFLINE_PARAMETER) {
            client.pending.push(toast(menu::NEEDS_NETWORK_PAGE));
        }
        if let Some(complaint) = Options::complaint(&address) {
            client.pending.push(toast(complaint));
        }
        if is_for_host {
            client.pending.push(toast(race::SCREEN_NEEDS_SERVER));
        }
        if let Some(destination) = Destination::find(&address, client.context.playfield.now.day()) {
            client.follow(destination, links::has_parameter(&address, links::PRACTICE_PARAMETER));
        }
        client.count_unfinished_runs(begun_another);
        // A link leads past the title, so a paused run then stays with the tab that paused it.
        if !client.can_go_back() {
            client.offer_paused_run();
        }
        client
    }
}
