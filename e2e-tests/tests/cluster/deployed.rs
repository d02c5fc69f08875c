//! What `manifest --controller-image` prints, applied. With no kubelet, the test starts the replicas.

use std::path::PathBuf;
use std::process::Command;

use label_consistency_e2e::cli;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::policy_server::agent;
use label_consistency_e2e::process::{Output, Process, eventually, free_port, run, run_with_input};
use serde_json::{Value, json};

pub const NAMESPACE: &str = "kubewarden";
pub const NAME: &str = "label-consistency-controller";

pub struct Deployed {
    pub plane: ControlPlane,
    pub manifest: String,
    /// An unpacked image to run. Without one, it is the CLI of this build.
    pub image: Option<Image>,
}

pub struct Image {
    pub root: PathBuf,
    /// The image's `config`.
    pub config: Value,
}

pub struct Replica {
    pub process: Process,
    port: u16,
}

impl Deployed {
    pub fn new(plane: ControlPlane, settings: &Value) -> Self {
        plane.install(&["ClusterAdmissionPolicy"]);
        plane.kubectl.create_namespace(NAMESPACE);
        plane.kubectl.create_namespace("shop");
        let mut deployed = Self {
            plane,
            manifest: String::new(),
            image: None,
        };
        deployed.apply(settings);
        deployed
    }

    pub fn apply(&mut self, settings: &Value) {
        let flags = [
            "--module=registry://example.com/policy:v1",
            "--controller-image=example.com/cli:v1",
        ];
        self.manifest = run_with_input(
            cli().args(["manifest", "-s", "-"]).args(flags),
            settings.to_string(),
        )
        .ok();
        self.plane
            .kubectl
            .feed(&["apply", "-f", "-"], &self.manifest)
            .ok();
    }

    pub fn edit_policy(&self, spec: &Value) {
        let patch = json!({"spec": spec}).to_string();
        let policy = "clusteradmissionpolicy/label-consistency";
        self.plane
            .kubectl
            .run(&["patch", policy, "--type=merge", "--patch", &patch])
            .ok();
    }

    pub fn pod_template(&self) -> Value {
        let mut deployment = self
            .plane
            .kubectl
            .get(NAMESPACE, &format!("deployment/{NAME}"));
        deployment[0]["spec"]["template"].take()
    }

    /// With the Deployment's arguments and ServiceAccount, but a port of its own.
    pub fn start(&self, name: &str, more_args: &[&str]) -> Replica {
        let (template, port) = (self.pod_template(), free_port());
        let printed = template["spec"]["containers"][0]["args"]
            .as_array()
            .unwrap();
        let args = printed.iter().map(|arg| {
            arg.as_str()
                .unwrap()
                .replace("=:8080", &format!("=127.0.0.1:{port}"))
        });
        let mut command = match &self.image {
            Some(image) => self.in_image(image),
            None => self.outside(),
        };
        command.env("HOSTNAME", name).args(args).args(more_args);
        let process = Process::start(&mut command, &self.plane.path(&format!("{name}.log")));
        let mut replica = Replica { process, port };
        replica.process.wait_until("it is ready", || {
            get(port, "/readyz").is_some_and(|(status, _)| status == 200)
        });
        replica
    }

    /// One pass as the controller's ServiceAccount.
    pub fn sync_once(&self) -> Output {
        let settings = self.plane.write("policy.yaml", &self.manifest);
        run(self.outside().args(["sync", "-A", "-s"]).arg(settings))
    }

    fn outside(&self) -> Command {
        let mut command = cli();
        command.env("KUBECONFIG", self.plane.kubeconfig_in(NAMESPACE, NAME));
        command
    }

    /// As a kubelet would: in the image's files alone, as its user, with a token mounted.
    fn in_image(&self, image: &Image) -> Command {
        let account = image
            .root
            .join("var/run/secrets/kubernetes.io/serviceaccount");
        let token = self
            .plane
            .kubectl
            .run(&["create", "token", "-n", NAMESPACE, NAME])
            .ok();
        std::fs::create_dir_all(&account).unwrap();
        for (file, text) in [
            ("token", token.trim()),
            ("ca.crt", &self.plane.certificate),
            ("namespace", NAMESPACE),
        ] {
            std::fs::write(account.join(file), text).unwrap();
        }
        let (user, group) = image.config["User"]
            .as_str()
            .unwrap()
            .split_once(':')
            .unwrap();
        let mut command = Command::new("unshare");
        command
            .env_clear()
            .env("KUBERNETES_SERVICE_HOST", "127.0.0.1")
            .env("KUBERNETES_SERVICE_PORT", self.plane.port.to_string())
            .args(["--map-user", user, "--map-group", group, "--root"])
            .arg(&image.root)
            .arg(image.config["Entrypoint"][0].as_str().unwrap());
        command
    }
}

impl Replica {
    pub fn get(&self, path: &str) -> (u16, String) {
        get(self.port, path).expect("an answer")
    }

    /// `series` is written without the common prefix.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let (start, (_, text)) = (format!("label_consistency_{series} "), self.get("/metrics"));
        text.lines()
            .find_map(|line| line.strip_prefix(&start)?.parse().ok())
    }

    #[track_caller]
    pub fn wait_for_metric(&self, series: &str, value: f64) {
        eventually(&format!("{series} is {value}"), || {
            self.metric(series) == Some(value)
        });
    }

    /// Fails on a line that is no JSON.
    pub fn log(&self) -> Vec<Value> {
        let parse =
            |line: &str| serde_json::from_str(line).unwrap_or_else(|_| panic!("no JSON: {line}"));
        self.process.log().lines().map(parse).collect()
    }
}

fn get(port: u16, path: &str) -> Option<(u16, String)> {
    let mut response = agent()
        .get(format!("http://127.0.0.1:{port}{path}"))
        .call()
        .ok()?;
    Some((
        response.status().as_u16(),
        response.body_mut().read_to_string().ok()?,
    ))
}
