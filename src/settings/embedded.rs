//! The files in `operators/`, as `build.rs` embeds them.

use std::borrow::Cow;

use super::field::{Field, Problems};
use super::tree::{Items, Tree};

pub static BUILT_IN: &[(&str, Embedded)] = include!(concat!(env!("OUT_DIR"), "/operators.rs"));

#[derive(Debug)]
pub struct Embedded {
    tree: Tree<'static>,
    /// Every word that the tree mentions, so all its kinds and their other names.
    /// The shortest come first.
    pub words: &'static [&'static str],
}

impl Embedded {
    /// The word's index in `words`, in any letter case.
    pub fn find(&self, word: &str) -> Option<usize> {
        let start = self.words.partition_point(|own| own.len() < word.len());
        let mut as_long = self.words[start..]
            .iter()
            .take_while(|own| own.len() == word.len());
        Some(start + as_long.position(|own| own.eq_ignore_ascii_case(word))?)
    }

    /// `None` if `parse` finds a problem, which the tests rule out.
    pub fn read<T>(&self, parse: impl FnOnce(&Field) -> Option<T>) -> Option<T> {
        let problems = Problems::default();
        let parsed = parse(&Field::root(&self.tree, &problems));
        parsed.filter(|_| problems.borrow().is_empty())
    }
}
