name: a collector is not labelled
settings: {operators: [opentelemetry], rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: traces, namespace: store}
oldObject:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: traces, namespace: store}
lookups: []
expect: {}
---
name: nor without its profile
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: traces, namespace: store}
lookups: []
expect: {}
---
name: nor a TargetAllocator below it
settings: {operators: [opentelemetry], rules: [{labels: [team]}]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart}}
object:
  apiVersion: opentelemetry.io/v1alpha1
  kind: TargetAllocator
  metadata:
    name: traces
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces, controller: true}
lookups: []
expect: {}
---
name: nor a DcgmExporter
settings: {operators: [cloudwatch-agent], rules: [{labels: [team], from: [Namespace], track: true}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: cloudwatch.aws.amazon.com/v1alpha1
  kind: DcgmExporter
  metadata: {name: gpus, namespace: store}
lookups: []
expect: {}
---
name: unless the rule names the kind
settings: {operators: [opentelemetry], rules: [{labels: [team], from: [Namespace], to: [OpenTelemetryCollector]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: opentelemetry.io/v1beta1
  kind: OpenTelemetryCollector
  metadata: {name: traces, namespace: store}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: platform}}]
---
name: a collector's child is labelled all the same
settings: {operators: [opentelemetry], rules: [{labels: [team], from: [Namespace]}]}
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
  - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, metadata: {name: traces, namespace: store}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces, controller: true}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: platform}}]
---
name: Percona's PITR Deployment is left alone
settings: {operators: [percona-xtradb], rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ledger-pitr
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
lookups: [get PerconaXtraDBCluster ledger]
expect: {}
---
name: also without the profile, and when the rule names its kind
settings: {rules: [{labels: [team], to: [Deployment]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: ledger-pitr
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
lookups: [get PerconaXtraDBCluster ledger]
expect: {}
---
name: its ReplicaSet is labelled all the same
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: ledger-pitr
      namespace: store
      ownerReferences:
        - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: ledger-pitr-1
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: ledger-pitr, controller: true}]
lookups: [get Deployment ledger-pitr, get PerconaXtraDBCluster ledger]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a LoadBalancer whose expose block has labels is left alone
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger]
expect: {}
---
name: one whose own expose block has none is labelled
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy-replicas
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: so is a ClusterIP Service
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: ClusterIP}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: but not once someone has given it a finalizer
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: ClusterIP}
oldObject:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    labels: {team: cart}
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
    finalizers: [example.com/hold]
  spec: {type: ClusterIP}
lookups: [get PerconaXtraDBCluster ledger]
expect: {}
---
name: a key in ignoreLabels is written
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}, ignoreLabels: [team]}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: with track, the record has to be ignored too
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {haproxy: {exposePrimary: {labels: {exposure: public}}}, ignoreLabels: [team]}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger]
expect: {}
---
name: and then it is written
settings: {rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec:
      haproxy: {exposePrimary: {labels: {exposure: public}}}
      ignoreLabels: [team]
      ignoreAnnotations: [label-consistency/service]
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/service: team}}
    - {op: add, path: /metadata/labels, value: {team: cart}}
---
name: an unread cluster might have an expose block
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
faults: {PerconaXtraDBCluster: forbidden}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec: {type: LoadBalancer}
lookups: [get PerconaXtraDBCluster ledger, get Namespace store]
expect: {}
---
name: a Helm release is never written
settings: {rules: [{labels: [team], from: [Namespace], to: [Secret]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: sh.helm.release.v1.web.v1, namespace: store, labels: {owner: helm}}
lookups: []
expect: {}
---
name: nor one that is kept in a ConfigMap
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: sh.helm.release.v1.web.v1, namespace: store, labels: {owner: helm}}
lookups: []
expect: {}
---
name: nor a ServiceAccount's token
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: token, namespace: store, annotations: {kubernetes.io/service-account.name: web}}
lookups: []
expect: {}
---
name: excludeKinds leaves a kind out of rules and profiles
settings: {excludeKinds: [Secret], operators: [percona-xtradb], rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: ledger-ssl, namespace: store}
lookups: []
expect: {}
---
name: a Job with no labels keeps job-name
settings: {rules: [{labels: [team], track: true}]}
cluster: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: digest, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: digest-1
    namespace: store
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
  spec: {template: {metadata: {}}}
lookups: [get CronJob digest]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/job: team}}
    - op: add
      path: /metadata/labels
      value: {batch.kubernetes.io/job-name: digest-1, job-name: digest-1, team: cart}
---
name: so does one that has only its template's
settings: {rules: [{labels: [team]}]}
cluster: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: digest, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: digest-1
    namespace: store
    labels: {app: digest}
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
  spec: {template: {metadata: {labels: {app: digest}}}}
lookups: [get CronJob digest]
expect:
  patch:
    - {op: add, path: /metadata/labels/batch.kubernetes.io~1job-name, value: digest-1}
    - {op: add, path: /metadata/labels/job-name, value: digest-1}
    - {op: add, path: /metadata/labels/team, value: cart}
---
name: a Job with labels of its own never had it
settings: {rules: [{labels: [team]}]}
cluster: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: digest, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: digest-1
    namespace: store
    labels: {run: '1'}
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
  spec: {template: {metadata: {}}}
lookups: [get CronJob digest]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
---
name: nor has one with a manual selector
settings: {rules: [{labels: [team]}]}
cluster: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: digest, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: digest-1
    namespace: store
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
  spec: {template: {metadata: {}}, manualSelector: true}
lookups: [get CronJob digest]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Job that has no name yet waits for a later write
settings: {rules: [{labels: [team]}]}
cluster: [{apiVersion: batch/v1, kind: CronJob, metadata: {name: digest, namespace: store, labels: {team: cart}}}]
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    namespace: store
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
    generateName: digest-
  spec: {template: {metadata: {}}}
lookups: [get CronJob digest]
expect: {}
