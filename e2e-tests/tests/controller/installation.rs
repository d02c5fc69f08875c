//! Kubewarden as its charts would install it. The test plays the kubelet of the PolicyServer's Pod.

use std::path::PathBuf;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::{object, workload};
use label_consistency_e2e::policy_server::agent;
use label_consistency_e2e::process::{Output, Process, eventually, free_port, run};
use label_consistency_e2e::{built, cli, stand_ins};
use serde_json::{Value, json};

/// Not the chart's default, so that `manifest` has to look.
pub const SERVER_ACCOUNT: &str = "labels-server";
const SERVER: &str = "policy-server-default";

pub struct Kubewarden {
    pub namespace: &'static str,
    server: Option<Process>,
    _controller: Process,
    pub plane: ControlPlane,
}

impl Kubewarden {
    pub fn install(namespace: &'static str, other_groups: &[&str]) -> Self {
        let plane = ControlPlane::start();
        plane.install_upstream(&[&["policies.kubewarden.io"], other_groups].concat());
        plane.share_certificate();
        let kubectl = &plane.kubectl;
        [namespace, "shop"]
            .into_iter()
            .for_each(|name| kubectl.create_namespace(name));
        kubectl
            .run(&["create", "serviceaccount", "-n", namespace, SERVER_ACCOUNT])
            .ok();
        kubectl.apply(&[authority(namespace)]);

        let port = free_port();
        let mut command = Command::new("kubewarden-controller");
        command
            .env("KUBECONFIG", plane.path("admin.kubeconfig"))
            .args([
                &format!("--deployments-namespace={namespace}"),
                &format!("--webhook-server-port={port}"),
                "--metrics-bind-address=0",
                "--health-probe-bind-address=0",
            ]);
        let mut controller = Process::start(&mut command, &plane.path("controller.log"));
        controller.wait_until("the controller serves", || {
            agent()
                .get(format!("https://localhost:{port}"))
                .call()
                .is_ok()
        });
        kubectl.apply(&own_webhooks(&plane, port));

        let spec = json!({"image": "example.com/policy-server:1", "replicas": 1, "serviceAccountName": SERVER_ACCOUNT});
        let server = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "PolicyServer", "metadata": {"name": "default"}, "spec": spec});
        // Its finalizer shows that the API server has begun to call the controller's webhooks.
        eventually("the controller defaults a PolicyServer", || {
            let created = kubectl.feed(
                &["create", "--dry-run=server", "-ojson", "-f", "-"],
                &server.to_string(),
            );
            created.stdout.contains("kubewarden.io/finalizer")
        });
        kubectl.apply(&[server]);
        controller.wait_until("the PolicyServer has a Pod", || {
            !kubectl.get(namespace, "pods").is_empty()
        });
        Self {
            namespace,
            server: None,
            _controller: controller,
            plane,
        }
    }

    /// The CLI, as an administrator.
    pub fn cli(&self, settings: &Value, args: &[&str]) -> Output {
        run(&mut self.command(settings, args))
    }

    pub fn command(&self, settings: &Value, args: &[&str]) -> Command {
        let mut command = cli();
        command
            .args(args)
            .arg("-s")
            .arg(self.plane.write("settings.json", &settings.to_string()));
        command
            .arg("--kubeconfig")
            .arg(self.plane.path("admin.kubeconfig"));
        command
    }

    pub fn manifest(&self, settings: &Value) -> Output {
        let module = format!(
            "--module=file://{}",
            built("annotated-policy.wasm").display()
        );
        self.cli(settings, &["manifest", "--cluster", &module])
    }

    /// As the install page does. Returns the file once its policies are active.
    pub fn deploy(&mut self, settings: &Value) -> PathBuf {
        let manifest = self.manifest(settings);
        assert_eq!(manifest.stderr, "");
        self.apply(&manifest.ok())
    }

    pub fn apply(&mut self, manifest: &str) -> PathBuf {
        let file = self.plane.write("policy.yaml", manifest);
        self.plane
            .kubectl
            .run(&["apply", "--validate=strict", "-f", &file.to_string_lossy()])
            .ok();
        let policies = self
            .plane
            .kubectl
            .get("default", "clusteradmissionpolicies");
        self.restart_server(&policies);

        let probe = workload("Deployment", "shop", "probe", json!({})).to_string();
        eventually("the policies are active, and called", || {
            self.mark_pods_ready();
            self.plane
                .kubectl
                .feed(&["create", "--dry-run=server", "-f", "-"], &probe);
            let log = self.server.as_ref().unwrap().log();
            self.plane
                .kubectl
                .get("default", "clusteradmissionpolicies")
                .iter()
                .all(|policy| {
                    policy["status"]["policyStatus"] == "active"
                        && log.contains(&format!("/validate/{}?", unique_name(policy)))
                        && self.has_webhook_of(policy)
                })
        });
        file
    }

    fn has_webhook_of(&self, policy: &Value) -> bool {
        let kind = if policy["spec"]["mutating"] == true {
            "mutating"
        } else {
            "validating"
        };
        let resources = |rules: &Value| {
            Vec::from_iter(
                rules
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|rule| rule["resources"].clone()),
            )
        };
        self.plane
            .kubectl
            .get("default", &format!("{kind}webhookconfigurations"))
            .iter()
            .any(|configuration| {
                configuration["metadata"]["name"] == unique_name(policy)
                    && resources(&configuration["webhooks"][0]["rules"])
                        == resources(&policy["spec"]["rules"])
            })
    }

    /// With the configuration and the certificate that the controller made, on the Service's address.
    fn restart_server(&mut self, policies: &[Value]) {
        let get = |kind: &str| {
            self.plane
                .kubectl
                .get(self.namespace, &format!("{kind}/{SERVER}"))
                .remove(0)
        };
        let mut configuration = String::new();
        eventually("the controller has configured the PolicyServer", || {
            configuration = get("configmap")["data"]["policies.yml"]
                .as_str()
                .unwrap()
                .into();
            let entries: Value = serde_json::from_str(&configuration).unwrap();
            policies.iter().all(|policy| {
                let (entry, spec) = (&entries[unique_name(policy)], &policy["spec"]);
                entry["settings"] == spec["settings"]
                    && entry["allowedToMutate"] == spec["mutating"]
            })
        });
        let secret = get("secret");
        for key in ["tls.crt", "tls.key"] {
            let pem = BASE64_STANDARD
                .decode(secret["data"][key].as_str().unwrap())
                .unwrap();
            self.plane
                .write(&format!("server-{key}"), &String::from_utf8(pem).unwrap());
        }
        self.plane.write("policies.yml", &configuration);
        let account = get("deployment")["spec"]["template"]["spec"]["serviceAccountName"].take();

        self.server = None;
        let mut command = Command::new("policy-server");
        command.current_dir(self.plane.path(""));
        command.env(
            "KUBECONFIG",
            self.plane
                .kubeconfig_of(self.namespace, account.as_str().unwrap()),
        );
        command.args([
            "--cert-file=server-tls.crt",
            "--key-file=server-tls.key",
            "--policies=policies.yml",
        ]);
        command.args([
            "--log-no-color",
            "--port=443",
            &format!("--addr={}", self.server_address()),
        ]);
        command.arg(format!("--readiness-probe-port={}", free_port()));
        let mut server = Process::start(&mut command, &self.plane.path("policy-server.log"));
        let url = format!("https://{}", self.server_address());
        server.wait_until("policy-server is ready", || {
            agent().get(&url).call().is_ok()
        });
        self.server = Some(server);
    }

    pub fn server_address(&self) -> String {
        let service = self
            .plane
            .kubectl
            .get(self.namespace, &format!("service/{SERVER}"))
            .remove(0);
        service["spec"]["clusterIP"].as_str().unwrap().into()
    }

    fn mark_pods_ready(&self) {
        for pod in self
            .plane
            .kubectl
            .get(self.namespace, "pods")
            .iter()
            .filter(|pod| pod["status"]["phase"] == "Pending")
        {
            let (name, patch) = (
                pod["metadata"]["name"].as_str().unwrap(),
                json!({"status": stand_ins::running(pod)}),
            );
            let target = ["-n", self.namespace, "pod", name, "--subresource=status"];
            self.plane.kubectl.run(
                &[
                    &["patch", "--type=merge", "-p", &patch.to_string()],
                    &target[..],
                ]
                .concat(),
            );
        }
    }

    /// Every cluster-wide object that has our name in its own.
    pub fn our_objects(&self) -> Vec<String> {
        let kinds = "mutatingwebhookconfigurations,validatingwebhookconfigurations,clusteradmissionpolicies,clusterroles,clusterrolebindings";
        let names = self
            .plane
            .kubectl
            .metadata("default", kinds, "name")
            .into_keys();
        names
            .filter(|name| name.contains("label-consistency"))
            .collect()
    }
}

fn unique_name(policy: &Value) -> String {
    format!(
        "clusterwide-{}",
        policy["metadata"]["name"].as_str().unwrap()
    )
}

/// The authority with which the controller signs each PolicyServer's certificate.
fn authority(namespace: &str) -> Value {
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).unwrap();
    let mut parameters = rcgen::CertificateParams::default();
    parameters.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    let certificate = parameters.self_signed(&key).unwrap();
    let mut secret = object("Secret", namespace, "kubewarden-ca", json!({}), Value::Null);
    secret["stringData"] = json!({"ca.crt": certificate.pem(), "ca.key": sec1(&key)});
    secret
}

/// The controller reads only the P-256 key inside the PKCS #8 envelope.
fn sec1(key: &rcgen::KeyPair) -> String {
    const VERSION_AND_KEY_LENGTH: [u8; 5] = [0x02, 0x01, 0x01, 0x04, 0x20];
    const CURVE: [u8; 12] = [
        0xa0, 0x0a, 0x06, 0x08, 0x2a, 0x86, 0x48, 0xce, 0x3d, 0x03, 0x01, 0x07,
    ];
    // A sequence of the version, the 32 bytes of the key, and the curve's name.
    let envelope = key.serialized_der();
    let version_and_key = envelope
        .windows(37)
        .find(|bytes| bytes.starts_with(&VERSION_AND_KEY_LENGTH))
        .unwrap();
    let der = [&[0x30, 49], version_and_key, &CURVE].concat();
    format!(
        "-----BEGIN EC PRIVATE KEY-----\n{}\n-----END EC PRIVATE KEY-----\n",
        BASE64_STANDARD.encode(der)
    )
}

/// They give policies their finalizer, and refuse those that Kubewarden would.
fn own_webhooks(plane: &ControlPlane, port: u16) -> [Value; 2] {
    [("Mutating", "mutate"), ("Validating", "validate")].map(|(kind, verb)| {
        let webhook = |(singular, plural): (&str, &str)| {
            let url = format!("https://localhost:{port}/{verb}-policies-kubewarden-io-v1-{singular}");
            json!({
                "name": format!("{singular}.kubewarden.example.com"),
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "clientConfig": {"url": url, "caBundle": BASE64_STANDARD.encode(&plane.certificate)},
                "rules": [{"apiGroups": ["policies.kubewarden.io"], "apiVersions": ["v1"], "resources": [plural], "operations": ["CREATE", "UPDATE"]}],
            })
        };
        let webhooks = [("clusteradmissionpolicy", "clusteradmissionpolicies"), ("policyserver", "policyservers")].map(webhook);
        json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": format!("{kind}WebhookConfiguration"),
            "metadata": {"name": "kubewarden-controller"},
            "webhooks": webhooks,
        })
    })
}
