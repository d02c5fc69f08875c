name: a volume takes its claim's labels
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: uploads, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec: {claimRef: {namespace: store, name: uploads}}
lookups: [get PersistentVolumeClaim uploads]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a volume's Namespace is its claim's
settings:
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads, namespace: store}}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec: {claimRef: {namespace: store, name: uploads}}
lookups: [get PersistentVolumeClaim uploads, get Namespace store]
expect:
  patch:
    - {op: add, path: /metadata/annotations, value: {label-consistency/persistentvolume: team}}
    - {op: add, path: /metadata/labels, value: {team: platform}}
---
name: a volume keeps its labels once its claim is gone
settings:
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
cluster:
  - {apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1, labels: {team: cart}}
  spec: {claimRef: {namespace: store, name: uploads}}
lookups: [get PersistentVolumeClaim uploads, get Namespace store]
expect: {}
---
name: a volume ignores a new claim of the same name
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: uploads, namespace: store, labels: {team: cart}, uid: new}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec: {claimRef: {namespace: store, name: uploads, uid: old}}
lookups: [get PersistentVolumeClaim uploads, get fresh PersistentVolumeClaim uploads]
expect: {}
---
name: an unbound volume has no parent and no Namespace
settings:
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
object: {apiVersion: v1, kind: PersistentVolume, metadata: {name: pv-1}, spec: {capacity: {storage: 1Gi}}}
lookups: []
expect: {}
---
name: a claim's namespace is checked before a lookup
settings:
  rules: [{labels: [team], track: true}, {labels: [team], from: [Namespace], onConflict: keep, track: true}]
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec: {claimRef: {namespace: ../x, name: uploads}}
lookups: []
expect: {}
---
name: a volume reaches the workload that mounts its claim
settings: {links: [mount], rules: [{labels: [team]}]}
cluster:
  - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads, namespace: store}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      template:
        metadata: {labels: {app: api}}
        spec: {volumes: [{emptyDir: {}}, {persistentVolumeClaim: {claimName: uploads}}]}
object:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: pv-1}
  spec: {claimRef: {namespace: store, name: uploads}}
lookups:
  - get PersistentVolumeClaim uploads
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Service takes the labels of the workload that it selects
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: find, namespace: store, labels: {team: search}}
    spec: {template: {metadata: {labels: {app: find}}}}
object: {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {app: api}}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Service has no such parent unless the link is on
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object: {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {app: api}}}
lookups: []
expect: {}
---
name: a Service with an empty selector has no parent
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object: {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {}}}
lookups: []
expect: {}
---
name: a Service before two workloads keeps its label
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: canary, namespace: store, labels: {team: search}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: Service
  metadata: {name: front, namespace: store, labels: {team: mine}}
  spec: {selector: {app: api}}
lookups: [list Deployment]
expect: {}
---
name: a CronJob stands for its Jobs
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: api}}}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: api-1
      namespace: store
      ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: api, controller: true}]
    spec: {template: {metadata: {labels: {app: api}}}}
object: {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {app: api}}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a listed parent is read again before an overwrite
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
cached:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: old}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: Service
  metadata: {name: front, namespace: store, labels: {team: cart}}
  spec: {selector: {app: api}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob, get fresh Deployment api]
expect: {}
---
name: a listed parent that no longer fits overwrites nothing
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: other}}}}
cached:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: v1
  kind: Service
  metadata: {name: front, namespace: store, labels: {team: mine}}
  spec: {selector: {app: api}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob, get fresh Deployment api]
expect: {}
---
name: one list that fails leaves the parent unread
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
faults: {StatefulSet: notGranted}
object: {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {app: api}}}
lookups: [list Deployment, list StatefulSet]
expect:
  warnings:
    - >-
      [lookup-failed] cannot list StatefulSet objects: add {apiVersion: apps/v1, kind: StatefulSet} to the policy's
      contextAwareResources
---
name: a budget selects with expressions
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: api, namespace: store}
  spec: {selector: {matchExpressions: [{key: app, operator: Exists}]}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: an Ingress reaches the workload through its Service
settings: {links: [selector, backend], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
  - {apiVersion: v1, kind: Service, metadata: {name: front, namespace: store}, spec: {selector: {app: api}}}
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: front, namespace: store}
  spec:
    defaultBackend: {service: {name: front}}
    rules: [{http: {paths: [{backend: {service: {name: front}}}]}}]
lookups: [get Service front, list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: an Ingress with two Services has no parent
settings: {links: [backend], rules: [{labels: [team]}]}
cluster:
  - apiVersion: v1
    kind: Service
    metadata: {name: front, namespace: store, labels: {team: cart}}
    spec: {selector: {app: api}}
  - apiVersion: v1
    kind: Service
    metadata: {name: back, namespace: store, labels: {team: cart}}
    spec: {selector: {app: api}}
object:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: front, namespace: store}
  spec:
    defaultBackend: {service: {name: front}}
    rules: [{http: {paths: [{backend: {service: {name: back}}}]}}]
lookups: []
expect: {}
---
name: a claim takes the labels of the workload that mounts it
settings: {links: [mount], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      template:
        metadata: {labels: {app: api}}
        spec: {volumes: [{emptyDir: {}}, {persistentVolumeClaim: {claimName: uploads}}]}
object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: uploads, namespace: store}}
lookups: [list Deployment, list StatefulSet, list DaemonSet, list Job, list CronJob]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a claim's StatefulSet comes before a workload that mounts it
settings: {links: [mount], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: search}}
    spec:
      template:
        metadata: {labels: {app: api}}
        spec: {volumes: [{emptyDir: {}}, {persistentVolumeClaim: {claimName: data-db-0}}]}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart}}
    spec: {volumeClaimTemplates: [{metadata: {name: data}}]}
object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-db-0, namespace: store}}
lookups: [get StatefulSet db]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart}}]
---
name: a Pod below a claim never lists
settings: {links: [mount], rules: [{labels: [team]}]}
cluster:
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: uploads, namespace: store, labels: {team: disks}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      template:
        metadata: {labels: {app: api}}
        spec: {volumes: [{emptyDir: {}}, {persistentVolumeClaim: {claimName: uploads}}]}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: importer
    namespace: store
    ownerReferences: [{apiVersion: v1, kind: PersistentVolumeClaim, name: uploads, controller: false}]
lookups: [get PersistentVolumeClaim uploads]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: disks}}]
---
name: a workload below a Service never lists
settings: {links: [selector], rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: front, namespace: store, labels: {team: net}}
    spec: {selector: {app: api}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: balancer
    namespace: store
    ownerReferences: [{apiVersion: v1, kind: Service, name: front, controller: true}]
lookups: [get Service front]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: net}}]
---
name: the owners of an owner in another namespace are there too
settings:
  rules: [{labels: [team]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{children: [ConfigMap], owner: Widget, byLabel: widget, namespace: {byLabel: home}}]
cluster:
  - {apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: store, labels: {team: wrong}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {template: {metadata: {labels: {app: api}}}}
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: a
      namespace: far
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
  - {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, namespace: far, labels: {team: far}}}
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: store, labels: {widget: a, home: far}}}
lookups: [get Widget a, get Deployment api]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: far}]
---
name: a link names nobody without its namespace
settings:
  rules: [{labels: [team]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{children: [ConfigMap], owner: Widget, byLabel: widget, namespace: {byPath: .data.home}}]
cluster:
  - {apiVersion: example.com/v1, kind: Widget, metadata: {name: a, namespace: store, labels: {team: wrong}}}
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: store, labels: {widget: a}}}
lookups: []
expect: {}
---
name: an owner's namespace is checked before a lookup
settings:
  rules: [{labels: [team]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{children: [ConfigMap], owner: Widget, byLabel: widget, namespace: {byPath: .metadata.annotations.home}}]
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: notes, namespace: store, labels: {widget: a}, annotations: {home: a/b}}
lookups: []
expect: {}
---
name: a built-in owner of the same name in another namespace is no cycle
settings:
  rules: [{labels: [team]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{children: [ConfigMap], owner: ConfigMap, byLabel: copy-of, namespace: {name: far}}]
cluster:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: far, labels: {team: far}}}
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: store, labels: {copy-of: notes}}}
lookups: [get ConfigMap notes]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: far}]
---
name: an owner can be cluster-scoped
settings:
  rules: [{labels: [team]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1], scope: Cluster}]
      links: [{children: [ConfigMap], owner: Widget, byLabel: widget}]
cluster:
  - {apiVersion: example.com/v1, kind: Widget, metadata: {name: a, labels: {team: cart}}}
object: {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: store, labels: {widget: a}}}
lookups: [get Widget a]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
