# Both forms of the policy look the owners up in these, so a Pod costs the API server no request.
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata:
  name: replicasets
spec:
  kubernetesResource: {group: apps, version: v1, resource: replicasets}
  projections:
    - name: owners
      jmesPath: >-
        object_from_lists([*].join('/', [metadata.namespace, metadata.name]),
        [*].not_null(metadata.ownerReferences[0].name, ''))
---
apiVersion: kyverno.io/v2
kind: GlobalContextEntry
metadata:
  name: deployments
spec:
  kubernetesResource: {group: apps, version: v1, resource: deployments}
  projections:
    - name: teams
      jmesPath: >-
        object_from_lists([*].join('/', [metadata.namespace, metadata.name]),
        [*].not_null(metadata.labels.team, ''))
