//! CSV that a spreadsheet opens right.

use csv::{Terminator, Writer, WriterBuilder};
use wingbeat_protocol::Separator;

/// Without it, Excel reads the file in the system's old encoding.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// What a spreadsheet takes for the start of a formula, in both widths.
const FORMULA_SIGNS: &str = "=+-@＝＋－＠";

pub struct Sheet {
    writer: Writer<Vec<u8>>,
    /// Where a spreadsheet of the other kind of locale would begin a cell.
    other_separator: &'static str,
}

pub struct Cell(String);

impl Sheet {
    pub fn new(
        separator: Separator,
        headings: impl IntoIterator<Item = impl Into<String>>,
    ) -> Sheet {
        let (delimiter, other_separator) = match separator {
            Separator::Comma => (b',', ";"),
            Separator::Semicolon => (b';', ","),
        };
        let writer = WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let mut sheet = Sheet { writer, other_separator };
        sheet.add(headings.into_iter().map(|heading| Cell(heading.into())));
        sheet
    }

    pub fn add(&mut self, row: impl IntoIterator<Item = Cell>) {
        let other = self.other_separator;
        let safe = |Cell(text)| text.split(other).map(as_text).collect::<Vec<_>>().join(other);
        self.writer.write_record(row.into_iter().map(safe)).expect("rows are as long");
    }

    pub fn finish(self) -> String {
        let bytes = self.writer.into_inner().expect("it writes to memory");
        String::from_utf8(bytes).expect("it is text")
    }
}

/// An apostrophe keeps a spreadsheet from running a formula.
fn as_text(part: &str) -> String {
    match part.trim_start().starts_with(|it| FORMULA_SIGNS.contains(it)) {
        true => format!("'{part}"),
        false => part.into(),
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Cell {
        Cell(text)
    }
}

impl From<u32> for Cell {
    fn from(number: u32) -> Cell {
        Cell(number.to_string())
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell(String::new()), T::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_any_script() {
        let mut sheet = Sheet::new(Separator::Comma, ["rank", "name"]);
        for name in ["=1+1", "@a", "＝2", "a;-1", "李, \"Bo\"", "Jean-Luc"] {
            sheet.add([1.into(), name.to_owned().into()]);
        }
        let rows = "1,'=1+1 1,'@a 1,'＝2 1,a;'-1 1,\"李,_\"\"Bo\"\"\" 1,Jean-Luc ";
        let rows = rows.replace(' ', "\r\n").replace('_', " ");
        assert_eq!(sheet.finish(), format!("\u{FEFF}rank,name\r\n{rows}"));
    }

    #[test]
    fn with_semicolons_a_name_stays_text_in_either_kind_of_spreadsheet() {
        let mut sheet = Sheet::new(Separator::Semicolon, ["name", "other"]);
        sheet.add(["a;=1", "b,=1"].map(|name| name.to_owned().into()));
        assert_eq!(sheet.finish(), "\u{FEFF}name;other\r\n\"a;=1\";b,'=1\r\n");
    }
}
