//! A real etcd, kube-apiserver and kube-controller-manager on loopback. There is no kubelet, so
//! Pods are stored and never run.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::kubectl::{Kubectl, asset};
use crate::process::{Process, eventually, free_port};

pub const ADMIN_TOKEN: &str = "admin";

pub struct ControlPlane {
    pub kubectl: Kubectl,
    /// For `localhost`, and its own authority. A webhook can serve it too.
    pub certificate: String,
    pub port: u16,
    etcd_url: String,
    api_server: Option<Process>,
    others: Vec<Process>,
    folder: TempDir,
}

impl ControlPlane {
    pub fn start() -> Self {
        let mut plane = Self::without_controllers();
        let mut manager = Command::new(asset("kube-controller-manager"));
        manager
            .arg("--kubeconfig")
            .arg(plane.path("admin.kubeconfig"));
        manager.args([
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=500",
            "--kube-api-burst=500",
        ]);
        // Without a key it fills in no token Secret, and Grove waits for one.
        manager
            .arg("--service-account-private-key-file")
            .arg(plane.path("tls.key"));
        // With no metrics to read, this controller would keep writing HPAs' status.
        // With no kubelet, the second would taint every Node.
        manager.arg(
            "--controllers=*,-horizontal-pod-autoscaler-controller,-node-lifecycle-controller",
        );
        plane.others.push(Process::start(
            &mut manager,
            &plane.path("kube-controller-manager.log"),
        ));
        plane
    }

    pub fn without_controllers() -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let key = rcgen::generate_simple_self_signed(["localhost".into(), "127.0.0.1".into()])
            .expect("a certificate");
        let kubectl = Kubectl::new(folder.path().join("admin.kubeconfig"));
        let etcd_url = format!("http://127.0.0.1:{}", free_port());
        let mut plane = Self {
            kubectl,
            certificate: key.cert.pem(),
            port: free_port(),
            etcd_url,
            api_server: None,
            others: Vec::new(),
            folder,
        };
        plane.write("tls.crt", &plane.certificate);
        plane.write("tls.key", &key.signing_key.serialize_pem());
        plane.write(
            "tokens.csv",
            &format!("{ADMIN_TOKEN},admin,admin,system:masters\n"),
        );
        plane.write_kubeconfig("admin", ADMIN_TOKEN);

        let mut etcd = Command::new(asset("etcd"));
        etcd.args([
            "--listen-client-urls",
            &plane.etcd_url,
            "--advertise-client-urls",
            &plane.etcd_url,
            "--unsafe-no-fsync",
        ]);
        etcd.args([
            "--listen-peer-urls",
            &format!("http://127.0.0.1:{}", free_port()),
            "--data-dir",
        ])
        .arg(plane.path("etcd"));
        plane
            .others
            .push(Process::start(&mut etcd, &plane.path("etcd.log")));
        plane.restart_api_server();

        plane
    }

    pub fn stop_api_server(&mut self) {
        self.api_server = None;
    }

    pub fn restart_api_server(&mut self) {
        self.stop_api_server();
        let mut command = Command::new(asset("kube-apiserver"));
        command.current_dir(self.folder.path()).args([
            &format!("--etcd-servers={}", self.etcd_url),
            &format!("--secure-port={}", self.port),
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            // On loopback, so that a test can listen on a Service's address.
            "--service-cluster-ip-range=127.1.0.0/16",
            "--tls-cert-file=tls.crt",
            "--tls-private-key-file=tls.key",
            "--token-auth-file=tokens.csv",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://localhost",
            "--service-account-key-file=tls.crt",
            "--service-account-signing-key-file=tls.key",
            "--disable-admission-plugins=ServiceAccount,TaintNodesByCondition",
        ]);
        let mut server = Process::start(&mut command, &self.path("kube-apiserver.log"));
        server.wait_until("the API server is ready", || {
            self.kubectl.run(&["get", "--raw=/readyz"]).code == 0
        });
        self.api_server = Some(server);
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a temporary folder");
        std::fs::write(&path, text).expect("a temporary file");
        path
    }

    /// A kubeconfig with nothing but the rights of this ServiceAccount.
    pub fn kubeconfig_of(&self, namespace: &str, account: &str) -> PathBuf {
        self.write_kubeconfig(
            account,
            self.kubectl
                .run(&["create", "token", "-n", namespace, account])
                .ok()
                .trim(),
        )
    }

    /// The same, with the account's namespace as the default, as it is in a Pod.
    pub fn kubeconfig_in(&self, namespace: &str, account: &str) -> PathBuf {
        let file = self.kubeconfig_of(namespace, account);
        let set = [
            "config",
            "set-context",
            "--current",
            "--namespace",
            namespace,
        ];
        Kubectl::new(file.clone()).run(&set).ok();
        file
    }

    fn write_kubeconfig(&self, name: &str, token: &str) -> PathBuf {
        let config = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            // Kubewarden's programs need a host name here.
            "clusters": [{"name": "test", "cluster": {"server": format!("https://localhost:{}", self.port), "certificate-authority": self.path("tls.crt")}}],
            "users": [{"name": "test", "user": {"token": token}}],
        });
        self.write(&format!("{name}.kubeconfig"), &config.to_string())
    }

    /// Serves the real CRDs of these API groups, from the folder that `UPSTREAM_CRDS` names.
    pub fn install_upstream(&self, groups: &[impl AsRef<str>]) {
        let folder =
            std::env::var_os("UPSTREAM_CRDS").expect("UPSTREAM_CRDS has to name a folder of CRDs");
        let files = std::fs::read_dir(folder).expect("UPSTREAM_CRDS is a folder");
        let texts: Vec<String> = files
            .filter_map(|file| std::fs::read_to_string(file.ok()?.path()).ok())
            .collect();
        for group in groups.iter().map(AsRef::as_ref) {
            let line = format!("  group: {group}");
            let of_group: Vec<&String> = texts
                .iter()
                .filter(|text| text.lines().any(|own| own == line))
                .collect();
            assert!(
                !of_group.is_empty(),
                "UPSTREAM_CRDS has no CRD of the group {group}"
            );
            for text in of_group {
                self.kubectl
                    .feed(&["apply", "--server-side", "-f", "-"], text)
                    .ok();
            }
        }
        self.wait_for_definitions();
    }

    /// Puts the certificate where controller-runtime's webhook server looks. It needs `scripts/isolated`.
    pub fn share_certificate(&self) {
        let folder = Path::new("/tmp/k8s-webhook-server/serving-certs");
        std::fs::create_dir_all(folder).expect("a folder for certificates");
        for (from, to) in [
            ("tls.crt", "tls.crt"),
            ("tls.crt", "ca.crt"),
            ("tls.key", "tls.key"),
            // CloudNativePG's names for them.
            ("tls.crt", "apiserver.crt"),
            ("tls.key", "apiserver.key"),
        ] {
            std::fs::copy(self.path(from), folder.join(to)).expect("a certificate");
        }
    }

    /// Lets a program connect as if from a Pod, as an administrator. It needs `scripts/isolated`.
    pub fn connect_as_pod(&self, command: &mut Command) {
        let account = Path::new("/var/run/secrets/kubernetes.io/serviceaccount");
        std::fs::write(account.join("token"), ADMIN_TOKEN).expect("a token file");
        std::fs::write(account.join("ca.crt"), &self.certificate).expect("a certificate");
        command.env("KUBERNETES_SERVICE_HOST", "localhost");
        command.env("KUBERNETES_SERVICE_PORT", self.port.to_string());
    }

    /// Serves these kinds with a schema that takes any field.
    pub fn install(&self, kinds: &[&str]) {
        let definitions: Vec<Value> = kinds.iter().map(|kind| definition(kind)).collect();
        self.define(&definitions);
    }

    pub fn define(&self, definitions: &[Value]) {
        self.kubectl.apply(definitions);
        self.wait_for_definitions();
    }

    /// `kubectl wait` fails on a CRD that has no conditions yet.
    fn wait_for_definitions(&self) {
        let wait = || {
            self.kubectl
                .run(&["wait", "--for=condition=Established", "crd", "--all"])
        };
        eventually("the CRDs are established", || wait().code == 0);
    }
}

/// A CRD whose schema takes any field.
pub fn definition(kind: &str) -> Value {
    let (group, version) = crate::objects::api_version(kind)
        .split_once('/')
        .expect("a custom kind");
    let (plural, scope) = match kind {
        "ClusterAdmissionPolicy" => ("clusteradmissionpolicies".into(), "Cluster"),
        _ => (format!("{}s", kind.to_lowercase()), "Namespaced"),
    };
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}"), "annotations": {"api-approved.kubernetes.io": "unapproved, for tests"}},
        "spec": {
            "group": group,
            "scope": scope,
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": version, "served": true, "storage": true, "schema": schema}],
        },
    })
}
