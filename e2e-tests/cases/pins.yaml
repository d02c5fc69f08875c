name: a key of the controller's template is pinned
settings: {rules: [{labels: [team]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db, team: mine}}}}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: db-0
    namespace: store
    labels: {app: db, team: mine}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
lookups: [get StatefulSet db]
expect:
  warnings:
    - >-
      [pinned-label] Pod `db-0` has the label `team=mine`, but it is `cart` on StatefulSet `db`; it is left alone
      because the selector or pod template of StatefulSet `db` holds it; change it there, or exclude the key
---
name: a key that the selector only mentions is not added
settings: {rules: [{labels: [team], action: reject, to: [Pod]}]}
cluster:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent, namespace: store, labels: {team: cart}}
    spec:
      selector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
      template: {metadata: {labels: {app: agent}}}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: agent-x
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, controller: true}]
lookups: [get DaemonSet agent]
expect:
  warnings:
    - >-
      [pinned-label] Pod `agent-x` lacks the label `team`, which is `cart` on DaemonSet `agent`; it is left alone
      because the selector or pod template of DaemonSet `agent` holds it; change it there, or exclude the key
---
name: a claim keeps the keys of its StatefulSet's selector
settings: {rules: [{labels: [app, team]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart, app: other, role: primary}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: data}}]
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: store, labels: {app: db}}
lookups: [get StatefulSet db]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [pinned-label] PersistentVolumeClaim `data-db-0` has the label `app=db`, but it is `other` on StatefulSet `db`;
      it is left alone because the selector or pod template of StatefulSet `db` holds it; change it there, or exclude
      the key
---
name: a wildcard only adds to a Pod
settings: {rules: [{labels: ["*"]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart, app: other, role: primary}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: data}}]
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    namespace: store
    labels: {role: replica}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
lookups: [get StatefulSet db]
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: a named key is corrected on a Pod
settings: {rules: [{labels: [role]}]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {team: cart, app: other, role: primary}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: data}}]
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: db-1
    namespace: store
    labels: {role: replica}
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
lookups: [get StatefulSet db, get fresh StatefulSet db]
expect:
  patch: [{op: replace, path: /metadata/labels/role, value: primary}]
  warnings:
    - >-
      [conflicting-label] Pod `db-1` has the label `role=replica`, but it is `primary` on StatefulSet `db`; it was
      overwritten; write `role=primary` or leave the label out
---
name: nothing is written to a Pod whose controller is unread
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
lookups: [get Namespace store, get ReplicaSet api-5d9]
expect:
  warnings:
    - >-
      [owner-missing] the owner ReplicaSet `api-5d9` is gone or has another uid, so its labels are unknown; correct
      or remove the ownerReference
---
name: a claim whose StatefulSet is unread only gains labels
settings: {rules: [{labels: [team, env], from: [Namespace]}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: store, labels: {team: mine}}
lookups: [get Namespace store, get StatefulSet db]
expect: {patch: [{op: add, path: /metadata/labels/env, value: prod}]}
---
name: a pinned key that is stripped is not put back
settings: {rules: [{labels: [app]}]}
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
oldObject:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {app: api, pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: api-5d9-x
    namespace: store
    labels: {pod-template-hash: "5d9"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-5d9, controller: true}]
lookups: [get ReplicaSet api-5d9, get Deployment api]
expect:
  warnings:
    - >-
      [lookup-failed] cannot read Deployment `api`: no connection to the API server; check the PolicyServer's network
      and kubeconfig
    - >-
      [pinned-label] Pod `api-5d9-x` lacks the label `app`, which is `api` on ReplicaSet `api-5d9`; it is left alone
      because the selector or pod template of ReplicaSet `api-5d9` holds it; change it there, or exclude the key
---
name: an orphaned ReplicaSet keeps the keys of its own selector
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: db-1, namespace: store, labels: {app: db, team: storage}}
  spec:
    selector: {matchLabels: {app: db, team: storage}}
    template: {metadata: {labels: {app: db, team: storage}}}
oldObject:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: db-1, namespace: store, labels: {app: db, team: storage}}
  spec:
    selector: {matchLabels: {app: db, team: storage}}
    template: {metadata: {labels: {app: db, team: storage}}}
lookups: [get Namespace store]
expect:
  warnings:
    - >-
      [pinned-label] ReplicaSet `db-1` has the label `team=storage`, but it is `platform` on Namespace `store`; it
      is left alone because it has no controller, and the next one adopts it by that label; apply its workload
      again
---
name: an orphaned Pod with pod-template-hash keeps every label
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, pod-template-hash: '1'}}
oldObject:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, pod-template-hash: '1'}}
lookups: [get Namespace store]
expect:
  warnings:
    - >-
      [pinned-label] Pod `db-0` has the label `team=storage`, but it is `platform` on Namespace `store`; it is
      left alone because it has no controller, and the next one adopts it by that label; apply its workload again
---
name: an orphaned Pod with controller-revision-hash keeps every label
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, controller-revision-hash: '1'}}
oldObject:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, controller-revision-hash: '1'}}
lookups: [get Namespace store]
expect:
  warnings:
    - >-
      [pinned-label] Pod `db-0` has the label `team=storage`, but it is `platform` on Namespace `store`; it is
      left alone because it has no controller, and the next one adopts it by that label; apply its workload again
---
name: an orphaned Pod with controller-uid keeps every label
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, controller-uid: '1'}}
oldObject:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, team: storage, controller-uid: '1'}}
lookups: [get Namespace store]
expect:
  warnings:
    - >-
      [pinned-label] Pod `db-0` has the label `team=storage`, but it is `platform` on Namespace `store`; it is
      left alone because it has no controller, and the next one adopts it by that label; apply its workload again
---
name: an orphaned Pod still gains a label
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, pod-template-hash: '1'}}
oldObject:
  apiVersion: v1
  kind: Pod
  metadata: {name: db-0, namespace: store, labels: {app: db, pod-template-hash: '1'}}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: platform}]
---
name: a bare Pod is no orphan
settings: {rules: [{labels: [team], from: [Namespace]}]}
cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: store, labels: {team: platform}}}]
object:
  apiVersion: v1
  kind: Pod
  metadata: {name: debug, namespace: store, labels: {app: db, team: storage}}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: platform}]
  warnings:
    - >-
      [conflicting-label] Pod `debug` has the label `team=storage`, but it is `platform` on Namespace `store`; it
      was overwritten; write `team=platform` or leave the label out
---
name: a linked claim keeps its labels while its StatefulSet is absent
settings: {operators: [percona-xtradb], rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: datadir-ledger-pxc-0
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/instance: ledger
      team: storage
oldObject:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: datadir-ledger-pxc-0
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/instance: ledger
      team: storage
lookups: [get PerconaXtraDBCluster ledger, get StatefulSet ledger-pxc, get StatefulSet pxc]
expect: {}
---
name: a backup's claim whose name ends in digits waits for no StatefulSet
settings: {operators: [percona-xtradb], rules: [{labels: [team]}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: xb-12-12345678
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/instance: ledger
      team: storage
oldObject:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: xb-12-12345678
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/instance: ledger
      team: storage
lookups:
  - get PerconaXtraDBCluster ledger
  - get StatefulSet 12
  - get fresh PerconaXtraDBCluster ledger
  - get fresh StatefulSet 12
expect:
  patch: [{op: replace, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [conflicting-label] PersistentVolumeClaim `xb-12-12345678` has the label `team=storage`, but it is `cart` on
      PerconaXtraDBCluster `ledger`; it was overwritten; write `team=cart` or leave the label out
