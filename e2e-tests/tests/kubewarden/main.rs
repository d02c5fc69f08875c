//! The annotated module under the real kwctl and policy-server. `make e2e-tests` runs these.

mod admission;
mod attribution;
mod deployment;
mod harmless;
mod kwctl;
mod outages;
mod registry;
