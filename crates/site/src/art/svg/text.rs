//! Estimates where text lies. Its font is the player's, so each estimate is generous.

use resvg::tiny_skia::Rect;
use resvg::usvg::roxmltree::Node;
use svgtypes::{Length, LengthListParser, LengthUnit};

use super::links::id_of;
use super::values::{FONT_SIZE, Properties};

const INHERITED: [&str; 7] = [
    "text-anchor",
    "direction",
    "letter-spacing",
    "word-spacing",
    "writing-mode",
    "dominant-baseline",
    "alignment-baseline",
];

/// Where the line in hand was told to start, and how far it may reach from there.
#[derive(Default)]
pub struct Pen {
    across: [f32; 2],
    down: [f32; 2],
    line_width: f32,
    written: f32,
    /// Whether letters are placed one by one, or moved back.
    is_irregular: bool,
}

/// A piece of text that runs evenly to the right. Each pair is the least and the most.
pub struct Run {
    anchor: [f32; 2],
    /// The share of the line that lies left of its anchor.
    share: f32,
    /// The most room that the line takes before and after this piece.
    around: [f32; 2],
    size: f32,
    spacing: f32,
}

impl Run {
    /// The text with none of the words that lie beside `bounds` in every font.
    pub fn within(&self, text: &str, bounds: Rect) -> String {
        let Run { anchor, share, around, size, spacing } = *self;
        let room = |letter| [widths(letter)[0] * size, widths(letter)[1] * size + spacing];
        let whole = [0, 1].map(|end| text.chars().map(|letter| room(letter)[end]).sum::<f32>());
        let (mut before, mut after) = ([0.0, around[0]], [whole[0], whole[1] + around[1]]);
        let mut seen = 0..text.len();
        for (index, letter) in text.char_indices() {
            let [earliest, latest] = [0, 1]
                .map(|end| anchor[end] + (1.0 - share) * before[end] - share * after[1 - end]);
            if latest < bounds.left() - size / 2.0 {
                seen.start = index;
            } else if earliest > bounds.right() + size / 2.0 {
                seen.end = index;
                break;
            }
            before = [0, 1].map(|end| before[end] + room(letter)[end]);
            after = [0, 1].map(|end| after[end] - room(letter)[end]);
        }
        // The last letters place the first only in a line that is centred or set to the right.
        let rest = if share == 0.0 { "" } else { &text[seen.end..] };
        scrambled(&text[..seen.start]) + &text[seen] + &scrambled(rest)
    }
}

/// Sorts the letters. They then say nothing, and still take the same room in the player's font.
pub fn scrambled(text: &str) -> String {
    let mut letters = Vec::from_iter(text.chars().filter(|letter| !letter.is_whitespace()));
    letters.sort_unstable();
    let next = |old: char| if old.is_whitespace() { Some(old) } else { letters.pop() };
    text.chars().filter_map(next).collect()
}

/// Passes on an element's properties for text. A font's size that is unknown becomes NaN.
pub fn inherit(own: &Properties, inherited: &mut Properties) {
    let given = INHERITED.into_iter().filter_map(|name| own.get_key_value(name));
    inherited.extend(given.map(|(name, value)| (name.clone(), value.clone())));
    let has_unit = |word: &&str| word.parse::<Length>().is_ok_and(|it| it.unit != LengthUnit::None);
    let of_font = own.get("font").map(|font| font.split([' ', '/']).find(has_unit).unwrap_or(""));
    if let Some(size) = own.get("font-size").map(String::as_str).or(of_font) {
        let parent = font_size(inherited);
        let size = match size.parse() {
            Ok(Length { number, unit: LengthUnit::Percent }) => parent * number as f32 / 100.0,
            Ok(length) => pixels(length, parent),
            Err(_) if size == "medium" => FONT_SIZE,
            Err(_) => f32::NAN,
        };
        inherited.insert("font-size".into(), size.to_string());
    }
}

impl Pen {
    /// Follows a `text` element or one inside it. Returns whether its place is known.
    pub fn enter(&mut self, node: Node, own: &Properties, inherited: &Properties) -> bool {
        let (tag, size) = (node.tag_name().name(), font_size(inherited));
        let [x, y, dx, dy] = ["x", "y", "dx", "dy"].map(|name| lengths(own.get(name), size));
        if tag == "text" {
            *self = Pen::default();
        }
        if tag == "text" || !x.is_empty() {
            let texts = node.descendants().filter(Node::is_text).filter_map(|text| text.text());
            self.line_width = texts.map(|text| widest(text, inherited)).sum();
            self.written = 0.0;
        }
        self.is_irregular |= x.len() > 1 || !dx.is_empty();
        let given = || x.iter().chain(&y).chain(&dx).chain(&dy).chain([&size]);
        let is_known = given().all(|length| length.is_finite());
        for (range, places, steps) in [(&mut self.across, x, dx), (&mut self.down, y, dy)] {
            if let Some(&first) = places.first() {
                *range =
                    places.iter().fold([first; 2], |[low, high], &it| [low.min(it), high.max(it)]);
            }
            *range = range.map(|end| end + steps.first().unwrap_or(&0.0));
            let spread: f32 = steps.iter().skip(1).map(|step| step.abs()).sum();
            *range = [range[0] - spread, range[1] + spread];
        }
        let is_upright = inherited.get("writing-mode").is_some_and(|it| it.starts_with(['t', 'v']));
        is_known && tag != "textPath" && !is_upright && !own.contains_key("textLength")
    }

    /// Returns a see-through box that holds the line of this text.
    pub fn write(&mut self, node: Node, inherited: &Properties) -> (String, Option<Run>) {
        let (text, size) = (node.text().unwrap_or_default(), font_size(inherited));
        let before = self.written;
        self.written += widest(text, inherited);
        let reach = self.written.max(self.line_width);
        let value = |name| inherited.get(name).map_or("", String::as_str);
        let [back, forth] = match (value("text-anchor"), value("direction")) {
            (_, "rtl") => [reach; 2],
            ("middle", _) => [reach / 2.0; 2],
            ("end", _) => [reach, 0.0],
            _ => [0.0, reach],
        };
        let is_on_baseline = [value("dominant-baseline"), value("alignment-baseline")] == [""; 2];
        let (left, top) = (self.across[0] - back, self.down[0] - size);
        let bottom = self.down[1] + if is_on_baseline { 0.3 } else { 1.2 } * size;
        let [left, top, width, height] = [left, top, self.across[1] + forth - left, bottom - top]
            .map(|length| if length.is_finite() { length } else { 1.0 });
        let place = format!("x='{left}' y='{top}' width='{width}' height='{height}'");
        let is_tight = [value("letter-spacing"), value("word-spacing")].concat().contains('-');
        let is_even = !self.is_irregular && !is_tight && value("direction") != "rtl";
        let run = is_even.then(|| Run {
            anchor: self.across,
            share: if back > 0.0 { back / reach } else { 0.0 },
            around: [before, reach - self.written],
            size,
            spacing: spacing(inherited),
        });
        let stand_in = format!("<rect id='{}' {place} opacity='0.5'/>", id_of(node));
        (if text.trim().is_empty() { String::new() } else { stand_in }, run)
    }
}

fn widest(text: &str, inherited: &Properties) -> f32 {
    let (size, spacing) = (font_size(inherited), spacing(inherited));
    // Line breaks and indents around it count as one space.
    let space = (text.trim() != text).then_some(' ');
    text.trim().chars().chain(space).map(|letter| widths(letter)[1] * size + spacing).sum()
}

/// The most that is added after a letter.
fn spacing(inherited: &Properties) -> f32 {
    let given = |name| lengths(inherited.get(name), font_size(inherited));
    ["letter-spacing", "word-spacing"].into_iter().flat_map(given).map(|it| it.max(0.0)).sum()
}

/// The least and the most that fonts give a letter, in ems.
fn widths(letter: char) -> [f32; 2] {
    match letter {
        'm' | 'w' | 'M' | 'W' | '@' | '%' => [0.5, 1.1],
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | 'J' | '1' => [0.17, 0.62],
        'A'..='Z' => [0.4, 0.8],
        'a'..='z' | '0'..='9' => [0.35, 0.65],
        '\u{4e00}'..='\u{9fff}' => [0.9, 1.1],
        _ if letter.is_ascii() => [0.0, 0.62],
        _ => [0.0, 1.3],
    }
}

fn font_size(inherited: &Properties) -> f32 {
    inherited.get("font-size").and_then(|size| size.parse().ok()).unwrap_or(FONT_SIZE)
}

fn lengths(list: Option<&String>, font_size: f32) -> Vec<f32> {
    let list = LengthListParser::from(list.map_or("", String::as_str));
    list.map(|length| length.map_or(f32::NAN, |length| pixels(length, font_size))).collect()
}

fn pixels(Length { number, unit }: Length, font_size: f32) -> f32 {
    let unit = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => font_size,
        LengthUnit::Pt => 4.0 / 3.0,
        _ => f32::NAN,
    };
    number as f32 * unit
}
