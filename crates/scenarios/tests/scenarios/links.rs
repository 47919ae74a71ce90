//! Links into the game, the address that it keeps, and the browser's Back.

use crate::harness::{Device, PAGE, Tab, english, flying, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::{ActivityView, ChallengeView};
use wingbeat_client::dialog::{DialogView, HistoryAction, RanksAction, Setting, ShareAction};
use wingbeat_game::{Label, Phase};
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::{Button, Mode};
use wingbeat_shell::text::Text;
use wingbeat_sim::{LinkKind, Ruleset};

fn challenge(tab: &Tab) -> ChallengeView {
    let ActivityView::Challenge(view) = tab.view().activity else { panic!("no challenge") };
    view
}

fn verdict(tab: &Tab) -> Option<String> {
    challenge(tab).verdict.as_ref().map(english)
}

fn link(pipes: u32) -> String {
    format!("#r={}", run_of(pipes).to_code())
}

#[test]
fn a_challenge_says_who_won_and_a_second_link_judges_nothing_yet() {
    let mut tab = Tab::on(&Device::default(), &link(2));
    assert_eq!(english(&challenge(&tab).banner), "Score to beat: 2");
    tab.score(1);
    assert_eq!(
        (verdict(&tab).unwrap(), tab.last_announcement()),
        ("Your rival won, 2 to 1.".into(), "Your rival won, 2 to 1.".into())
    );
    tab.play(3);
    assert_eq!(verdict(&tab).unwrap(), "You won, 3 to 2!");
    tab.follow_link(&link(6));
    assert_eq!((verdict(&tab), tab.playfield().last_score), (None, None));
    tab.click(Button::Home);
    assert_eq!(tab.address(), "");
}

#[test]
fn racing_your_own_run_speaks_of_no_rival_even_after_a_reload() {
    let mut tab = Tab::new();
    tab.play(3);
    tab.act(Action::OpenHistory);
    let began = tab.device.history().books[Ruleset::Classic].best[0].at;
    tab.act(Action::History(HistoryAction::Open(began, LinkKind::Challenge)));
    tab.reload();
    tab.score(1);
    assert_eq!(
        (verdict(&tab).unwrap(), challenge(&tab).has_sender),
        ("Your earlier run stands, 3 to 1.".into(), false)
    );
}

#[test]
fn any_run_that_the_player_has_shared_is_known_as_their_own() {
    for address in ["?level=1-1", "?level=1-1&mode=practice", "?seed=5"] {
        let mut tab = Tab::on(&Device::default(), address);
        while tab.phase() != Phase::Playing {
            tab.press();
        }
        tab.fall();
        let link = format!("#r={}", tab.shared_run().to_code());
        let has_sender = |device| challenge(&Tab::on(&device, &link)).has_sender;
        assert_eq!([tab.device.clone(), Device::default()].map(has_sender), [false, true]);
    }
}

#[test]
fn after_racing_a_row_a_friends_link_to_the_same_course_flies_the_friends_ghost() {
    let device = Device::online();
    device.server().add("Bo", run_of(5));
    let mut tab = Tab::on(&device, "");
    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::Open(1, LinkKind::Challenge)));
    assert_eq!(tab.scene().ghosts[0].label, Some(Label::Name("Bo".into())));

    tab.follow_link(&link(1));
    assert_eq!(
        tab.scene().ghosts.iter().map(|it| it.label.clone()).collect::<Vec<_>>(),
        [Some(Label::Word("challenge.rival"))]
    );
    tab.fly_until(&run_of(5), 700);
    assert!(tab.scene().ghosts.is_empty(), "it crashed where the friend did");
}

#[test]
fn a_link_survives_what_chat_apps_do_to_it() {
    let code = run_of(6).to_code();
    let (head, tail) = code.split_at(12);
    for address in [
        format!("#r={head}%20{tail}"),
        format!("#r={head}%0D%0A{tail}"),
        format!("#r%3D{code}"),
        format!("#r={code})."),
        format!("?utm_source=chat#r={code}&fbclid=IwAR0"),
        format!("?fbclid=x%23r={code}"),
    ] {
        let mut tab = Tab::on(&Device::default(), &address);
        assert_eq!(english(&challenge(&tab).banner), "Score to beat: 6", "{address}");
        tab.click(Button::Home);
        tab.reload();
        assert_eq!(tab.phase(), Phase::Title, "{address}");
    }
}

#[test]
fn each_kind_of_bad_link_or_option_gets_its_own_message_and_the_game_stays_playable() {
    let code = run_of(6).to_code();
    for (address, message) in [
        (format!("#r={}", &code[..code.len() - 6]), "cut off"),
        (
            format!(
                "#r={}{}{}",
                &code[..9],
                if &code[9..10] == "a" { "b" } else { "a" },
                &code[10..]
            ),
            "altered",
        ),
        ("#r=WAwA8QfRq9z".into(), "newer version"),
        (format!("#r={}{}", &code[..8], "a".repeat(300_000)), "too long"),
        ("#r=hello".into(), "holds no run"),
        ("#room=123456".into(), "no live races"),
        ("?rules=hard".into(), "drift or breeze"),
        ("?seed=abc".into(), "whole number"),
    ] {
        let mut tab = Tab::on(&Device::default(), &address);
        assert!(tab.toasts()[0].contains(message), "{message}");
        assert!(address.starts_with('?') || tab.address() == address, "a reload can try it again");
        tab.press();
        assert_eq!((tab.phase(), tab.playfield().mode), (Phase::Ready, Mode::Solo));
    }
}

#[test]
fn a_reload_undoes_no_choice() {
    let mut tab = Tab::starting(&Device::default(), "?from=chat&rules=drift。快来&lang=zh-Hans.");
    assert_eq!((tab.playfield().ruleset, tab.playfield().language), (Ruleset::Drift, 1));
    tab.choose(Ruleset::Classic);
    tab.load_the_rest();
    tab.act(Action::OpenSettings);
    tab.act(Action::Set(Setting::Language(Some("zh-Hant".into()))));
    tab.reload();
    assert_eq!(
        (tab.playfield().ruleset, tab.playfield().language, tab.address()),
        (Ruleset::Classic, 2, "?from=chat")
    );

    tab.follow_link(&format!("#watch={}", run_of(2).to_code()));
    tab.act(Action::FlyWatched);
    tab.reload();
    assert_eq!(tab.playfield().mode, Mode::Challenge);
}

#[test]
fn back_goes_back_one_screen_and_only_then_leaves() {
    let mut tab = Tab::on(&Device::online(), &format!("#watch={}", run_of(2).to_code()));
    tab.act(Action::OpenShare);
    tab.go_back();
    assert_eq!((tab.view().dialog, tab.playfield().mode), (None, Mode::Watch));
    tab.go_back();
    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::EditName));
    tab.go_back();
    assert!(matches!(tab.view().dialog, Some(DialogView::Ranks(view)) if view.name_form.is_none()));
    tab.go_back();
    assert_eq!((tab.view().dialog, tab.phase(), tab.has_left), (None, Phase::Title, false));
    tab.go_back();
    assert!(tab.has_left);

    let mut tab = flying();
    tab.go_back();
    assert_eq!(tab.phase(), Phase::Paused);
    tab.click(Button::Home);
    tab.go_back();
    assert!(tab.has_left, "the title has no screen before it");
}

#[test]
fn back_from_a_link_that_was_opened_in_the_same_tab_leads_to_the_title() {
    let mut tab = Tab::new();
    tab.follow_link(&link(1));
    tab.go_back();
    assert_eq!((tab.phase(), tab.address(), tab.has_left), (Phase::Title, "", false));
}

#[test]
fn sharing_falls_back_from_the_sheet_to_the_clipboard_to_a_selection() {
    let mut tab = Tab::on(&Device { has_share_sheet: true, ..Device::default() }, "?seed=5");
    let link = format!("{PAGE}#r={}", tab.play(1).to_code());
    let status = |tab: &Tab| {
        if let Some(DialogView::Share(view)) = tab.view().dialog {
            view.status.map(|it| english(&it.into()))
        } else {
            panic!()
        }
    };
    tab.act(Action::OpenShare);
    let [Effect::PaintCard(card), Effect::Share(message)] =
        tab.effects.last_chunk().unwrap().clone()
    else {
        panic!()
    };
    assert_eq!(
        (english(&message), status(&tab)),
        (format!("Can you beat 1 in Wingbeat? {link}"), None)
    );
    tab.send(Event::ShareFailed);
    assert_eq!(tab.effects.last(), Some(&Effect::Copy(Text::Joined("\n", vec![link.into()]))));
    tab.send(Event::Copied(false));
    assert_eq!(tab.effects.last(), Some(&Effect::Select(ElementId::ShareLink)));

    tab.send(Event::CardPainted(card, Some("data:".into())));
    tab.act(Action::Share(ShareAction::Picture));
    tab.send(Event::ShareFailed);
    assert_eq!(tab.effects.last_chunk(), Some(&[Effect::ShareCard, Effect::SaveCard]));
    assert_eq!(status(&tab).unwrap(), "If nothing was saved, press and hold the picture.");
}

#[test]
fn back_does_not_bring_an_overruled_option_back() {
    let mut tab = Tab::on(&Device::default(), "?lang=zh-Hans");
    tab.act(Action::OpenSettings);
    tab.act(Action::Set(Setting::Language(Some("en".into()))));
    tab.go_back();
    assert_eq!(tab.address(), "");
}

#[test]
fn what_needs_the_network_says_so_once() {
    let mut tab = Tab::on(&Device::default(), &format!("?offline=page{}", link(2)));
    tab.send(Event::SheetFailed);
    assert!(
        matches!(&tab.toasts()[..], [page, art] if page.contains("network") && art.contains("art"))
    );
    tab.reload();
    assert_eq!((tab.address(), tab.toasts().len()), (&*link(2), 0));
}
