//! JSON that stays text until it is needed, so that what is not edited comes back byte for byte.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// Keys to set, or to remove where the value is `None`.
pub type Edits = BTreeMap<String, Option<String>>;

/// A string that borrows from the input unless it holds an escape.
#[derive(Deserialize, Default)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The members of a JSON object, with their values unparsed.
#[derive(Clone, Debug, Default)]
pub struct Members<'a>(pub Vec<(Cow<'a, str>, Cow<'a, RawValue>)>);

impl<'a> Members<'a> {
    /// Anything but an object has no members.
    pub fn of(raw: &'a RawValue) -> Self {
        parse(raw).unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&RawValue> {
        let (_, value) = self.0.iter().rfind(|(name, _)| name == key)?;
        Some(&**value).filter(|value| value.get() != "null")
    }

    /// The value at `path`. Nothing beside the path is parsed.
    pub fn at<S: AsRef<str>>(&self, path: &[S]) -> Option<&RawValue> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.get(first.as_ref())?, |raw, key| {
            member(raw, key.as_ref())
        })
    }

    /// Applies `edits` to the string map at `path`. A map that ends up empty is removed.
    pub fn edit(&mut self, path: &[&str], edits: &Edits) -> serde_json::Result<()> {
        let Some((key, rest)) = path.split_first() else {
            return Ok(());
        };
        let map = edited(self.get(key), rest, edits)?;
        self.0.retain(|(name, _)| name != key);
        if map != b"{}" {
            let map =
                RawValue::from_string(String::from_utf8(map).map_err(serde::de::Error::custom)?)?;
            self.0
                .push((Cow::Owned((*key).to_owned()), Cow::Owned(map)));
        }
        Ok(())
    }

    /// Copies the members that `keep` accepts out of the input.
    pub fn into_owned(self, keep: impl Fn(&str) -> bool) -> Members<'static> {
        let kept = self.0.into_iter().filter(|(name, _)| keep(name));
        let owned = kept.map(|(name, value)| {
            (
                Cow::Owned(name.into_owned()),
                Cow::Owned(value.into_owned()),
            )
        });
        Members(owned.collect())
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Members<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut members = Vec::with_capacity(8);
        deserializer.deserialize_map(EachMember(&mut |Text(key), value| {
            members.push((key, Cow::Borrowed(value)))
        }))?;
        Ok(Members(members))
    }
}

struct EachMember<'f, 'a>(&'f mut dyn FnMut(Text<'a>, &'a RawValue));

impl<'a> Visitor<'a> for EachMember<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0(key, value);
        }
        Ok(())
    }
}

impl Serialize for Members<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// `None` when the value has another shape.
pub fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

/// Visits an object's members without collecting them. Anything but an object is an error.
pub fn each_member<'a>(
    raw: &'a RawValue,
    visit: &mut dyn FnMut(Text<'a>, &'a RawValue),
) -> serde_json::Result<()> {
    serde_json::Deserializer::from_str(raw.get()).deserialize_map(EachMember(visit))
}

/// One member of an object. A `null` is absent.
pub fn member<'a>(raw: &'a RawValue, key: &str) -> Option<&'a RawValue> {
    let mut found = None;
    each_member(raw, &mut |Text(name), value| {
        found = (name == key).then_some(value).or(found)
    })
    .ok()?;
    found.filter(|value| value.get() != "null")
}

/// The value at a path of field names.
pub fn at<'a>(raw: &'a RawValue, path: &[&str]) -> Option<&'a RawValue> {
    path.iter().try_fold(raw, |raw, key| member(raw, key))
}

/// The string at a path of field names.
pub fn text_at(raw: &RawValue, path: &[&str]) -> Option<String> {
    parse(at(raw, path)?)
}

/// The items of a list. Anything else has none.
pub fn items(raw: Option<&RawValue>) -> Vec<&RawValue> {
    raw.and_then(parse).unwrap_or_default()
}

/// The JSON of `map`, with `edits` applied to the string map at `path` in it.
fn edited(map: Option<&RawValue>, path: &[&str], edits: &Edits) -> serde_json::Result<Vec<u8>> {
    let mut json = Vec::with_capacity(map.map_or(0, |map| map.get().len()) + 128);
    json.push(b'{');
    let mut write = |key: &str, value: &[u8]| {
        json.extend((json.len() > 1).then_some(b','));
        let _infallible = serde_json::to_writer(&mut json, key);
        json.push(b':');
        json.extend_from_slice(value);
    };
    if let Some(map) = map {
        each_member(map, &mut |Text(key), value| {
            if path
                .first()
                .map_or_else(|| !edits.contains_key(&*key), |step| *step != key)
            {
                write(&key, value.get().as_bytes());
            }
        })?;
    }
    if let Some((key, rest)) = path.split_first() {
        let inner = edited(map.and_then(|map| member(map, key)), rest, edits)?;
        if inner != b"{}" {
            write(key, &inner);
        }
    } else {
        for (key, value) in edits.iter().filter(|(_, value)| value.is_some()) {
            write(key, &serde_json::to_vec(value)?);
        }
    }
    json.push(b'}');
    Ok(json)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn raw(json: &str) -> &RawValue {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn an_edit_leaves_other_values_as_text() {
        let mut members = Members::of(raw(
            r#"{"n":1e400,"a":{"big":18446744073709551617,"m":{"x":"1","y":null}}}"#,
        ));
        let edits = Edits::from([("x".into(), None), ("z".into(), Some("\"".into()))]);
        members.edit(&["a", "m"], &edits).unwrap();
        assert_eq!(
            serde_json::to_string(&members).unwrap(),
            r#"{"n":1e400,"a":{"big":18446744073709551617,"m":{"y":null,"z":"\""}}}"#
        );
    }

    #[test]
    fn an_edit_never_replaces_what_is_not_a_map() {
        let edits = Edits::from([("x".into(), Some("1".into()))]);
        assert!(
            Members::of(raw(r#"{"a":[1]}"#))
                .edit(&["a", "m"], &edits)
                .is_err()
        );
    }

    #[test]
    fn of_a_repeated_key_the_later_counts_as_in_kubectl() {
        let members = Members::of(raw(r#"{"a":{"b":1},"a":{"b":2,"b":3}}"#));
        assert_eq!(members.at(&["a", "b"]).map(RawValue::get), Some("3"));
    }
}
