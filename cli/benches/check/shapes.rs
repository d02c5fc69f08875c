//! Inputs in which many objects have to do with many others.

use serde_json::{Value, json};

pub struct Shape {
    pub name: &'static str,
    pub settings: Value,
    pub objects: fn(usize) -> Vec<Value>,
}

pub fn all() -> Vec<Shape> {
    let rules = json!([{"labels": ["team"]}]);
    let shape = |name, settings: Value, objects| Shape {
        name,
        settings,
        objects,
    };
    vec![
        shape(
            "Services that select on the key",
            json!({"rules": rules}),
            |size| each(size, selecting_service),
        ),
        shape(
            "The same, with `links`",
            json!({"rules": rules, "links": ["selector"]}),
            |size| each(size, selecting_service),
        ),
        shape(
            "Namespaces that each let in another's Pods",
            json!({"rules": rules}),
            |size| each(size, open_namespace),
        ),
        shape(
            "Pods of an owner that grows with them",
            json!({"rules": rules}),
            large_owner,
        ),
        shape(
            "HPAs of one namespace, with `autoscalerChecks`",
            json!({"rules": rules, "autoscalerChecks": {}}),
            |size| each(size, autoscaled),
        ),
    ]
}

fn each(size: usize, objects: fn(&str) -> Vec<Value>) -> Vec<Value> {
    (0..size)
        .flat_map(|index| objects(&format!("app-{index}")))
        .collect()
}

fn object(api_version: &str, kind: &str, namespace: &str, name: &str, spec: &Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "namespace": namespace}, "spec": spec})
}

/// As in a chart, the first label of its selector is one that all others have too.
fn workload(namespace: &str, name: &str) -> Value {
    let labels = json!({"chart": "store", "name": name});
    let spec =
        json!({"selector": {"matchLabels": labels}, "template": {"metadata": {"labels": labels}}});
    let mut workload = object("apps/v1", "StatefulSet", namespace, name, &spec);
    workload["metadata"]["labels"] = json!({"team": "cart"});
    workload
}

fn pod(owner: &Value, index: usize) -> Value {
    let [namespace, name] =
        ["namespace", "name"].map(|field| owner["metadata"][field].as_str().unwrap_or_default());
    let mut pod = object(
        "v1",
        "Pod",
        namespace,
        &format!("{name}-{index}"),
        &json!({}),
    );
    pod["metadata"]["labels"] = json!({"chart": "store", "name": name});
    pod["metadata"]["ownerReferences"] =
        json!([{"apiVersion": "apps/v1", "kind": "StatefulSet", "name": name, "controller": true}]);
    pod
}

fn selecting_service(name: &str) -> Vec<Value> {
    let (owner, selector) = (
        workload("shop", name),
        json!({"chart": "store", "name": name, "team": "cart"}),
    );
    vec![
        object(
            "v1",
            "Service",
            "shop",
            name,
            &json!({"selector": selector}),
        ),
        pod(&owner, 0),
        owner,
    ]
}

fn open_namespace(name: &str) -> Vec<Value> {
    let namespaces = json!({"matchLabels": {"kubernetes.io/metadata.name": name}});
    let peer =
        json!({"namespaceSelector": namespaces, "podSelector": {"matchLabels": {"team": "cart"}}});
    let (owner, spec) = (
        workload(name, "web"),
        json!({"podSelector": {}, "ingress": [{"from": [peer]}]}),
    );
    vec![
        object("networking.k8s.io/v1", "NetworkPolicy", name, "open", &spec),
        pod(&owner, 0),
        owner,
    ]
}

fn large_owner(size: usize) -> Vec<Value> {
    let mut owner = workload("shop", "db");
    let variables =
        Value::from_iter((0..size).map(|index| json!({"name": format!("V{index}"), "value": "1"})));
    owner["spec"]["template"]["spec"] = json!({"containers": [{"name": "db", "env": variables}]});
    (0..size)
        .map(|index| pod(&owner, index))
        .chain([owner.clone()])
        .collect()
}

fn autoscaled(name: &str) -> Vec<Value> {
    let spec =
        json!({"scaleTargetRef": {"apiVersion": "apps/v1", "kind": "StatefulSet", "name": name}});
    vec![
        object(
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            "shop",
            name,
            &spec,
        ),
        workload("shop", name),
    ]
}
