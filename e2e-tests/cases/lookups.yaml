name: a missing grant is named
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: notGranted}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: add {apiVersion: apps/v1, kind: Deployment} to the policy's
      contextAwareResources
---
name: a missing RBAC verb is named
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: forbidden}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: RBAC denies it; grant the service account `get` on apps/v1
      Deployment
---
name: "a lost connection is named, without the backtrace"
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: a kind that is not installed is absent
settings: {rules: [{labels: [team]}]}
faults: {Widget: notServed}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups: [get Widget w]
expect: {}
---
name: "an uncertain value is added, and never overwrites"
settings: {rules: [{labels: [team, env]}]}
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
      labels: {app: api, pod-template-hash: "5d9", team: near, env: near}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
    spec:
      selector: {matchLabels: {app: api, pod-template-hash: "5d9"}}
      template: {metadata: {labels: {app: api, pod-template-hash: "5d9"}}}
faults: {Deployment: unreachable}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9", team: mine}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
lookups: [get ReplicaSet api-5d9, get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels/env, value: near}]
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: an uncertain value that is missing only warns
settings: {action: reject, rules: [{labels: [team]}, {labels: [team], from: [Namespace]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
faults: {Deployment: unreachable}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get Namespace store]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
    - >-
      [missing-label] HorizontalPodAutoscaler `api` lacks the label `team`, which is `retail` on Namespace `store`;
      add `team=retail`
---
name: "a named label is put back, and beats a fallback"
settings: {rules: [{labels: [team]}, {labels: [team], from: [Namespace]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
faults: {Deployment: unreachable}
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
lookups: [get Deployment api, get Namespace store, get fresh Deployment api, get fresh Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: a wildcard puts back only what it tracks
settings: {rules: [{labels: ["*"], track: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: api
    namespace: store
    labels: {team: cart, own: "1"}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/horizontalpodautoscaler: team}}
    - {op: add, path: /metadata/labels, value: {team: cart}}
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: onLookupFailure reject stops a CREATE
settings: {rules: [{labels: [team]}], onLookupFailure: reject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  rejection:
    code: 500
    message: >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: but not an UPDATE that leaves labels alone
settings: {rules: [{labels: [team]}], onLookupFailure: reject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: nor a rule that only warns
settings: {rules: [{labels: [team], action: warn}], onLookupFailure: reject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: nor a controller's Pod
settings: {rules: [{labels: [team]}], onLookupFailure: reject}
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
faults: {Deployment: unreachable}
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
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: a stale cache causes no rejection
settings: {rules: [{labels: [team], action: reject}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
cached:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: former}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect: {}
---
name: a cached predecessor of the owner is read again
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}, uid: second}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
cached:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: former}, uid: first}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, uid: second, controller: true}]
lookups: [get Deployment api, get fresh Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: onLookupFailure reject does not refuse the policy's own change
settings: {rules: [{labels: [team], set: {tier: gold}}], onLookupFailure: reject}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {Deployment: unreachable}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels/tier, value: gold}]
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
---
name: a podTemplate rule reads nothing for a kind without a template
settings: {rules: [{labels: [team]}, {labels: [team], from: [Namespace], podTemplate: true}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an update that keeps its labels is not refused over the owner that a new label links it to
settings:
  onLookupFailure: reject
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{owner: Widget, children: [ConfigMap], byLabel: widget}]
  rules: [{labels: [team], set: {widget: a}}]
faults: {Widget: unreachable}
object: &notes {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: store, labels: {team: cart}}}
oldObject: *notes
lookups: [get Widget a]
expect:
  patch: [{op: add, path: /metadata/labels/widget, value: a}]
  warnings:
    - >-
      [lookup-failed] cannot read Widget `a`: no connection to the API server; check the PolicyServer's network and
      kubeconfig
