//! A real OCI registry on loopback.

use std::net::TcpStream;
use std::process::Command;

use serde_json::json;

use crate::control_plane::ControlPlane;
use crate::process::{Process, free_port};

/// Gives its host and port too.
pub fn start(plane: &ControlPlane) -> (Process, String) {
    let host = format!("localhost:{}", free_port());
    let storage = json!({"filesystem": {"rootdirectory": plane.path("registry")}});
    let config = json!({"version": "0.1", "storage": storage, "http": {"addr": host}});
    let mut command = Command::new("docker-registry");
    command
        .arg("serve")
        .arg(plane.write("registry.yml", &config.to_string()));
    let mut registry = Process::start(&mut command, &plane.path("registry.log"));
    registry.wait_until("the registry listens", || TcpStream::connect(&host).is_ok());
    (registry, host)
}
