use super::*;

const RECEIPT: &str = ".wingbeat-export.json";

fn assert_holds(folder: &Path, site: &Site) {
    assert!(site.files().all(|file| fs::read(folder.join(&file.path)).unwrap() == file.bytes));
}

#[test]
fn a_second_export_replaces_the_first_and_keeps_what_the_host_added() {
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("new/site");
    let (first, second) = (of_version_1(), built_in());
    first.export(&folder).unwrap();
    assert_holds(&folder, first);
    fs::write(folder.join("assets/mine.txt"), "mine").unwrap();

    second.export(&folder).unwrap();
    assert_holds(&folder, second);
    assert!(!folder.join(&file(first, "assets/flap").path).exists());
    assert_eq!(fs::read(folder.join("assets/mine.txt")).unwrap(), b"mine");
}

#[test]
fn an_export_of_version_1_is_updated() {
    let old = "assets/game-0123456789ab.js";
    let folder = theme("", &[(RECEIPT, &fs::read(fixture("export-v1.json")).unwrap()), (old, b"")]);
    built_in().export(folder.path()).unwrap();
    assert_holds(folder.path(), built_in());
    assert!(!folder.path().join(old).exists());
}

#[test]
fn a_folder_that_is_not_surely_ours_is_left_alone() {
    let site = built_in();
    for (name, content, cause) in [
        ("notes.txt", "", "didn't write"),
        (RECEIPT, "{", RECEIPT),
        (RECEIPT, r#"{"version": 2, "files": []}"#, "newer"),
        (RECEIPT, r#"{"version": 1, "files": ["../notes.txt"]}"#, "outside"),
    ] {
        let folder = theme("", &[(name, content.as_bytes()), ("index.html", b"mine")]);
        let message = format!("{:#}", site.export(folder.path()).unwrap_err());
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path().join("index.html")).unwrap(), b"mine");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }
}
