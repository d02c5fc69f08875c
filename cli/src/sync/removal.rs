//! After `--remove`: whether something is putting the labels back.

use std::time::Duration;

use label_consistency::unstable;
use label_consistency_manifests::Key;

use crate::live::api::Api;

/// Long enough for a `sync --watch` to have reacted.
const REACTION_TIME: Duration = Duration::from_secs(1);
const SAMPLE: usize = 10;

pub const UNDONE: &str = "the labels are coming back; first delete the policy and stop any `sync --watch`, then run this again";

pub async fn is_undone<'a>(api: &Api, updated: impl ExactSizeIterator<Item = &'a Key>) -> bool {
    if updated.len() > 0 {
        tokio::time::sleep(REACTION_TIME).await;
    }
    for key in updated.take(SAMPLE) {
        let Some(kind) = api.find(&key.group, &key.kind) else {
            continue;
        };
        let json = api
            .get(kind, &key.namespace, &key.name)
            .await
            .unwrap_or_default();
        if kind
            .object(&json)
            .is_ok_and(|object| unstable::is_tracked(&object))
        {
            return true;
        }
    }
    false
}
