name: "what is added enters the record, sorted"
settings: {rules: [{labels: [team, env, own], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart, env: prod, own: same}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {own: same}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/horizontalpodautoscaler: "env,team"}}
    - {op: add, path: /metadata/labels/env, value: prod}
    - {op: add, path: /metadata/labels/team, value: cart}
---
name: a tracked label follows its source silently
settings: {rules: [{labels: [team], track: true, onConflict: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: former}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: former}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: replace, path: /metadata/labels/team, value: cart}]}
---
name: "it goes with its source, and so does an empty record"
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: remove, path: /metadata/annotations}, {op: remove, path: /metadata/labels}]}
---
name: under warn it is reported as stale
settings: {rules: [{labels: [team], track: true, action: warn}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [stale-label] HorizontalPodAutoscaler `api` has the tracked label `team=cart`, which Deployment `api` no longer
      gives; remove it
---
name: nothing is removed during an outage
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: nothing is removed on a stale read
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
cached:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {}
---
name: a stripped label and record are put back
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/horizontalpodautoscaler: team}}
    - {op: add, path: /metadata/labels, value: {team: cart}}
---
name: a label written back to its stored value is not adopted
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a value that the user changes leaves the record
settings: {rules: [{labels: [team], track: true, onConflict: keep}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: remove, path: /metadata/annotations}]}
---
name: unless it is overwritten
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; it was overwritten; write `team=cart` or leave the label out
---
name: a record that rollout undo brings back does not count
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: remove, path: /metadata/annotations}]}
---
name: an entry that no rule could have written is left alone
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {old: "1"}
    annotations: {label-consistency/horizontalpodautoscaler: old}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {old: "1"}
    annotations: {label-consistency/horizontalpodautoscaler: old}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  patch:
    - {op: replace, path: /metadata/annotations/label-consistency~1horizontalpodautoscaler, value: "old,team"}
    - {op: add, path: /metadata/labels/team, value: cart}
---
name: a Deployment's record on its ReplicaSet is not the ReplicaSet's
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: api-5d9
    namespace: store
    labels: {app: api, pod-template-hash: "5d9", team: mine}
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
    annotations: {label-consistency/deployment: team}
  spec:
    selector: {matchLabels: {app: api, pod-template-hash: "5d9"}}
    template: {metadata: {labels: {app: api, pod-template-hash: "5d9"}}}
lookups: [get Deployment api]
expect: {}
---
name: a wildcard maintains a tracked key on a Pod
settings: {rules: [{labels: ["*"], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: api-5d9
      namespace: store
      labels: {app: api, pod-template-hash: "5d9"}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
    spec:
      selector: {matchLabels: {app: api, pod-template-hash: "5d9"}}
      template: {metadata: {labels: {app: api, pod-template-hash: "5d9"}}}
oldObject:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9", team: former}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
    annotations: {label-consistency/pod: team}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9", team: former}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
    annotations: {label-consistency/pod: team}
lookups: [get ReplicaSet api-5d9, get Deployment api, get fresh ReplicaSet api-5d9, get fresh Deployment api]
expect: {patch: [{op: replace, path: /metadata/labels/team, value: cart}]}
---
name: a record that only a warning rule tracks makes nothing follow
settings: {rules: [{labels: [team], onConflict: keep}, {labels: ["*"], track: true, action: warn}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: keep keeps an edit that the webhook did not see
settings: {rules: [{labels: [team], from: [Namespace], onConflict: keep, track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: remove, path: /metadata/annotations}]
---
name: also when the source has dropped the key
settings: {rules: [{labels: [team], from: [Namespace], onConflict: keep, track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: remove, path: /metadata/annotations}]
---
name: sync's own patch is no such edit
settings: {rules: [{labels: [team], from: [Namespace], onConflict: keep, track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: label-consistency, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: label-consistency, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: platform}]
---
name: nor is a restore of the label with its record
settings: {rules: [{labels: [team], from: [Namespace], onConflict: keep, track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields:
      - manager: velero
        fieldsV1:
          f:metadata: {'f:labels': {'f:team': {}}, 'f:annotations': {'f:label-consistency/deployment': {}}}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields:
      - manager: velero
        fieldsV1:
          f:metadata: {'f:labels': {'f:team': {}}, 'f:annotations': {'f:label-consistency/deployment': {}}}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: platform}]
---
name: overwrite does not ask who set it
settings: {rules: [{labels: [team], from: [Namespace], track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: mine}
    annotations: {label-consistency/deployment: team}
    managedFields: [{manager: kubectl-label, fieldsV1: {'f:metadata': {'f:labels': {'f:team': {}}}}}]
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: platform}]
---
name: a ReplicaSet's record that rollout undo copies to its Deployment goes
settings: {rules: [{labels: [team], to: [ReplicaSet], track: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/replicaset: team, note: kept}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
lookups: []
expect:
  patch: [{op: remove, path: /metadata/annotations/label-consistency~1replicaset}]
