//! One pass over one request: all that the labels and the autoscaler checks are decided from.

use crate::kubernetes::object::Object;
use crate::kubernetes::operation::{Operation, Request};
use crate::lineage::reader::Reader;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Review<'a> {
    pub settings: &'a Settings,
    pub reader: &'a Reader<'a>,
    pub request: Request<'a>,
    pub detail: Detail,
}

/// How much the caller wants to know. Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Changes and findings. An admission response has no place for more.
    Response,
    /// How each label stands.
    Statuses,
    /// The same for a preview, whose messages must not claim that anything has happened.
    Preview,
    /// Why each label has its value.
    Reasons,
}

impl<'a> Review<'a> {
    pub fn new(
        reader: &'a Reader<'a>,
        object: &'a Object<'a>,
        operation: Operation<'a>,
        detail: Detail,
    ) -> Self {
        Self {
            settings: reader.settings,
            reader,
            request: Request { object, operation },
            detail,
        }
    }

    /// The same operation on another version of the object.
    pub fn with_object(self, object: &'a Object<'a>) -> Self {
        Self {
            request: Request {
                object,
                ..self.request
            },
            ..self
        }
    }
}
