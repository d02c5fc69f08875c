//! An object's chain of ancestors, read only as far as someone asks.

pub mod claim;
mod masks;
pub mod parent;
mod reader;
pub mod target;
mod unread;

use parent::Parent;
pub use reader::Reader;
pub use unread::Unread;

use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::{Object, Shared};

const MAX_ANCESTORS: usize = 8;

#[derive(Clone)]
pub struct Ancestor {
    pub object: Shared,
    /// How often the chain has passed from an autoscaler ancestor to its target to get here.
    pub side: usize,
}

/// A parent that is unread, with all that lies above it.
#[derive(Clone)]
pub struct Gap {
    /// The index that it would have had among the ancestors.
    pub index: usize,
    pub side: usize,
    pub unread: Unread,
}

pub struct Lineage<'a> {
    reader: &'a Reader<'a>,
    object: &'a Object<'a>,
    /// The possible parents of the farthest ancestor so far.
    next: Vec<Parent<'a>>,
    pub ancestors: Vec<Ancestor>,
    pub gaps: Vec<Gap>,
}

impl<'a> Lineage<'a> {
    /// `labels` stands in for the object's own where a link tests them.
    pub fn new(reader: &'a Reader<'a>, object: &'a Object<'a>, labels: &Labels) -> Self {
        Self {
            reader,
            object,
            next: parent::candidates(reader.settings, object, labels),
            ancestors: Vec::new(),
            gaps: Vec::new(),
        }
    }

    /// The lineage of an object that does not exist yet, and whose parent will be `parent`.
    pub fn below(reader: &'a Reader<'a>, object: &'a Object<'a>, parent: Shared) -> Self {
        let mut lineage = Self { reader, object, next: Vec::new(), ancestors: Vec::new(), gaps: Vec::new() };
        lineage.push(parent, 0);
        lineage
    }

    /// The index of the nearest ancestor that `wanted` accepts. Nothing beyond it is read.
    pub fn find(&mut self, wanted: &dyn Fn(&Object) -> bool) -> Option<usize> {
        let mut index = 0;
        loop {
            if index == self.ancestors.len() {
                self.read_parent();
            }
            if wanted(&self.ancestors.get(index)?.object) {
                return Some(index);
            }
            index += 1;
        }
    }

    fn read_parent(&mut self) {
        let index = self.ancestors.len();
        for candidate in std::mem::take(&mut self.next) {
            let crosses = matches!(candidate, Parent::Target(_));
            let side = self.ancestors.last().map_or(0, |child| child.side + usize::from(crosses));
            let unread = match self.read(&candidate) {
                Ok(parent) => return self.push(parent, side),
                Err(unread) => unread,
            };
            let tries_next = matches!((&candidate, &unread), (Parent::Linked(..), Unread::Absent));
            self.gaps.push(Gap { index, side, unread });
            if !tries_next {
                return;
            }
        }
    }

    fn read(&self, candidate: &Parent) -> Result<Shared, Unread> {
        // A cycle is known before its lookup, and is no fault of the chain's length.
        if let Some(reference) = candidate.reference()
            && (self.object.is(reference) || self.ancestors.iter().any(|known| known.object.is(reference)))
        {
            return Err(Unread::Absent);
        }
        if self.ancestors.len() == MAX_ANCESTORS {
            return Err(Unread::OverLimit);
        }
        candidate.read(self.reader)
    }

    fn push(&mut self, object: Shared, side: usize) {
        self.next = parent::candidates(self.reader.settings, &object, &object.labels);
        self.ancestors.push(Ancestor { object, side });
    }
}
