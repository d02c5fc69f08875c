//! An operator profile: what one operator's objects look like.

use super::action::Action;
use super::custom_kind::CustomKind;
use super::field::Field;
use super::identity::Identity;
use super::keys::Keys;
use super::kind_name::Declared;
use super::leave_alone::LeaveAlone;
use super::link::Link;
use super::part::Part;

const FIELDS: [&str; 6] = [
    "name",
    "kinds",
    "links",
    "identity",
    "reservedLabels",
    "leaveAlone",
];

#[derive(Debug)]
pub struct Profile {
    pub name: String,
    pub kinds: Vec<CustomKind>,
    pub links: Vec<Link>,
    pub identity: Vec<Identity>,
    /// Empty unless the whole profile was parsed.
    pub reserved: Keys,
    pub leave_alone: Vec<LeaveAlone>,
}

impl Profile {
    pub fn parse(field: &Field, action: Action, part: Part) -> Option<Self> {
        let [name, kinds, links, identity, reserved, leave_alone] = field.fields(FIELDS)?;
        if kinds.is_absent() && links.is_absent() {
            kinds.problem(
                "a profile needs at least one kind, with `kind`, `group`, `plural` and `versions`",
            );
        }
        let name = name.text().unwrap_or_default().to_owned();
        // A link's owner is looked up among the kinds, so then they are all needed.
        let part_of_kinds = if part.includes(&links) {
            Part::Whole
        } else {
            part
        };
        let kinds = part_of_kinds.list(&kinds, CustomKind::parse);
        let declared = Declared {
            kinds: kinds.iter().collect(),
            enabled_profiles: Vec::new(),
        };
        Some(Self {
            links: part.list(&links, |item| Link::parse(item, &declared, part)),
            identity: part.list(&identity, |item| {
                Identity::parse(item, &name, action, &declared, part)
            }),
            reserved: match part {
                Part::Whole => Keys::parse(&reserved),
                Part::About(_) => Keys::default(),
            },
            leave_alone: part.list(&leave_alone, |item| {
                LeaveAlone::parse(item, &declared, part)
            }),
            name,
            kinds,
        })
    }

    /// Whether a wildcard must not match the key.
    pub fn reserves(&self, key: &str) -> bool {
        self.reserved.matches(key)
            || self
                .identity
                .iter()
                .any(|identity| identity.set.contains_key(key))
    }

    /// Only the keys that a valid profile [reserves](Self::reserves).
    pub fn parse_reserved(field: &Field) -> Option<Keys> {
        let [_, _, _, identity, reserved, _] = field.fields(FIELDS)?;
        let mut keys = Keys::parse(&reserved);
        keys.literals
            .extend(identity.list(Identity::parse_keys).into_iter().flatten());
        Some(keys)
    }
}
