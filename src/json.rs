//! Reads JSON files that are a short head and one long list, in bounded memory.
//!
//! A parsed value takes some thirty times the memory of its text. So the list is parsed an item
//! at a time, and neither an item nor the head may be long.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, value::RawValue};

const MAX_FIELDS: usize = 1000;
const MAX_HEAD_MIB: usize = 4;
const MAX_ITEM_KIB: usize = 64;

/// The fields of a file, not yet parsed. One that is given twice is an error: either value could
/// be the one that was meant.
pub(crate) fn fields(file: &str) -> serde_json::Result<BTreeMap<String, &RawValue>> {
    struct Fields;
    impl<'de> Visitor<'de> for Fields {
        type Value = BTreeMap<String, &'de RawValue>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            let mut fields = BTreeMap::new();
            while let Some((name, value)) = map.next_entry::<String, _>()? {
                if fields.contains_key(&name) {
                    return Err(Error::custom(format!("the field \"{name:.40}\" is given twice")));
                }
                if fields.len() == MAX_FIELDS {
                    return Err(Error::custom(format!("past the limit of {MAX_FIELDS} fields")));
                }
                fields.insert(name, value);
            }
            Ok(fields)
        }
    }
    let mut reader = serde_json::Deserializer::from_str(file);
    let fields = reader.deserialize_map(Fields)?;
    reader.end().map(|()| fields)
}

/// Checks that all of `file` but its `list` is short.
pub(crate) fn check_head(file: &str, list: &RawValue) -> serde_json::Result<()> {
    if file.trim().len() - list.get().len() > MAX_HEAD_MIB << 20 {
        let problem = format!("the fields outside its list pass the limit of {MAX_HEAD_MIB} MiB");
        return Err(Error::custom(problem));
    }
    Ok(())
}

/// Hands each item of `list` to `take`. An error has the item's number, from 1, and the problem.
pub(crate) fn for_each_item(
    list: &RawValue,
    take: impl FnMut(Value) -> Result<(), String>,
) -> Result<(), (usize, String)> {
    let mut items = Items { take, number: 0, problem: None };
    let outcome = list.deserialize_seq(&mut items);
    outcome.map_err(|_| {
        (items.number.max(1), items.problem.unwrap_or("expected a list of them".into()))
    })
}

struct Items<F> {
    take: F,
    /// Of the latest item, from 1.
    number: usize,
    /// Kept here, since serde would add a line and column that count from the list's start.
    problem: Option<String>,
}

impl<'de, F: FnMut(Value) -> Result<(), String>> Visitor<'de> for &mut Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element::<&RawValue>()? {
            self.number += 1;
            let value = match item.get() {
                text if text.len() > MAX_ITEM_KIB << 10 => {
                    Err(format!("longer than the limit of {MAX_ITEM_KIB} KiB"))
                }
                text => serde_json::from_str(text).map_err(|error| error.to_string()),
            };
            if let Err(problem) = value.and_then(&mut self.take) {
                return Err(Error::custom(self.problem.insert(problem)));
            }
        }
        Ok(())
    }
}
