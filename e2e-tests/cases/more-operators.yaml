name: a CloudNativePG backup follows the cluster that it names
settings: {operators: [cloudnative-pg], rules: [{labels: [team]}]}
cluster:
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: main-db, namespace: store, labels: {team: cart}}
object:
  apiVersion: postgresql.cnpg.io/v1
  kind: Backup
  metadata: {name: nightly, namespace: store}
  spec: {cluster: {name: main-db}}
lookups: [get Cluster main-db]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a detached CloudNativePG claim waits for no StatefulSet
settings: {operators: [cloudnative-pg], rules: [{labels: [team]}]}
cluster:
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: main-db, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: main-db-1, namespace: store, labels: {cnpg.io/cluster: main-db, team: old}}
lookups: [get Cluster main-db, get fresh Cluster main-db]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [conflicting-label] PersistentVolumeClaim `main-db-1` has the label `team=old`, but it is `cart` on Cluster
      `main-db`; it was overwritten; write `team=cart` or leave the label out
---
name: a cert-manager Secret reaches the Ingress through its Certificate
settings: {operators: [cert-manager], rules: [{labels: [team]}]}
cluster:
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: tls
      namespace: store
      ownerReferences: [{apiVersion: networking.k8s.io/v1, kind: Ingress, name: front, controller: true}]
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: tls, namespace: store, annotations: {cert-manager.io/certificate-name: tls}}
lookups: [get Certificate tls, get Ingress front]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: an Ingress's Certificate is left to cert-manager
settings: {operators: [cert-manager], rules: [{labels: [team]}]}
cluster:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front, namespace: store, labels: {team: cart}}
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    name: tls
    namespace: store
    ownerReferences: [{apiVersion: networking.k8s.io/v1, kind: Ingress, name: front, controller: true}]
lookups: [get Ingress front]
expect: {}
---
name: a Prometheus's StatefulSet tracks the labels that the operator copied
settings: {operators: [prometheus-operator], rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata:
      name: main
      namespace: store
      labels: {team: cart}
      annotations: {label-consistency/prometheus: team}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: main, controller: true}]
    annotations: {label-consistency/prometheus: team}
lookups: [get Prometheus main]
expect:
  patch: [{op: add, path: /metadata/annotations/label-consistency~1statefulset, value: team}]
---
name: a Rollout takes from its workloadRef
settings: {operators: [argo-rollouts], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  metadata: {name: api, namespace: store}
  spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Rollout's ReplicaSet keeps the selector that the Rollout borrows
settings: {operators: [argo-rollouts], rules: [{labels: [team]}]}
cluster:
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: api, namespace: store}
    spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: api
    namespace: store
    labels: {team: old}
    ownerReferences: [{apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api, controller: true}]
  spec: {selector: {matchLabels: {team: old}}}
lookups: [get Rollout api, get Deployment api]
expect:
  warnings:
    - >-
      [pinned-label] ReplicaSet `api` has the label `team=old`, but it is `cart` on Deployment `api`; it is left alone
      because the selector or pod template of Rollout `api` holds it; change it there, or exclude the key
---
name: an analysis Job finds its run in another namespace
settings: {operators: [argo-rollouts], rules: [{labels: [team]}]}
cluster:
  - apiVersion: argoproj.io/v1alpha1
    kind: AnalysisRun
    metadata: {name: smoke, namespace: far, labels: {team: cart}}
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: api
    namespace: store
    labels: {run: a}
    annotations: {analysisrun.argoproj.io/name: smoke, analysisrun.argoproj.io/namespace: far}
lookups: [get AnalysisRun smoke]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
---
name: a Strimzi claim reaches the Kafka through its node pool
settings: {operators: [strimzi], rules: [{labels: [team]}]}
cluster:
  - apiVersion: kafka.strimzi.io/v1
    kind: KafkaNodePool
    metadata: {name: brokers, namespace: store, labels: {strimzi.io/cluster: bus}}
  - apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-0-bus-brokers-0, namespace: store, labels: {strimzi.io/pool-name: brokers, team: old}}
lookups: [get KafkaNodePool brokers, get Kafka bus, get fresh KafkaNodePool brokers, get fresh Kafka bus]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [conflicting-label] PersistentVolumeClaim `data-0-bus-brokers-0` has the label `team=old`, but it is `cart` on
      Kafka `bus`; it was overwritten; write `team=cart` or leave the label out
---
name: a Kafka is not labelled, whether or not its profile is on
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object: {apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: bus, namespace: store}}
lookups: []
expect: {}
---
name: nor is a node pool from its Kafka
settings: {operators: [strimzi], rules: [{labels: [team]}]}
cluster:
  - apiVersion: kafka.strimzi.io/v1
    kind: Kafka
    metadata: {name: bus, namespace: store, labels: {team: cart}}
object:
  apiVersion: kafka.strimzi.io/v1
  kind: KafkaNodePool
  metadata: {name: brokers, namespace: store, labels: {strimzi.io/cluster: bus}}
lookups: []
expect: {}
---
name: an Envoy proxy follows its Gateway, and not the class that owns it
settings: {operators: [envoy-gateway], rules: [{labels: [team]}]}
cluster:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: {name: envoy, labels: {team: platform}}
  - apiVersion: gateway.networking.k8s.io/v1
    kind: Gateway
    metadata: {name: edge, namespace: far, labels: {team: cart}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels:
      gateway.envoyproxy.io/owning-gateway-name: edge
      gateway.envoyproxy.io/owning-gateway-namespace: far
    ownerReferences:
      - {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, name: envoy, controller: false}
lookups: [get Gateway edge]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
---
name: the class only fills in while the Gateway is absent
settings: {operators: [envoy-gateway], rules: [{labels: [team]}]}
cluster:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: GatewayClass
    metadata: {name: envoy, labels: {team: platform}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels:
      gateway.envoyproxy.io/owning-gateway-name: edge
      gateway.envoyproxy.io/owning-gateway-namespace: far
    ownerReferences:
      - {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, name: envoy, controller: false}
lookups: [get Gateway edge, get GatewayClass envoy]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: platform}]
---
name: an inline profile replaces the built-in one of its name
settings:
  rules: [{labels: [team], from: [Namespace]}]
  operators: [{name: strimzi, kinds: [{kind: Kafka, group: kafka.strimzi.io, plural: kafkas, versions: [v1]}]}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object: {apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: bus, namespace: store}}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: platform}}]
---
name: a later profile's plural is no mistake while the profile is off
settings: {rules: [{labels: [team], to: [rollouts, Rollout.v1alpha1.argoproj.io]}]}
object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: store}}
lookups: []
expect: {}
---
name: a dropped label that a lagging operator copies back goes again
settings: {operators: [prometheus-operator], rules: [{labels: [team], track: true}]}
cluster: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, metadata: {name: main, namespace: store}}]
oldObject:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: &stored
    name: main
    namespace: store
    annotations: {label-consistency/prometheus: team}
    ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: main, controller: true}]
object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {<<: *stored, labels: {team: cart}}}
lookups: [get Prometheus main, get fresh Prometheus main]
expect:
  patch: [{op: remove, path: /metadata/labels}]
---
name: a dropped label that an operator restores with its record goes again
settings: {operators: [prometheus-operator], rules: [{labels: [team], track: true}]}
cluster: [{apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler, metadata: {name: main, namespace: store}}]
oldObject:
  apiVersion: v1
  kind: Service
  metadata: &stored
    name: thanos-ruler-operated
    namespace: store
    ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler, name: main}]
object:
  apiVersion: v1
  kind: Service
  metadata: {<<: *stored, labels: {team: cart}, annotations: {label-consistency/service: team}}
lookups: [get ThanosRuler main, get fresh ThanosRuler main]
expect:
  patch: [{op: remove, path: /metadata/annotations}, {op: remove, path: /metadata/labels}]
