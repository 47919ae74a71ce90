//! One value for each ruleset, however many there are.

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use wingbeat_sim::Ruleset;

/// It is stored as a map by the rulesets' names. One that is missing there gets the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PerRuleset<T>([T; Ruleset::ALL.len()]);

impl<T> Index<Ruleset> for PerRuleset<T> {
    type Output = T;

    fn index(&self, ruleset: Ruleset) -> &T {
        &self.0[ruleset as usize]
    }
}

impl<T> IndexMut<Ruleset> for PerRuleset<T> {
    fn index_mut(&mut self, ruleset: Ruleset) -> &mut T {
        &mut self.0[ruleset as usize]
    }
}

impl<T: Serialize> Serialize for PerRuleset<T> {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_map(Ruleset::ALL.iter().map(|&ruleset| (ruleset.name(), &self[ruleset])))
    }
}

impl<'de, T: Default + Deserialize<'de>> Deserialize<'de> for PerRuleset<T> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_map(ByName(PhantomData))
    }
}

struct ByName<T>(PhantomData<T>);

impl<'de, T: Default + Deserialize<'de>> Visitor<'de> for ByName<T> {
    type Value = PerRuleset<T>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a map by ruleset")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<PerRuleset<T>, A::Error> {
        let mut values = PerRuleset::default();
        while let Some(name) = map.next_key::<&str>()? {
            match name.parse() {
                Ok(ruleset) => values[ruleset] = map.next_value()?,
                Err(_) => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(values)
    }
}
