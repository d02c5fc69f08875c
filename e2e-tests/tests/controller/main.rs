//! What `manifest` prints, behind Kubewarden's real controller and audit scanner.
//! `make test-controller` runs these.

mod audit;
mod installation;
mod quick_start;
mod rollout;
