//! Objects as a real API server and its controllers stored them.

use std::sync::Arc;

use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::request;
use serde_json::json;

#[test]
fn children_gain_the_label_and_nothing_else_changes() {
    let names = [
        "deployment",
        "statefulset",
        "replicaset",
        "pod",
        "horizontalpodautoscaler",
        "persistentvolumeclaim",
    ];
    let objects: Vec<_> = names
        .iter()
        .flat_map(|name| read(&format!("e2e-tests/captured/{name}.json")))
        .collect();
    let cluster = Arc::new(FakeCluster::of(objects.clone()));
    let add = |team| vec![json!({"op": "add", "path": "/metadata/labels/team", "value": team})];
    let first_label =
        vec![json!({"op": "add", "path": "/metadata/labels", "value": {"team": "payments"}})];
    for (object, patch) in objects.iter().zip([
        vec![],
        vec![],
        add("payments"),
        add("payments"),
        first_label,
        add("storage"),
    ]) {
        assert!(object["metadata"]["managedFields"].is_array());
        for old in [None, Some(object)] {
            let request = request::write(object, old);
            let reply = POLICY
                .validate(&request, &json!({"rules": [{"labels": ["*"]}]}), &cluster)
                .unwrap();
            assert_eq!(
                Outcome::of_module(&request, &reply.text).unwrap(),
                Outcome {
                    patch: patch.clone(),
                    ..Outcome::default()
                }
            );
        }
    }
}
