name: an owner's alias flows as the key
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {Team: cart}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a finding names the annotation that states the value
settings: {action: warn, keys: {team: {annotations: [example.com/team]}}, rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, annotations: {example.com/team: cart}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `team`, which is `cart` in the annotation
      `example.com/team` of Deployment `api`; add `team=cart`
---
name: an annotation that is no label value gives way to the pod template
settings: {keys: {team: {annotations: [note], fromPodTemplate: true}}, rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, annotations: {note: ask around}}
    spec: {template: {metadata: {labels: {team: cart}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Namespace states its value in the same ways
settings: {keys: {team: {aliases: [owner], rename: {Infra: infra}}}, rules: [{labels: [team], from: [Namespace]}]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {owner: Infra}}}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: infra}}]
---
name: the object's own alias beats a fallback
settings:
  keys: {team: {aliases: [Team]}}
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {Team: cart}}}
lookups: [get Namespace store]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/deployment: team}}
    - {op: add, path: /metadata/labels/team, value: cart}
---
name: an owner overrules the object's own alias
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: cart}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {Team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
---
name: an alias never replaces a label
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart, Team: search}}
lookups: []
expect: {}
---
name: an alias fills an empty label
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: "", Team: cart}}
lookups: []
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
---
name: a new alias takes over a tracked default
settings:
  keys: {team: {aliases: [Team]}}
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: platform, Team: cart}
    annotations: {label-consistency/deployment: team}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: platform}
    annotations: {label-consistency/deployment: team}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
---
name: a tracked label goes with its alias
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team], track: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/deployment: team}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: cart, Team: cart}
    annotations: {label-consistency/deployment: team}
lookups: []
expect:
  patch:
    - {op: remove, path: /metadata/annotations}
    - {op: remove, path: /metadata/labels}
---
name: a tracked label does not follow the alias while an owner is unread
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team], track: true}]}
faults: {Deployment: unreachable}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart, Team: mine}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: an owner's alias beats its own tracked label
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
      namespace: store
      labels: {team: platform, Team: cart}
      annotations: {label-consistency/deployment: team}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a wildcard copies the key and not its alias
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: ["*"]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {Team: cart, tier: gold}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart, tier: gold}}]
---
name: an alias that a rule writes counts at once
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team], set: {Team: cart}}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: []
expect:
  patch: [{op: add, path: /metadata/labels, value: {Team: cart, team: cart}}]
---
name: a pinned key is not filled from an alias
settings: {keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: api, namespace: store}
    spec: {template: {metadata: {labels: {team: "", Team: cart}}}}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-0
    namespace: store
    labels: {team: "", Team: cart}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: api, controller: true}]
lookups: [get StatefulSet api]
expect:
  warnings:
    - >-
      [pinned-label] Pod `api-0` lacks the label `team`, which is `cart` in its label `Team`; it is left alone because
      the selector or pod template of StatefulSet `api` holds it; change it there, or exclude the key
---
name: under reject, an alias is named and nothing is written
settings: {action: reject, keys: {team: {aliases: [Team]}}, rules: [{labels: [team]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {Team: cart}}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [missing-label] Deployment `api` lacks the label `team`, which is `cart` in its label `Team`; add `team=cart`
---
name: an empty label does not meet required
settings: {keys: {team: {}}, rules: [{required: [team], to: [Deployment]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: ""}}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [required-label] Deployment `api` lacks the required label `team`; add it to its metadata
---
name: a stored empty label is no reason to refuse an update
settings: {keys: {team: {}}, rules: [{required: [team], to: [Deployment]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: ""}}}
oldObject: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: ""}}}
lookups: []
expect:
  warnings:
    - >-
      [required-label] Deployment `api` lacks the required label `team`; add it to its metadata
---
name: a pod template gains the renamed value
settings:
  keys: {team: {values: [cart, search], rename: {Cart: cart}}}
  rules: [{labels: [team], podTemplate: true}]
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: Cart}}
  spec: {template: {metadata: {labels: {app: api}}}}
lookups: []
expect:
  patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]
---
name: a value that is not allowed is refused, with the nearest one
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: serch}}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [disallowed-value] Deployment `api` has the label `team=serch`, which is not allowed; the nearest allowed value
      is `search`
---
name: a value is allowed once it is renamed
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: Cart}}}
lookups: []
expect: {}
---
name: a stored value that is not allowed only warns
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: tbd}}}
oldObject: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: tbd}}}
lookups: []
expect:
  warnings:
    - >-
      [disallowed-value] Deployment `api` has the label `team=tbd`, which is not allowed; the nearest allowed value is
      `cart`
---
name: a value that is not allowed still flows, and blames no child
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team]}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: tbd}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: tbd}}]
---
name: a Namespace's value blames no workload
settings:
  keys: {team: {values: [cart, search], rename: {Cart: cart}}}
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: [get Namespace store]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/deployment: team}}
    - {op: add, path: /metadata/labels, value: {team: platform}}
---
name: a child's own value that is not allowed only warns
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team]}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: tbd}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [disallowed-value] HorizontalPodAutoscaler `api` has the label `team=tbd`, which is not allowed; the nearest
      allowed value is `cart`
---
name: a pattern names the alias to change
settings: {keys: {cost-center: {aliases: [cc], pattern: "cc-[0-9]+"}}, rules: [{labels: [cost-center]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {cc: cc-1x}}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [disallowed-value] Deployment `api` states `cost-center=cc-1x` in its label `cc`, which is not allowed; make the
      whole value match `cc-[0-9]+`
---
name: a rule that does not apply allows every value
settings: {keys: {team: {values: [cart, search], rename: {Cart: cart}}}, rules: [{labels: [team], to: [Pod]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: tbd}}}
lookups: []
expect: {}
---
name: a rule rejects in the namespaces that it selects
settings: {rules: [{required: [team], to: [Deployment], namespaceSelector: {matchLabels: {enforce: "yes"}}}]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {enforce: "yes"}}}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  rejection:
    code: 403
    message: >-
      [required-label] Deployment `api` lacks the required label `team`; add it to its metadata
---
name: the next rule decides in the other namespaces
settings:
  rules:
    - {labels: [team], action: reject, namespaceSelector: {matchLabels: {enforce: "yes"}}}
    - {labels: [team]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: cart}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Namespace store, get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: an unread Namespace leaves a later rule uncertain
settings: {rules: [{set: {team: audit}, namespaceSelector: {matchLabels: {enforce: "yes"}}}, {labels: [team]}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: cart}}}
faults: {Namespace: notGranted}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: mine}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Namespace store, get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Namespace `store`: add {apiVersion: v1, kind: Namespace} to the policy's
      contextAwareResources
---
name: a rule requires nothing while the Namespace is unread
settings: {rules: [{required: [team], to: [Deployment], namespaceSelector: {matchLabels: {enforce: "yes"}}}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: [get Namespace store]
expect: {}
---
name: a Namespace is selected by its name
settings:
  rules:
    - set: {tier: gold}
      namespaceSelector: {matchExpressions: [{key: kubernetes.io/metadata.name, operator: In, values: [store]}]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {tier: gold}}]
---
name: a Namespace is tested itself, and needs no lookup
settings: {rules: [{set: {tier: gold}, namespaceSelector: {matchLabels: {enforce: "yes"}}}]}
object: {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {enforce: "yes"}}}
lookups: []
expect:
  patch: [{op: add, path: /metadata/labels/tier, value: gold}]
---
name: a rule with nothing left to decide reads no Namespace
settings: {rules: [{labels: [team]}, {labels: [team], namespaceSelector: {matchLabels: {enforce: "yes"}}}]}
cluster:
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: cart}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a filter has to leave one result
settings:
  rules:
    - from: [Deployment]
      set:
        one: "{.owner.spec.ports[?(@.name=='web')].port}"
        none: "{.owner.spec.ports[?(@.name=='db')].port}"
        two: "{.owner.spec.ports[?(@.protocol=='TCP')].port}"
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {ports: [{name: web, port: 80, protocol: TCP}, {name: admin, port: 81, protocol: TCP}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {one: "80"}}]
  warnings:
    - >-
      [invalid-value] the value for `two` from Deployment `api` is a map or a list, so it is not written; make it at
      most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end
