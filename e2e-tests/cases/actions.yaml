name: a consistent object comes back unchanged
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: "mutate overwrites, on a fresh read, and says so"
settings: {rules: [{labels: [team], name: ownership}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api` (rule `ownership`); it was overwritten; write `team=cart` or leave the label out
---
name: keep is silent even under reject
settings: {rules: [{labels: [team], onConflict: keep, action: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: onConflict reject refuses a different value
settings: {rules: [{labels: [team], onConflict: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; change it to `team=cart`
---
name: onConflict reject only warns under warn
settings: {rules: [{labels: [team], onConflict: reject, action: warn}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; change it to `team=cart`
---
name: warn reports and changes nothing
settings: {rules: [{labels: [team, env]}], action: warn}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `env`, which is `prod` on Deployment `api`; add
      `env=prod`
    - >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; change it to `team=cart`
---
name: reject lists every finding
settings: {rules: [{labels: [team, env]}], action: reject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `env`, which is `prod` on Deployment `api`; add
      `env=prod`. [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on
      Deployment `api`; change it to `team=cart`
---
name: the first rule that supplies a key decides it
settings: {rules: [{labels: [team], action: warn}, {set: {team: fixed}}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `team`, which is `cart` on Deployment `api`; add
      `team=cart`
---
name: a violation that was stored already only warns
settings: {rules: [{labels: [team], action: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine, note: "1"}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; change it to `team=cart`
---
name: an update that brings in a violation is rejected
settings: {rules: [{labels: [team], action: reject}]}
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
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [conflicting-label] HorizontalPodAutoscaler `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; change it to `team=cart`
---
name: a controller's Pod is not rejected
settings: {rules: [{labels: [team], action: reject}]}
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
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
lookups: [get ReplicaSet api-5d9, get Deployment api]
expect:
  warnings:
    - "[missing-label] Pod `api-5d9-x` lacks the label `team`, which is `cart` on Deployment `api`; add `team=cart`"
---
name: unless the rule names the kind
settings: {rules: [{labels: [team], action: reject, to: [Pod]}]}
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
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
lookups: [get ReplicaSet api-5d9, get Deployment api, get fresh ReplicaSet api-5d9, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [missing-label] Pod `api-5d9-x` lacks the label `team`, which is `cart` on Deployment `api`; add `team=cart`
---
name: required rejects an object without a parent
settings: {rules: [{labels: [team], required: [team], to: [Deployment]}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: []
expect:
  rejection:
    code: 403
    message: "[required-label] Deployment `api` lacks the required label `team`; add it to its metadata"
---
name: required is met by another rule
settings: {rules: [{labels: [team], required: [team], to: [Deployment]}, {labels: [team], from: [Namespace]}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: [get Namespace store]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: retail}}]}
---
name: required only warns when the parent is absent
settings: {rules: [{required: [team], to: [HorizontalPodAutoscaler]}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: []
expect:
  warnings:
    - >-
      [required-label] HorizontalPodAutoscaler `api` lacks the required label `team`; add it to its metadata, or name
      it in `labels` to copy it from its owner
---
name: required lets an old object be updated
settings: {rules: [{labels: [team], required: [team], to: [Deployment]}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {note: "1"}}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: []
expect: {warnings: ["[required-label] Deployment `api` lacks the required label `team`; add it to its metadata"]}
---
name: required stops its removal
settings: {rules: [{labels: [team], required: [team], to: [Deployment]}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: []
expect:
  rejection:
    code: 403
    message: "[required-label] Deployment `api` lacks the required label `team`; add it to its metadata"
---
name: "set reads fields, quoted keys, escaped keys and indexes"
settings:
  rules:
    - from: [Deployment]
      set:
        replicas: "{.owner.spec.replicas}"
        paused: "{.owner.spec.paused}"
        quoted: "{.owner.metadata.labels['a.io/b']}"
        escaped: "{.owner.metadata.labels.a\\.io/b}"
        first: "{.child.metadata.namespace}-{.owner.spec.template.spec.containers[0].name}"
        absent: "{.owner.spec.nothing}"
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {a.io/b: c}}
    spec:
      selector: {matchLabels: {app: api}}
      template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
      replicas: 3
      paused: false
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value: {escaped: c, first: store-app, paused: "false", quoted: c, replicas: "3"}
---
name: set beats labels
settings: {rules: [{labels: [team], set: {team: fixed}}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: fixed}}]}
---
name: a map or a bad text is no label value
settings:
  rules:
    - from: [Deployment]
      set: {map: "{.owner.spec.selector}", image: "{.owner.spec.template.spec.containers[0].image}"}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec:
      selector: {matchLabels: {app: api}}
      template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [invalid-value] the value for `image` from Deployment `api` is not valid in a label, so it is not written; make
      it at most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end
    - >-
      [invalid-value] the value for `map` from Deployment `api` is a map or a list, so it is not written; make it at
      most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end
---
name: "a Secret gives its name and labels, and nothing else"
settings:
  rules:
    - from: [Secret]
      set: {secret: "{.owner.metadata.name}", data: "{.owner.data.key}", note: "{.owner.metadata.annotations.note}"}
cluster:
  - apiVersion: v1
    kind: Secret
    metadata: {name: token, namespace: store, annotations: {note: private}}
    data: {key: c2VjcmV0}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: v1, kind: Secret, name: token, controller: true}]
lookups: [get Secret token]
expect: {patch: [{op: add, path: /metadata/labels, value: {secret: token}}]}
---
name: "a wildcard skips reserved, excluded and own-group keys"
settings: {rules: [{labels: ["*"], exclude: ["tmp-*"]}], exclude: [internal]}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w
      namespace: store
      labels:
        team: cart
        tmp-1: a
        internal: a
        release: a
        example.com/id: a
        kustomize.toolkit.fluxcd.io/name: a
        job-name: a
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
lookups: [get Widget w]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a pattern with a whole domain names its keys
settings: {rules: [{labels: ["app.kubernetes.io/*"]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {app.kubernetes.io/part-of: store}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {app.kubernetes.io/part-of: store}}]}
---
name: unknown fields and large numbers survive
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: example.com/v1
  kind: Widget
  metadata:
    name: w
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
    creationTimestamp: null
    future: {a: []}
  spec: {big: 9007199254740991, text: "żółw", empty: {}, nothing: null}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an audit turns a silent fix into a rejection
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
audit: true
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, uid: u1}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `team`, which is `cart` on Deployment `api`; add
      `team=cart`
---
name: an audit reports a failed lookup as an error
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
audit: true
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}, uid: u1}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  rejection:
    code: 500
    message: >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: an audit passes a pinned label
settings: {rules: [{labels: [app]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {app: other}}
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
audit: true
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
    uid: u1
lookups: [get ReplicaSet api-5d9, get Deployment api]
expect:
  warnings:
    - >-
      [pinned-label] Pod `api-5d9-x` has the label `app=api`, but it is `other` on Deployment `api`; it is left alone
      because the selector or pod template of ReplicaSet `api-5d9` holds it; change it there, or exclude the key
---
name: a subresource is untouched
settings: {rules: [{labels: [team], action: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
request: {subResource: status}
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
lookups: []
expect: {}
---
name: a DELETE is untouched
settings: {rules: [{labels: [team], action: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
request: {operation: DELETE}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: []
expect: {}
---
name: a terminating object is untouched
settings: {rules: [{labels: [team], action: reject}]}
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
  metadata: {name: api, namespace: store, deletionTimestamp: "2026-03-01T00:00:00Z"}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: []
expect: {}
---
name: Endpoints are never written
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: Endpoints
  metadata:
    name: api
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
lookups: []
expect: {}
---
name: an invalid set value still beats labels
settings: {rules: [{labels: [team], from: [Deployment], set: {team: "{.owner.spec.selector}"}}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [invalid-value] the value for `team` from Deployment `api` is a map or a list, so it is not written; make it at
      most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end
---
name: a wildcard skips hashes and checksums
settings: {rules: [{labels: ['*']}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
      namespace: store
      labels: {team: cart, example.com/template-hash: '1', configChecksum: '2'}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: required names the Namespace where a rule would copy from it
settings: {rules: [{labels: [team], from: [Namespace]}, {required: [team], to: [Deployment]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store}}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  rejection:
    code: 403
    message: >-
      [required-label] Deployment `api` lacks the required label `team`; add it to its metadata or its Namespace's
