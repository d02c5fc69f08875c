//! A file that the CLI is given. Every error names the file.
#![no_main]

libfuzzer_sys::fuzz_target!(
    |text: &str| match label_consistency_manifests::parse("input", text) {
        Ok((manifests, _)) => assert!(
            manifests
                .iter()
                .all(|manifest| !manifest.object.kind.is_empty())
        ),
        Err(error) => assert!(error.to_string().starts_with("input")),
    }
);
