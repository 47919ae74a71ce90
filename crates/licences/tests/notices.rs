use wingbeat_licences::Contents;

fn notices(package: &str, target: &str) -> String {
    Contents::of(package, target).unwrap().notices().unwrap()
}

fn lists(notices: &str, name: &str) -> bool {
    notices.lines().any(|line| line.starts_with(&format!("{name} ")) && line.contains(": "))
}

#[test]
fn the_game_lists_what_a_browser_gets_and_nothing_that_builds_tests_or_serves_it() {
    let game = notices("wingbeat-web", "wasm32-unknown-unknown");
    for name in ["talc", "wasm-bindgen", "qrcode", "Rust's"] {
        assert!(lists(&game, name), "{name}");
    }
    for name in ["serde_derive", "syn", "proptest", "tokio", "lightningcss", "wingbeat-sim"] {
        assert!(!lists(&game, name), "{name}");
    }
    assert!(game.starts_with("Wingbeat\n\nMIT License"));
}

#[test]
fn the_workshop_has_the_texts_of_its_licences_and_no_path_of_this_computer() {
    let workshop = notices("wingbeat-workshop", "wasm32-unknown-unknown");
    for text in
        ["Mozilla Public License Version 2.0", "Apache License", "Redistributions in binary form"]
    {
        assert!(workshop.contains(text), "{text}");
    }
    assert!(!workshop.contains("registry/src") && !workshop.contains(env!("CARGO_MANIFEST_DIR")));
}
