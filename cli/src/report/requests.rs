//! What a Pod requests, as the scheduler adds it up.

use std::ops::Add;

use label_consistency::{Object, unstable};
use serde::Deserialize;
use serde_json::Value;

/// In cores and in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Requests {
    pub cpu: f64,
    pub memory: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    containers: Option<Vec<Container>>,
    init_containers: Option<Vec<Container>>,
    resources: Option<Resources>,
    overhead: Option<Amounts>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Container {
    resources: Option<Resources>,
    restart_policy: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Resources {
    requests: Option<Amounts>,
    limits: Option<Amounts>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Amounts {
    cpu: Value,
    memory: Value,
}

/// Nothing for any other kind, or for a Pod that has finished.
pub fn of(pod: &Object) -> Requests {
    let has_finished = || {
        pod.field(&["status", "phase"])
            .is_some_and(|phase| [r#""Succeeded""#, r#""Failed""#].contains(&phase.get()))
    };
    if !unstable::is_pod(pod) || has_finished() {
        return Requests::default();
    }
    let spec: Spec = pod
        .field(&["spec"])
        .and_then(|raw| serde_json::from_str(raw.get()).ok())
        .unwrap_or_default();
    Requests {
        cpu: spec.request(|amounts| &amounts.cpu),
        memory: spec.request(|amounts| &amounts.memory),
    }
}

impl Spec {
    fn request(&self, resource: fn(&Amounts) -> &Value) -> f64 {
        let amount = |amounts: &Option<Amounts>| quantity(resource(amounts.as_ref()?));
        // A limit stands for a request that is left out.
        let of_container = |container: &Container| {
            let resources = container.resources.as_ref();
            resources
                .and_then(|it| amount(&it.requests).or_else(|| amount(&it.limits)))
                .unwrap_or(0.0)
        };
        let (mut sidecars, mut while_starting) = (0.0, 0.0_f64);
        for container in self.init_containers.iter().flatten() {
            while_starting = while_starting.max(sidecars + of_container(container));
            if container.restart_policy.as_deref() == Some("Always") {
                sidecars += of_container(container);
            }
        }
        let running = self
            .containers
            .iter()
            .flatten()
            .map(of_container)
            .fold(sidecars, Add::add);
        let of_pod = self.resources.as_ref().and_then(|it| amount(&it.requests));
        of_pod.unwrap_or(running.max(while_starting)) + amount(&self.overhead).unwrap_or(0.0)
    }
}

fn quantity(value: &Value) -> Option<f64> {
    value
        .as_f64()
        .or_else(|| Some(unstable::millis(value.as_str()?)? as f64 / 1000.0))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn they_add_up_as_for_the_scheduler() {
        let cpu = |amount: Value| json!({"resources": {"requests": {"cpu": amount}}});
        let sidecar = json!({"restartPolicy": "Always", "resources": {"limits": {"cpu": 1}}});
        for (spec, phase, expected) in [
            (
                json!({"containers": [cpu("250m".into()), cpu(2.into()), {}]}),
                "Running",
                2.25,
            ),
            (
                json!({"containers": [cpu(1.into())], "initContainers": [cpu("3".into())]}),
                "Pending",
                3.0,
            ),
            (
                json!({"containers": [cpu(1.into())], "initContainers": [sidecar, cpu(0.5.into())]}),
                "",
                2.0,
            ),
            (
                json!({"containers": [cpu(1.into())], "resources": {"requests": {"cpu": 4}}, "overhead": {"cpu": 1}}),
                "",
                5.0,
            ),
            (json!({"containers": [cpu(1.into())]}), "Succeeded", 0.0),
        ] {
            let pod = json!({"apiVersion": "v1", "kind": "Pod", "spec": spec, "status": {"phase": phase}}).to_string();
            assert_eq!(
                of(&Object::from_json(&pod).unwrap()),
                Requests {
                    cpu: expected,
                    memory: 0.0
                },
                "{spec}"
            );
        }
    }
}
