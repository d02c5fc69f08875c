//! The Service behind an Ingress.

use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;

/// `None` unless all its backends name the same one.
pub fn only_service(ingress: &Object) -> Option<Reference> {
    let mut backends = Vec::from_iter(ingress.field(&["spec", "defaultBackend"]));
    for rule in json::items(ingress.field(&["spec", "rules"])) {
        let paths = json::items(json::at(rule, &["http", "paths"]));
        backends.extend(
            paths
                .into_iter()
                .filter_map(|path| json::member(path, "backend")),
        );
    }
    let mut names = backends
        .into_iter()
        .map(|backend| json::text_at(backend, &["service", "name"]));
    let first = names.next()??;
    let is_only_one = names.all(|name| name.as_ref() == Some(&first));
    is_only_one.then(|| Reference::new("v1", kinds::SERVICE.kind, &first))
}
