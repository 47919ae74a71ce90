//! Stores a map whose keys are numbers as a JSON object, whose keys are strings.

use litemap::LiteMap;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

/// Far more than any history has. Each new key moves those behind it, so this bounds the work.
const MOST_KEYS: usize = 20_000;

pub fn serialize<K: ToString + Ord, V: Serialize, S: Serializer>(
    map: &LiteMap<K, V>,
    writer: S,
) -> Result<S::Ok, S::Error> {
    writer.collect_map(map.iter().map(|(key, value)| (key.to_string(), value)))
}

pub fn deserialize<'de, K: FromStr + Ord, V: Deserialize<'de>, D: Deserializer<'de>>(
    reader: D,
) -> Result<LiteMap<K, V>, D::Error> {
    reader.deserialize_map(Entries(LiteMap::new()))
}

struct Entries<K, V>(LiteMap<K, V>);

impl<'de, K: FromStr + Ord, V: Deserialize<'de>> Visitor<'de> for Entries<K, V> {
    type Value = LiteMap<K, V>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a map by number")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self::Value, A::Error> {
        while let Some((key, value)) = entries.next_entry::<&str, V>()? {
            if self.0.len() == MOST_KEYS {
                return Err(Error::custom("the map is too large"));
            }
            self.0.insert(key.parse().or(Err(A::Error::custom("a key is no number")))?, value);
        }
        Ok(self.0)
    }
}
