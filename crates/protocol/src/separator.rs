//! Which kind of CSV a spreadsheet opens in columns.

use serde::{Deserialize, Serialize};

/// What stands between the cells of a CSV file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Separator {
    /// `,`
    #[default]
    Comma,
    /// `;`
    Semicolon,
}

impl Separator {
    /// What spreadsheets expect in a locale such as `de-AT`. Where numbers need the comma, cells
    /// can't have it. Switzerland and Liechtenstein use a point, and semicolons all the same.
    pub fn for_locale(tag: &str, has_decimal_point: bool) -> Separator {
        let is_swiss = tag.split('-').any(|part| ["CH", "LI"].contains(&part));
        if has_decimal_point && !is_swiss { Separator::Comma } else { Separator::Semicolon }
    }
}
