//! Each case in `e2e-tests/cases/` as a test of its own, with no WebAssembly host: `cargo test pins`.

use label_consistency::unstable::settings_problems;
use label_consistency_kit::case::{run_by_name, same};
use label_consistency_kit::native;

fn main() {
    run_by_name(|case| {
        same(
            "settings problems",
            &settings_problems(case.settings.to_string().as_bytes()),
            &None,
        )?;
        let (outcome, lookups) = native::validate(
            &case.admission_request(),
            &case.settings,
            &case.fake_cluster(),
        )?;
        same("outcome", &outcome, &case.expect)?;
        same("lookups", &lookups, &case.lookups)
    })
}
