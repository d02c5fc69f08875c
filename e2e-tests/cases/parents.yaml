name: an HPA of autoscaling/v1 follows its target
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an HPA of autoscaling/v2beta1 follows its target
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2beta1
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an HPA of autoscaling/v2beta2 follows its target
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2beta2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an HPA of autoscaling/v2 follows its target
settings: {rules: [{labels: [team]}]}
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
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a VPA follows its target
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a target without apiVersion is the current built-in kind
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a retired apiVersion is the current one
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1beta2, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a target that does not exist yet is normal
settings: {rules: [{labels: [team], action: reject}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: the farthest ancestor wins
settings: {rules: [{labels: [team]}]}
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
      labels: {app: api, pod-template-hash: "5d9", team: former}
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
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: "with keep, the nearest ancestor wins"
settings: {rules: [{labels: [team], onConflict: keep}]}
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
      labels: {app: api, pod-template-hash: "5d9", team: near}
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
expect: {patch: [{op: add, path: /metadata/labels/team, value: near}]}
---
name: a tracked copy on an ancestor is no source
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: api-5d9
      namespace: store
      labels: {app: api, pod-template-hash: "5d9", team: former}
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
      annotations: {label-consistency/replicaset: team}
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
expect: {}
---
name: a Pod follows its Job's CronJob
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: digest, namespace: store, labels: {team: cart}}
    spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: digest}}}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: digest-1
      namespace: store
      ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
    spec:
      selector: {matchLabels: {batch.kubernetes.io/controller-uid: u}}
      template: {metadata: {labels: {batch.kubernetes.io/controller-uid: u}}}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: digest-1-x
    namespace: store
    ownerReferences: [{apiVersion: batch/v1, kind: Job, name: digest-1, controller: true}]
lookups: [get Job digest-1, get CronJob digest]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: from stops at the nearest ancestor of its kinds
settings: {rules: [{labels: [team], from: [replicaset.APPS]}]}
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
      labels: {app: api, pod-template-hash: "5d9", team: near}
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
lookups: [get ReplicaSet api-5d9]
expect: {patch: [{op: add, path: /metadata/labels/team, value: near}]}
---
name: from that finds no source requires nothing
settings: {rules: [{labels: [team], from: [StatefulSet], to: [HorizontalPodAutoscaler], required: [team]}]}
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
expect: {}
---
name: a single ownerReference need not be a controller
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: notes, namespace: store, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api}]}
lookups: [get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: two ownerReferences and no controller name no parent
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: digest, namespace: store, labels: {team: cart}}
    spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: digest}}}}}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences:
      - {apiVersion: apps/v1, kind: Deployment, name: api}
      - {apiVersion: batch/v1, kind: CronJob, name: digest}
lookups: []
expect: {}
---
name: a Node is no parent
settings: {rules: [{labels: [team]}]}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: static
    namespace: store
    ownerReferences: [{apiVersion: v1, kind: Node, name: n1, controller: true}]
lookups: []
expect: {}
---
name: an owner with another uid is missing
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}, uid: second}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, uid: first, controller: true}]
lookups: [get Deployment api, get fresh Deployment api]
expect:
  warnings:
    - >-
      [owner-missing] the owner Deployment `api` is gone or has another uid, so its labels are unknown; correct or
      remove the ownerReference
---
name: a name that would change the URL is never looked up
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: "../secrets/x"}}
lookups: []
expect: {}
---
name: eight ancestors are followed
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w1
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w2, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w2
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w3, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w3
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w4, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w4
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w5, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w5
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w6, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w6
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w7, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w7
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w8, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w8, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w1, controller: true}]
lookups:
  - get Widget w1
  - get Widget w2
  - get Widget w3
  - get Widget w4
  - get Widget w5
  - get Widget w6
  - get Widget w7
  - get Widget w8
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a ninth is not
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w1
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w2, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w2
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w3, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w3
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w4, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w4
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w5, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w5
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w6, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w6
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w7, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w7
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w8, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: w8
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w9, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w9, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w1, controller: true}]
lookups:
  - get Widget w1
  - get Widget w2
  - get Widget w3
  - get Widget w4
  - get Widget w5
  - get Widget w6
  - get Widget w7
  - get Widget w8
expect:
  warnings:
    - >-
      [chain-too-long] owners past 8 ancestors or 32 lookups are not read, so their labels are unknown; name a nearer
      source with `from`
---
name: "a cycle ends the chain, and only adds"
settings: {rules: [{labels: [team, env]}]}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
      namespace: store
      labels: {team: cart, env: prod}
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: b, controller: true}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: b
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: a, controller: true}]
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    labels: {env: own}
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: a, controller: true}]
lookups: [get Widget a, get Widget b]
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: a claim follows the StatefulSet that has its template
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: wal-log}}]
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: log-db, namespace: store, labels: {team: wrong}}
    spec:
      selector: {matchLabels: {app: log-db}}
      template: {metadata: {labels: {app: log-db}}}
      volumeClaimTemplates: [{metadata: {name: other}}]
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: wal-log-db-0, namespace: store}
lookups: [get StatefulSet log-db, get StatefulSet db]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a claim that fits two StatefulSets follows neither
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: wal-log}}]
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: log-db, namespace: store, labels: {team: other}}
    spec:
      selector: {matchLabels: {app: log-db}}
      template: {metadata: {labels: {app: log-db}}}
      volumeClaimTemplates: [{metadata: {name: wal}}]
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: wal-log-db-0, namespace: store}
lookups: [get StatefulSet log-db, get StatefulSet db]
expect: {}
---
name: the Namespace stands in when no listed kind is an ancestor
settings: {rules: [{labels: [team], from: [StatefulSet, Namespace]}]}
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
lookups: [get Deployment api, get Namespace store]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: retail}}]}
---
name: a fallback rule whose keys are decided reads nothing
settings: {rules: [{labels: [team]}, {labels: [team], from: [Namespace]}]}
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
name: a target's kind may be in lower case
settings: {rules: [{labels: [team]}]}
cluster: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: so may a profile's
settings: {operators: [opentelemetry], rules: [{labels: [team]}]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: opentelemetrycollector, name: traces}}
lookups: [get OpenTelemetryCollector traces]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a kind that its built-in group lacks is absent
settings: {rules: [{labels: [team]}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: GameServerSet, name: game}}
lookups: []
expect: {}
---
name: an API group may start like a version
settings: {rules: [{labels: [team], from: [Realm.v1.example.com]}]}
cluster:
  - {apiVersion: v1.example.com/v1, kind: Realm, metadata: {name: staff, namespace: store, labels: {team: cart}}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences: [{apiVersion: v1.example.com/v1, kind: Realm, name: staff, controller: true}]
lookups: [get Realm staff]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
