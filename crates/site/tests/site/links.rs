//! What a shared link shows, and where it starts.

use resvg::tiny_skia::Pixmap;
use wingbeat_site::PublicAddress;

use super::*;

fn at(address: &str) -> Site {
    let address = address.parse().unwrap();
    Site::build(&Theme::built_in(), &Program { address: Some(&address), ..GAME }).unwrap()
}

fn image_url(site: &Site) -> &str {
    page(site).split_once("\"og:image\" content=\"").unwrap().1.split_once('"').unwrap().0
}

fn preview(site: &Site) -> Pixmap {
    Pixmap::decode_png(&file(site, image_url(site)).bytes).unwrap()
}

fn has_colour(picture: &Pixmap, [red, green, blue]: [u8; 3]) -> bool {
    picture.data().as_chunks().0.contains(&[red, green, blue, 255])
}

#[test]
fn the_preview_has_the_themes_bird_and_a_title_that_the_font_can_write() {
    let with_title = |title: &str| {
        let toml = format!("title = '{title}'\ncolours.highlight = '#12f456'\nart.bird = 'a.svg'");
        preview(&themed(theme(toml, &[("a.svg", DISC.as_bytes())])))
    };
    let (latin, chinese) = (with_title("Blue Dot 2!"), with_title("Blue 飞"));
    assert_eq!((latin.width(), latin.height()), (1200, 630));
    assert!(has_colour(&latin, [0, 0, 255]) && has_colour(&chinese, [0, 0, 255]));
    assert!(has_colour(&latin, [0x12, 0xf4, 0x56]) && !has_colour(&chinese, [0x12, 0xf4, 0x56]));
}

#[test]
fn a_public_address_starts_links_and_makes_the_previews_address_whole() {
    let plain = built_in();
    let path = image_url(plain).strip_prefix("./").unwrap();
    assert!(config(plain).get("publicAddress").is_none());
    for (given, links, folder) in [
        ("HTTPS://Example.org", "https://example.org/", "https://example.org/"),
        ("http://a.test:81/bird", "http://a.test:81/bird", "http://a.test:81/bird/"),
        ("https://a.test/b/index.html", "https://a.test/b/index.html", "https://a.test/b/"),
        ("https://a.test/\"<&/", "https://a.test/%22%3C&/", "https://a.test/%22%3C&amp;/"),
    ] {
        let site = at(given);
        assert_eq!(config(&site)["publicAddress"], links);
        assert_eq!(image_url(&site), format!("{folder}{path}"));
    }
}

#[test]
fn an_address_that_no_link_can_start_with_is_refused() {
    for (address, cause) in [
        ("example.org/bird/", "like https://"),
        ("javascript:alert(1)", "http or https"),
        ("https://ada:secret@example.org/", "password"),
        ("https://example.org/?a=1", "? or #"),
        ("https://example.org/#", "? or #"),
    ] {
        let message = address.parse::<PublicAddress>().unwrap_err().to_string();
        assert!(message.contains(cause), "{address}: {message}");
    }
}
