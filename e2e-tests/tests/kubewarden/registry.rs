//! From `make push`, through a real OCI registry, to kwctl and policy-server.

use std::process::Command;

use label_consistency_e2e::objects::read;
use label_consistency_e2e::policy_server::PolicyServer;
use label_consistency_e2e::process::run;
use label_consistency_e2e::{kwctl, project, registry};
use serde_json::{Value, json};

use crate::deployment::{NAME, cluster, manifest};
use crate::kwctl::{basic_outcome, readme_arguments};

#[test]
#[ignore = "needs kwctl, policy-server and docker-registry: make e2e-tests"]
fn the_pushed_module_runs_from_the_registry() {
    let plane = cluster(&[]);
    let (_registry, host) = registry::start(&plane);
    let sources = format!(
        "--sources-path={}",
        plane
            .write(
                "sources.yml",
                &json!({"insecure_sources": [host]}).to_string()
            )
            .display()
    );

    // In a folder of its own, since make annotates the module anew for this registry.
    let copy = plane.path("project");
    std::fs::create_dir(&copy).unwrap();
    run(Command::new("cp")
        .current_dir(project("."))
        .args([
            "-R",
            "Makefile",
            "Cargo.toml",
            "metadata.yml",
            "policy.wasm",
            "docs",
        ])
        .arg(&copy))
    .ok();
    let mut make = Command::new("make");
    make.current_dir(&copy).env_remove("MAKEFLAGS").args([
        "push",
        "MAKE=make --old-file=policy.wasm",
        &format!("REGISTRY={host}"),
        &format!("KWCTL_PUSH_FLAGS={sources}"),
    ]);
    run(&mut make).ok();
    let url = format!("registry://{host}/{NAME}:v{}", env!("CARGO_PKG_VERSION"));

    let mut arguments = readme_arguments();
    arguments.pop();
    assert_eq!(
        kwctl::outcome(
            kwctl::command(&plane.path("kwctl"))
                .args(arguments)
                .args([&sources, &url])
        )
        .unwrap(),
        basic_outcome()
    );

    let settings = read("examples/basic/settings.yaml").remove(0);
    let rbac: Vec<Value> = serde_saphyr::from_multiple(&manifest(&plane, &settings, &[])).unwrap();
    plane
        .kubectl
        .apply(&[&rbac[..2], &read("examples/basic/manifests.yaml")].concat());
    let mut policies: Value =
        serde_saphyr::from_str(&manifest(&plane, &settings, &["-opolicies-yml"])).unwrap();
    policies[NAME]["module"] = url.into();
    let server = PolicyServer::start(
        &plane,
        &plane.kubeconfig_of("kubewarden", "policy-server"),
        &policies.to_string(),
        &[&sources],
    );
    assert_eq!(
        server
            .ask(
                "validate",
                NAME,
                &read("examples/basic/request.json")[0]["request"]
            )
            .unwrap(),
        basic_outcome()
    );
}
