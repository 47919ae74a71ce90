//! The whole client's first moment.

use crate::activity::{Activity, Title};
use crate::base::Launch;
use crate::board_news::BoardNews;
use crate::client::Client;
use crate::context::{Context, Surroundings};
use crate::gamepad::Gamepad;
use crate::host;
use crate::links::Destination;
use crate::navigation::Navigation;
use crate::online::Online;
use crate::speaker::Speaker;
use crate::starter::{Handover, Screen};
use crate::words::race;
use wingbeat_scene::GhostBudget;

impl Client {
    /// Goes on from the `handover` of a [`Starter`](crate::Starter), or else starts at the title.
    /// Give it any event to get the effects of starting.
    pub fn new(launch: Launch, around: Surroundings, handover: Option<&[u8]>) -> Client {
        let handover = handover.and_then(|bytes| postcard::from_bytes::<Handover>(bytes).ok());
        let navigation = Navigation::new(&launch.address, around.is_entry_marked);
        let destination = Destination::find(&launch.address);
        let is_link_opened = destination.is_some() && !around.is_entry_marked;
        let is_for_host = !around.is_online && host::is_screen(&launch.address);
        let (base, screen) = handover.map(|Handover { base, screen }| (base, screen)).unzip();
        let themes_ruleset = launch.ruleset;
        let mut context = Context::new(launch, around, base);
        // A choice from before the theme took it away would hold for good.
        if context.around.has_one_ruleset && context.base.settings().ruleset.is_some() {
            context.base.change_settings(|settings| settings.ruleset = None);
            context.base.carried.ruleset = context.base.options.ruleset.unwrap_or(themes_ruleset);
        }
        if context.history.get().journey.has_unmatched_records() {
            context
                .history
                .update(|history| history.journey.match_old_records(&context.around.route));
        }
        let screen = screen.unwrap_or_else(|| Screen::Title(context.base.new_demo()));
        let mut client = Client {
            activity: match screen {
                Screen::Title(demo) => Activity::Title(Title::new(demo)),
                Screen::Solo(attempt) => Activity::Solo(attempt),
            },
            dialog: None,
            online: context.around.is_online.then(|| Online::new(&context)),
            navigation,
            speaker: Speaker::new(&context),
            gamepad: Gamepad::default(),
            ghost_budget: GhostBudget::default(),
            board_news: BoardNews::default(),
            sheets: Vec::new(),
            is_on_trial: false,
            context,
        };
        if let Some(online) = &mut client.online {
            let uncounted = client.context.base.uncounted.get().runs.iter().map(|run| run.course);
            let on_show = client.activity.attempt().and_then(|attempt| attempt.course());
            uncounted.chain(on_show).for_each(|course| online.tickets.mark_flown(course));
        }
        client.claim_uncounted_runs(is_link_opened);
        client.catch_up();
        if is_for_host {
            client.context.base.toast(race::SCREEN_NEEDS_SERVER);
        }
        if let Some(destination) = destination {
            client.follow(destination);
        }
        client
    }

    /// Counts what earlier visits and the starter have left, but for one run that the title can offer.
    /// A link leads past the title, so that run then stays with the tab that paused it.
    fn claim_uncounted_runs(&mut self, is_link_opened: bool) {
        let base = &mut self.context.base;
        let mut left = self.activity.attempt().map(|attempt| attempt.entry.id).filter(|&id| {
            let run = base.uncounted.get().find(id);
            run.is_some_and(|run| run.paused_at.is_some())
        });
        let paused = base.uncounted.get().runs.iter().rfind(|run| run.paused_at.is_some());
        if let (Activity::Title(title), Some(run)) = (&mut self.activity, paused) {
            if !is_link_opened {
                title.offer(run);
            }
            left = Some(run.id);
        }
        if base.uncounted.get().runs.iter().any(|run| Some(run.id) != left) {
            let landed = &mut base.output.landed;
            base.uncounted.update(|stored| {
                landed.extend(stored.runs.extract_if(.., |run| Some(run.id) != left))
            });
        }
    }
}
