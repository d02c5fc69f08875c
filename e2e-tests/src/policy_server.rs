//! The real policy-server, alone or as the admission webhook of a [`ControlPlane`].

use std::path::Path;
use std::process::Command;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::TlsConfig;

use crate::control_plane::ControlPlane;
use crate::outcome::Outcome;
use crate::process::{Process, free_port};
use crate::request;

pub struct PolicyServer {
    pub process: Process,
    url: String,
    agent: Agent,
}

impl PolicyServer {
    /// `policies` is the text of a `policies.yml`.
    pub fn start(plane: &ControlPlane, kubeconfig: &Path, policies: &str, args: &[&str]) -> Self {
        let (port, readiness_port) = (free_port(), free_port());
        let mut command = Command::new("policy-server");
        command
            .current_dir(plane.path(""))
            .env("KUBECONFIG", kubeconfig)
            .env_remove("RUST_BACKTRACE");
        command.args([
            "--addr=127.0.0.1",
            &format!("--port={port}"),
            &format!("--readiness-probe-port={readiness_port}"),
        ]);
        command
            .args([
                "--cert-file=tls.crt",
                "--key-file=tls.key",
                "--log-no-color",
                "--policies",
            ])
            .arg(plane.write(&format!("policies-{port}.yml"), policies));
        let mut process = Process::start(
            command.args(args),
            &plane.path(&format!("policy-server-{port}.log")),
        );
        let (url, agent) = (format!("https://localhost:{port}"), agent());
        process.wait_until("policy-server is ready", || agent.get(&url).call().is_ok());
        Self {
            process,
            url,
            agent,
        }
    }

    /// The endpoint is `validate` or `audit`.
    pub fn url(&self, endpoint: &str, policy: &str) -> String {
        format!("{}/{endpoint}/{policy}", self.url)
    }

    pub fn ask(&self, endpoint: &str, policy: &str, request: &Value) -> Result<Outcome> {
        let review = post(
            &self.agent,
            &self.url(endpoint, policy),
            request::review(request).to_string().as_bytes(),
        )?;
        Outcome::of_admission_response(&serde_json::from_str::<Value>(&review)?["response"])
    }

    /// The webhook that Kubewarden's controller makes of a ClusterAdmissionPolicy.
    pub fn webhook(&self, plane: &ControlPlane, policy: &Value) -> Value {
        let (name, spec) = (
            policy["metadata"]["name"].as_str().expect("a name"),
            &policy["spec"],
        );
        let mut webhook = json!({
            "name": format!("clusterwide-{name}.kubewarden.admission"),
            "admissionReviewVersions": ["v1"],
            "sideEffects": "None",
            "clientConfig": {"url": self.url("validate", name), "caBundle": BASE64_STANDARD.encode(&plane.certificate)},
        });
        for field in [
            "rules",
            "failurePolicy",
            "matchPolicy",
            "namespaceSelector",
            "timeoutSeconds",
        ] {
            webhook[field] = spec[field].clone();
        }
        let kind = if spec["mutating"] == true {
            "MutatingWebhookConfiguration"
        } else {
            "ValidatingWebhookConfiguration"
        };
        json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, "webhooks": [webhook]})
    }
}

/// A client with a connection of its own, for the throwaway certificate of a server on loopback.
#[expect(
    deprecated,
    reason = "ring lacks post-quantum algorithms, which loopback can do without"
)]
pub fn agent() -> Agent {
    Agent::config_builder()
        .proxy(None)
        .http_status_as_error(false)
        .tls_config(
            TlsConfig::builder()
                .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
                .disable_verification(true)
                .build(),
        )
        .build()
        .into()
}

pub fn post(agent: &Agent, url: &str, body: &[u8]) -> Result<String> {
    Ok(agent
        .post(url)
        .content_type("application/json")
        .send(body)?
        .body_mut()
        .read_to_string()?)
}
