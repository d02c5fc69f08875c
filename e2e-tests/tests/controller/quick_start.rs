//! The install page's three commands, and its way back, as they are typed there.

use std::process::Command;

use label_consistency_e2e::kubectl::asset;
use label_consistency_e2e::objects::{autoscaler, workload};
use label_consistency_e2e::process::{Process, run};
use label_consistency_e2e::{built, cli, project};
use serde_json::json;

use crate::installation::Kubewarden;

const CHILDREN: &str = "replicasets,pods,hpa";
const CONTROLLER: &str = "label-consistency-controller";

#[test]
#[ignore = "needs Kubewarden's controller: make test-controller"]
fn pods_follow_their_owner_and_the_way_back_leaves_nothing() {
    let page = std::fs::read_to_string(project("docs/install.md")).unwrap();
    let mut blocks = page
        .split("```sh\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let (install, way_back) = (blocks.next().unwrap(), blocks.next().unwrap());
    let mut kubewarden = Kubewarden::install("cattle-kubewarden-system", &[]);
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    kubewarden
        .plane
        .kubectl
        .apply(&[autoscaler("HorizontalPodAutoscaler", "web", &web), web]);
    kubewarden.plane.kubectl.settle("shop", CHILDREN, 3);

    // The first two commands publish and install, which `make e2e-tests` and `make test-image` try.
    let third = install.splitn(3, '\n').last().unwrap();
    let published = format!(
        "registry://$REGISTRY/label-consistency:v{}",
        env!("CARGO_PKG_VERSION")
    );
    let module = format!("file://{}", built("annotated-policy.wasm").display());
    type_in(&kubewarden, &third.replace(&published, &module));
    let printed = std::fs::read_to_string(kubewarden.plane.path("policy.yaml")).unwrap();
    kubewarden.apply(&printed);

    let (kubectl, mut controller) = (&kubewarden.plane.kubectl, start_controller(&kubewarden));
    let mut follow = |team| {
        controller.wait_until(team, || {
            kubectl.values("shop", CHILDREN, "team") == [team; 3]
        })
    };
    follow("cart");
    let pods = kubectl.metadata("shop", "pods", "uid");
    kubectl.label("shop", "deployment/web", "team=checkout");
    follow("checkout");

    type_in(&kubewarden, way_back);
    assert_eq!(kubectl.values("shop", CHILDREN, "team"), [""; 3]);
    assert_eq!(kubectl.metadata("shop", "pods", "uid"), pods);
    assert_eq!(kubewarden.our_objects(), [""; 0]);
    let kinds = "deployments,pods,services,serviceaccounts,roles,rolebindings,leases";
    controller.wait_until("its own objects are gone", || {
        !kubectl
            .run(&["get", "-n", kubewarden.namespace, kinds, "-o=name"])
            .ok()
            .contains(CONTROLLER)
    });
}

fn type_in(kubewarden: &Kubewarden, commands: &str) {
    let programs = [cli().get_program().into(), asset("kubectl")];
    let folders = programs.iter().filter_map(|program| program.parent());
    let path = std::env::join_paths(folders.chain(["/usr/bin".as_ref(), "/bin".as_ref()]));
    let mut shell = Command::new("bash");
    shell
        .current_dir(kubewarden.plane.path(""))
        .env("HOME", kubewarden.plane.path(""))
        .env("PATH", path.unwrap())
        .env("KUBECONFIG", kubewarden.plane.path("admin.kubeconfig"))
        .env("REGISTRY", "registry.example.com/policies");
    let output = run(shell.args(["-e", "-o", "pipefail", "-c", commands]));
    assert_eq!((output.code, &*output.stderr), (0, ""));
}

/// With the Deployment's arguments and ServiceAccount.
fn start_controller(kubewarden: &Kubewarden) -> Process {
    let (plane, namespace) = (&kubewarden.plane, kubewarden.namespace);
    let deployment = plane
        .kubectl
        .get(namespace, &format!("deployment/{CONTROLLER}"))
        .remove(0);
    let args = deployment["spec"]["template"]["spec"]["containers"][0]["args"]
        .as_array()
        .unwrap();
    let mut command = cli();
    command.env("KUBECONFIG", plane.kubeconfig_in(namespace, CONTROLLER));
    command.args(args.iter().filter_map(|arg| arg.as_str()));
    Process::start(&mut command, &plane.path("sync.log"))
}
