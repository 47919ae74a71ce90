//! What is heard, and when the audio output runs. The mixer has tests of its own.

use crate::harness::Tab;
use wingbeat_client::Action;
use wingbeat_client::dialog::Setting;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Event;
use wingbeat_shell::speaker::AudioEvent;
use wingbeat_sound::{Action as Play, Outline, Sound, Track};

fn audible() -> Tab {
    let mut tab = Tab::new();
    let effects = Sound::ALL
        .into_iter()
        .filter(|&sound| sound != Sound::Music)
        .map(|sound| AudioEvent::EffectLoaded(sound, Outline::full_scale(0.1)));
    effects
        .chain([AudioEvent::MusicLoaded(Track::BUILT_IN), AudioEvent::Running(true)])
        .for_each(|it| tab.send(Event::Audio(it)));
    tab
}

/// Takes what has started or stopped since the last call, but for flaps.
fn heard(tab: &mut Tab) -> Vec<&'static str> {
    let names = tab.effects.drain(..).filter_map(|effect| match effect {
        Effect::Sound(Play::Play { sound, .. }) if sound != Sound::Flap => Some(sound.name()),
        Effect::Sound(Play::PlayMusic { .. }) => Some("music"),
        Effect::Sound(Play::StopMusic) => Some("silence"),
        Effect::ResumeAudio => Some("resume"),
        Effect::SuspendAudio => Some("suspend"),
        _ => None,
    });
    names.collect()
}

#[test]
fn a_run_sounds_each_of_its_moments_once() {
    let mut tab = audible();
    tab.play(0);
    tab.pass(2000.0);
    assert_eq!(heard(&mut tab), ["swoosh", "music", "silence", "hit", "game_over"]);
    tab.play(40);
    tab.pass(2000.0);
    let sounds = heard(&mut tab);
    assert_eq!(
        (sounds.iter().filter(|it| **it == "point").count(), &sounds[sounds.len() - 2..]),
        (40, &["medal", "unlock"][..])
    );
}

#[test]
fn the_output_is_asked_for_only_after_a_gesture_and_sleeps_while_it_is_not_wanted() {
    let mut tab = Tab::new();
    tab.press();
    assert!(heard(&mut tab).is_empty());
    for event in [AudioEvent::Gesture, AudioEvent::Running(true)] {
        tab.send(Event::Audio(event));
    }
    tab.key("m");
    tab.sleep(250.0);
    tab.key("m");
    assert_eq!(heard(&mut tab), ["resume", "suspend", "resume"]);

    // An iPhone runs no timer behind another app, and may come back claiming to run.
    for is_visible in [false, true] {
        tab.send(Event::Audio(AudioEvent::Visible(is_visible)));
    }
    assert_eq!(heard(&mut tab), ["suspend", "resume"]);
}

#[test]
fn the_music_slider_plays_a_little_to_judge_it_by() {
    let mut tab = audible();
    tab.act(Action::OpenSettings);
    tab.act(Action::Set(Setting::MusicVolume(40)));
    assert_eq!(heard(&mut tab), ["music"]);
    tab.sleep(3000.0);
    assert_eq!(heard(&mut tab), ["silence"]);
}

#[test]
fn the_guide_goes_from_above_the_gap_to_below_it_and_only_when_asked() {
    let pitches = |on| {
        let mut tab = audible();
        tab.act(Action::OpenSettings);
        tab.act(Action::Set(Setting::GuideTone(on)));
        tab.act(Action::Close);
        for _ in 0..4 {
            tab.press();
            tab.pass(250.0);
        }
        tab.fall();
        tab.effects
            .iter()
            .filter_map(|it| {
                if let Effect::Sound(Play::Guide { hertz, .. }) = it { Some(*hertz) } else { None }
            })
            .collect::<Vec<_>>()
    };
    assert!(pitches(false).is_empty());
    let pitches = pitches(true);
    assert!(
        pitches.iter().any(|&it| it > 600.0) && *pitches.last().unwrap() < 500.0,
        "{pitches:?}"
    );
}
