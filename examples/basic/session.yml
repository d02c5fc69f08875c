# The one lookup that request.json causes, for kwctl to replay.
- type: Exchange
  request: |
    !KubernetesGetResource
    api_version: apps/v1
    kind: Deployment
    namespace: shop
    name: web
    disable_cache: false
    field_masks: [metadata, spec.selector, spec.template.metadata.labels]
  response:
    type: Success
    payload: '{"metadata":{"name":"web","namespace":"shop","labels":{"team":"payments","cost-center":"cc-42"}}}'
