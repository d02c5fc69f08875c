name: "StatefulSet, and never its claim templates"
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    name: ledger-pxc
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
  spec:
    selector:
      matchLabels:
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/part-of: percona-xtradb-cluster
        app.kubernetes.io/component: pxc
    template:
      metadata:
        labels:
          app.kubernetes.io/name: percona-xtradb-cluster
          app.kubernetes.io/instance: ledger
          app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
          app.kubernetes.io/part-of: percona-xtradb-cluster
          app.kubernetes.io/component: pxc
    volumeClaimTemplates: [{metadata: {name: datadir}}]
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Pod
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: ledger-pxc
      namespace: store
      ownerReferences:
        - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}
    spec:
      selector:
        matchLabels:
          app.kubernetes.io/name: percona-xtradb-cluster
          app.kubernetes.io/instance: ledger
          app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
          app.kubernetes.io/part-of: percona-xtradb-cluster
          app.kubernetes.io/component: pxc
      template:
        metadata:
          labels:
            app.kubernetes.io/name: percona-xtradb-cluster
            app.kubernetes.io/instance: ledger
            app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
            app.kubernetes.io/part-of: percona-xtradb-cluster
            app.kubernetes.io/component: pxc
      volumeClaimTemplates: [{metadata: {name: datadir}}]
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: ledger-pxc-0
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/instance: ledger
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/component: pxc
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ledger-pxc, controller: true}]
lookups: [get StatefulSet ledger-pxc, get PerconaXtraDBCluster ledger]
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: "PersistentVolumeClaim, by label"
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: ledger-pxc
      namespace: store
      ownerReferences:
        - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}
    spec:
      selector:
        matchLabels:
          app.kubernetes.io/name: percona-xtradb-cluster
          app.kubernetes.io/instance: ledger
          app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
          app.kubernetes.io/part-of: percona-xtradb-cluster
          app.kubernetes.io/component: pxc
      template:
        metadata:
          labels:
            app.kubernetes.io/name: percona-xtradb-cluster
            app.kubernetes.io/instance: ledger
            app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
            app.kubernetes.io/part-of: percona-xtradb-cluster
            app.kubernetes.io/component: pxc
      volumeClaimTemplates: [{metadata: {name: datadir}}]
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: datadir-ledger-pxc-0
    namespace: store
    labels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/instance: ledger
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/component: pxc
lookups: [get PerconaXtraDBCluster ledger, get StatefulSet ledger-pxc, get StatefulSet pxc]
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: "PersistentVolumeClaim that outlived its StatefulSet, by name"
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: proxydata-ledger-proxysql-2, namespace: store}
lookups: [get PerconaXtraDBCluster ledger, get StatefulSet ledger-proxysql, get StatefulSet proxysql]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: PersistentVolumeClaim of a backup
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterBackup
    metadata: {name: daily, namespace: store}
    spec: {pxcCluster: ledger}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: xb-daily-20260301000000-1a2b3c4d, namespace: store}
lookups: [get PerconaXtraDBClusterBackup daily, get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Service
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: v1
  kind: Service
  metadata:
    name: ledger-haproxy
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: ConfigMap
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: auto-ledger-pxc
    namespace: store
    ownerReferences: [{apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}]
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: "PodDisruptionBudget, with its StatefulSet's component"
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata:
      name: ledger-pxc
      namespace: store
      ownerReferences:
        - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: ledger, controller: true}
    spec:
      selector:
        matchLabels:
          app.kubernetes.io/name: percona-xtradb-cluster
          app.kubernetes.io/instance: ledger
          app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
          app.kubernetes.io/part-of: percona-xtradb-cluster
          app.kubernetes.io/component: pxc
      template:
        metadata:
          labels:
            app.kubernetes.io/name: percona-xtradb-cluster
            app.kubernetes.io/instance: ledger
            app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
            app.kubernetes.io/part-of: percona-xtradb-cluster
            app.kubernetes.io/component: pxc
      volumeClaimTemplates: [{metadata: {name: datadir}}]
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    name: ledger-pxc
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: ledger-pxc, controller: true}]
lookups: [get StatefulSet ledger-pxc, get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: pxc
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Backup
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: pxc.percona.com/v1
  kind: PerconaXtraDBClusterBackup
  metadata: {name: daily, namespace: store}
  spec: {pxcCluster: ledger}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Restore
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: pxc.percona.com/v1
  kind: PerconaXtraDBClusterRestore
  metadata: {name: undo, namespace: store}
  spec: {pxcCluster: ledger}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: "backup Job, which keeps its legacy keys"
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterBackup
    metadata: {name: daily, namespace: store}
    spec: {pxcCluster: ledger}
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: xb-daily
    namespace: store
    labels: {cluster: ledger, type: xtrabackup}
    ownerReferences:
      - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBClusterBackup, name: daily, controller: true}
lookups: [get PerconaXtraDBClusterBackup daily, get PerconaXtraDBCluster ledger]
expect:
  patch:
    - {op: add, path: /metadata/labels/app.kubernetes.io~1instance, value: ledger}
    - {op: add, path: /metadata/labels/app.kubernetes.io~1managed-by, value: percona-xtradb-cluster-operator}
    - {op: add, path: /metadata/labels/app.kubernetes.io~1name, value: percona-xtradb-cluster}
    - {op: add, path: /metadata/labels/app.kubernetes.io~1part-of, value: percona-xtradb-cluster}
    - {op: add, path: /metadata/labels/percona.com~1backup-job-name, value: xb-daily}
    - {op: add, path: /metadata/labels/percona.com~1backup-name, value: daily}
    - {op: add, path: /metadata/labels/percona.com~1backup-type, value: xtrabackup}
    - {op: add, path: /metadata/labels/percona.com~1cluster, value: ledger}
    - {op: add, path: /metadata/labels/team, value: cart}
---
name: restore Job
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterRestore
    metadata: {name: undo, namespace: store}
    spec: {pxcCluster: ledger}
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: restore-job-undo-ledger
    namespace: store
    ownerReferences:
      - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBClusterRestore, name: undo, controller: true}
lookups: [get PerconaXtraDBClusterRestore undo, get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        batch.kubernetes.io/job-name: restore-job-undo-ledger
        job-name: restore-job-undo-ledger
        percona.com/restore-job-name: restore-job-undo-ledger
        team: cart
---
name: restore Pod
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterRestore
    metadata: {name: undo, namespace: store}
    spec: {pxcCluster: ledger}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: restore-src-undo-ledger
    namespace: store
    ownerReferences:
      - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBClusterRestore, name: undo, controller: true}
lookups: [get PerconaXtraDBClusterRestore undo, get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        percona.com/restore-svc-name: restore-src-undo-ledger
        team: cart
---
name: Secret
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: internal-ledger, namespace: store}
  data: {root: c2VjcmV0}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Certificate
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata: {name: ledger-ssl-internal, namespace: store}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: Issuer
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: cert-manager.io/v1
  kind: Issuer
  metadata: {name: ledger-pxc-ca-issuer, namespace: store}
lookups: [get PerconaXtraDBCluster ledger]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/instance: ledger
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/part-of: percona-xtradb-cluster
        team: cart
---
name: another tool's Secret of the same name is left alone
settings: {rules: [{labels: ["*"]}], operators: [percona-xtradb]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: ledger, namespace: store, labels: {team: cart}}
    spec: {crVersion: "1.14.0"}
object:
  apiVersion: v1
  kind: Secret
  metadata: {name: ledger-secrets, namespace: store, labels: {app.kubernetes.io/managed-by: Helm}}
lookups: []
expect: {}
---
name: another StatefulSet's PodDisruptionBudget gets no identity
settings: {operators: [percona-xtradb]}
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: cache, namespace: store}
    spec:
      selector: {matchLabels: {app.kubernetes.io/component: redis}}
      template: {metadata: {labels: {app.kubernetes.io/component: redis}}}
object:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata:
    name: cache
    namespace: store
    ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: cache, controller: true}]
lookups: [get StatefulSet cache]
expect: {}
---
name: a claim that is relinked gets on the first replace what it gets on the second
settings: {operators: [percona-xtradb], rules: [{labels: [app.kubernetes.io/*], track: true}]}
cluster:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBClusterBackup
    metadata: {name: b, namespace: store, labels: {app.kubernetes.io/managed-by: helm}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: xb-b-1-z, namespace: store}
oldObject:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    name: xb-b-1-z
    namespace: store
    labels: {app.kubernetes.io/managed-by: percona-xtradb-cluster-operator}
    annotations: {label-consistency/persistentvolumeclaim: app.kubernetes.io/managed-by}
lookups: [get PerconaXtraDBClusterBackup b, get fresh PerconaXtraDBClusterBackup b]
expect:
  patch: [{op: add, path: /metadata/labels, value: {app.kubernetes.io/managed-by: helm}}]
