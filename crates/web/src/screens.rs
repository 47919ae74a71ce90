//! Mirrors the game's state in the page's attributes and text. The style sheet does the rest.

use crate::input;
use web_sys::HtmlElement;
use wingbeat_game::Game;
use wingbeat_game::medal::Medal;
use wingbeat_game::messages::{Mode, Phase};
use wingbeat_sim::Ruleset;
use wingbeat_web_kit::{markup, page, words};

pub struct Screens {
    root: HtmlElement,
    shown: Option<State>,
    board_score: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    phase: Phase,
    mode: Mode,
    ruleset: Ruleset,
    score: u32,
    best: u32,
    countdown: Option<u32>,
}

impl Screens {
    pub fn new() -> Screens {
        Screens { root: page::element("game"), shown: None, board_score: None }
    }

    /// Touches the page only when something has changed.
    pub fn show(&mut self, game: &Game) {
        let state = State {
            phase: game.phase(),
            mode: game.mode(),
            ruleset: game.ruleset(),
            score: game.score(),
            best: game.best(),
            countdown: game.countdown(),
        };
        let before = self.shown.replace(state);
        if before == self.shown {
            return;
        }
        if before.is_none_or(|before| before.score != state.score) {
            let score = state.score.to_string();
            page::set_attribute(&self.root, "data-score", &score);
            pop("score", &score);
        }
        if before.is_none_or(|before| before.countdown != state.countdown) {
            page::set_flag(&self.root, "data-counting", state.countdown.is_some());
            pop("countdown", &state.countdown.map(|beats| beats.to_string()).unwrap_or_default());
        }
        if before.map(|before| State { score: state.score, ..before }) != self.shown {
            self.show_screen(game, before.map(|before| before.phase));
        }
    }

    pub fn show_board_score(&mut self, score: u32) {
        if self.board_score.replace(score) != Some(score) {
            page::set_text("board-score", &score.to_string());
        }
    }

    fn show_screen(&self, game: &Game, phase_before: Option<Phase>) {
        let best = game.best().to_string();
        page::set_text("board-best", &best);
        page::set_text("title-best", &best);
        for ruleset in Ruleset::ALL {
            markup::set_pressed(ruleset.name(), ruleset == game.ruleset());
        }
        page::set_flag(&self.root, "data-new-best", game.is_new_best());
        for (name, value) in [
            ("data-medal", game.medal().map_or("none", Medal::name)),
            ("data-best", &best),
            ("data-rules", game.ruleset().name()),
            ("data-mode", game.mode().name()),
            ("data-phase", game.phase().name()),
        ] {
            page::set_attribute(&self.root, name, value);
        }
        if phase_before.is_some_and(|before| before != game.phase()) {
            self.change_phase(game);
        }
    }

    fn change_phase(&self, game: &Game) {
        if game.phase() == Phase::Over {
            let medal = ["game.medal_", game.medal().map_or("none", Medal::name)].concat();
            page::set_text("medal-name", &words::text(&medal));
        }
        // The viewer's buttons stay on screen as its phase changes, and keep the focus.
        if game.mode() != Mode::Watch {
            input::take_focus();
            page::announce(&announcement(game));
        }
    }
}

fn announcement(game: &Game) -> String {
    let key = match game.phase() {
        Phase::Ready => "game.say_ready",
        Phase::Paused => "game.paused",
        Phase::Over if game.is_new_best() => "game.say_new_best",
        Phase::Over => "game.say_over",
        Phase::Title | Phase::Playing => return String::new(),
    };
    let mut text = words::fill(key, &[("score", &game.score()), ("best", &game.best())]);
    if game.phase() == Phase::Over && game.medal().is_some() {
        text.push(' ');
        text += &page::element("medal-name").text_content().unwrap_or_default();
    }
    text
}

/// Changing between two like animations starts the pop again.
fn pop(id: &str, text: &str) {
    let element = page::element(id);
    element.set_text_content(Some(text));
    let _ = element.toggle_attribute("data-again");
}
