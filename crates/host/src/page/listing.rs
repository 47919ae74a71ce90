//! Which players the host's page lists. It is part of the page's address, so a reload keeps it.

use wingbeat_shell::links;

/// A list of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    /// Those last seen.
    Latest,
    /// Those who are banned.
    Banned,
    /// The best of the event with this number.
    Event(u32),
}

impl Listing {
    /// Its value in the address, and in the page's menu.
    pub fn name(self) -> String {
        match self {
            Listing::Latest => "latest".into(),
            Listing::Banned => "banned".into(),
            Listing::Event(id) => id.to_string(),
        }
    }

    /// The reverse of [`Listing::name`].
    pub fn named(name: &str) -> Listing {
        match name {
            "banned" => Listing::Banned,
            _ => name.parse().map_or(Listing::Latest, Listing::Event),
        }
    }

    pub(crate) fn event(self) -> Option<u32> {
        if let Listing::Event(id) = self { Some(id) } else { None }
    }

    pub(super) fn in_address(address: &str) -> Listing {
        let name = links::split(address).1.find_map(|parameter| parameter.strip_prefix("list="));
        Listing::named(name.unwrap_or_default())
    }

    /// `address` with this listing in place of any other.
    pub(super) fn put_into(self, address: &str) -> String {
        let (page, parameters) = links::split(address);
        let others = parameters.filter(|it| !it.starts_with("list=")).map(String::from);
        let own = (self != Listing::Latest).then(|| format!("list={}", self.name()));
        let query = Vec::from_iter(others.chain(own)).join("&");
        if query.is_empty() { page.into() } else { format!("{page}?{query}") }
    }
}
