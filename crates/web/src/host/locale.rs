//! Where the host is, as their browser tells it.

use crate::browser::{self, get};
use js_sys::{Array, Date, Intl, Object};
use wingbeat_host::Locale;
use wingbeat_protocol::Separator;

/// What spreadsheets expect between cells in the browser's locale.
pub fn separator() -> Separator {
    let tag = browser::window().navigator().language().unwrap_or_else(|| "en".into());
    let numbers = Intl::NumberFormat::new(&Array::of1(&tag.as_str().into()), &Object::new());
    let sample = numbers.format().call1(&numbers, &1.5.into()).unwrap_or_default();
    Separator::for_locale(&tag, sample.as_string().is_none_or(|sample| sample.contains('.')))
}

pub fn locale() -> Locale {
    let (options, now) = (Intl::DateTimeFormat::default().resolved_options(), Date::new_0());
    Locale {
        time_zone: get(&options, "timeZone").as_string().unwrap_or_else(|| "UTC".into()),
        today: format!("{}-{:02}-{:02}", now.get_full_year(), now.get_month() + 1, now.get_date()),
    }
}
