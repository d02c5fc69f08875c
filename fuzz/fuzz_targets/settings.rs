//! Settings, and whatever valid ones do to the examples' objects.
#![no_main]

use std::sync::{Arc, LazyLock};

use label_consistency::{Object, Operation, Settings, decide};
use label_consistency_manifests::{Store, parse};

const MANIFESTS: [&str; 5] = [
    include_str!("../../examples/keda/manifests.yaml"),
    include_str!("../../examples/cloudnative-pg/manifests.yaml"),
    include_str!("../../examples/cost-attribution/manifests.yaml"),
    include_str!("../../examples/envoy-gateway/manifests.yaml"),
    include_str!("../../examples/more-checks/manifests.yaml"),
];

static OBJECTS: LazyLock<Vec<Arc<Object>>> = LazyLock::new(|| {
    parse("examples", &MANIFESTS.join("---\n"))
        .expect("valid manifests")
        .0
        .into_iter()
        .map(|read| Arc::new(read.object))
        .collect()
});
static STORE: LazyLock<Store> = LazyLock::new(|| OBJECTS.iter().cloned().collect());

libfuzzer_sys::fuzz_target!(|json: &str| match Settings::from_json(json) {
    Ok(settings) => {
        settings.access(&[], &[]);
        for object in OBJECTS.iter() {
            decide(&settings, object, Operation::Create, &*STORE)
                .changes
                .apply(object)
                .expect("changes fit their object");
        }
    }
    Err(invalid) => assert!(invalid.to_string().len() > "invalid settings: ".len()),
});
