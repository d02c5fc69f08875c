command: [percona-xtradb-cluster-operator, --leader-elect=false, --metrics-bind-address=0, --health-probe-bind-address=0]
env: {WATCH_NAMESPACE: "", DISABLE_TELEMETRY: "true", MAX_CONCURRENT_RECONCILES: "8"}
groups: [pxc.percona.com]
statuses:
  # There is no database. With this, the operator takes its version as already asked for.
  PerconaXtraDBCluster/: {pxc: {image: example.com/pxc:8.0}}
  Pod/restore-src-undo-legacy-verify: {phase: Succeeded}
owners:
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: orders}
    spec:
      <<: &cluster
        initContainer: {image: example.com/init:1}
        unsafeFlags: {pxcSize: true, proxySize: true, backupIfUnhealthy: true}
        upgradeOptions: {apply: disabled}
        updateStrategy: RollingUpdate
        pxc:
          size: 1
          image: example.com/pxc:8.0
          autoRecovery: false
          configuration: "[mysqld]"
          podDisruptionBudget: {maxUnavailable: 1}
          volumeSpec: &volume {persistentVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
      crVersion: 1.20.0
      haproxy:
        enabled: true
        size: 1
        image: example.com/haproxy:1
        podDisruptionBudget: {maxUnavailable: 1}
        exposePrimary: {enabled: true, type: LoadBalancer, labels: {exposure: public}}
        exposeReplicas: {enabled: true, type: LoadBalancer}
      backup:
        image: example.com/backup:1
        pitr: {enabled: true, storageName: binlogs, timeBetweenUploads: 60}
        storages:
          binlogs: {type: s3, s3: {bucket: binlogs, credentialsSecret: s3, endpointUrl: "http://localhost:1"}}
          disk: {type: filesystem, volume: *volume}
  # From before the standard labels, and in the middle of a restore.
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: legacy}
    spec:
      <<: *cluster
      crVersion: 1.15.0
      haproxy: {enabled: true, size: 1, image: example.com/haproxy:1}
      backup: {image: example.com/backup:1, storages: {disk: {type: filesystem, volume: *volume}}}
  # It tells the operator to ignore our keys, so its labelled LoadBalancer can have them.
  - apiVersion: pxc.percona.com/v1
    kind: PerconaXtraDBCluster
    metadata: {name: tolerant}
    spec:
      <<: *cluster
      crVersion: 1.20.0
      ignoreLabels: [team, cost-center]
      ignoreAnnotations: [label-consistency/service]
      haproxy:
        enabled: true
        size: 1
        image: example.com/haproxy:1
        exposePrimary: {enabled: true, type: LoadBalancer, annotations: {example.com/internal: "true"}}
resources:
  - apiVersion: v1
    kind: Secret
    metadata: {name: s3}
    stringData: {AWS_ACCESS_KEY_ID: none, AWS_SECRET_ACCESS_KEY: none}
  - apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: archive}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
followers:
  afterPods: 7
  resources:
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterBackup
      metadata: {name: nightly}
      spec: {pxcCluster: orders, storageName: disk}
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterRestore
      metadata: {name: undo}
      spec: {pxcCluster: legacy, backupSource: {destination: pvc/archive, storageName: disk}}
counts:
  PerconaXtraDBCluster: 3
  PerconaXtraDBClusterBackup: 1
  PerconaXtraDBClusterRestore: 1
  StatefulSet: 6
  Deployment: 1
  ReplicaSet: 1
  Job: 2
  Pod: 9
  Service: 14
  PodDisruptionBudget: 6
  PersistentVolumeClaim: 5
  ConfigMap: 3
  Secret: 13
bystanders: [Secret/s3, PersistentVolumeClaim/archive]
leftAlone: [Deployment/orders-pitr, Service/orders-haproxy]
randomNames: [PersistentVolumeClaim/xb-nightly-]
randomFields:
  - percona.com/ssl-hash
  - percona.com/ssl-internal-hash
  - percona.com/last-config-hash
  - last-applied-secret
  - CLUSTER_HASH
promises:
  StatefulSet/orders-pxc: &orders
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/part-of: percona-xtradb-cluster
  Service/orders-pitr: *orders
  Secret/internal-orders: *orders
  PersistentVolumeClaim/xb-nightly-: *orders
  PerconaXtraDBClusterBackup/nightly: *orders
  Job/xb-nightly:
    <<: *orders
    percona.com/cluster: orders
    percona.com/backup-name: nightly
    percona.com/backup-job-name: xb-nightly
    percona.com/backup-type: xtrabackup
  StatefulSet/legacy-pxc: &legacy {<<: *orders, app.kubernetes.io/instance: legacy}
  ConfigMap/legacy-pxc: *legacy
  Secret/legacy-ssl: *legacy
  PersistentVolumeClaim/datadir-legacy-pxc-0: *legacy
  PerconaXtraDBClusterRestore/undo: *legacy
  PodDisruptionBudget/legacy-pxc: {<<: *legacy, app.kubernetes.io/component: pxc}
  Job/restore-job-undo-legacy:
    <<: *legacy
    percona.com/restore-job-name: restore-job-undo-legacy
    job-name: restore-job-undo-legacy
  Pod/restore-src-undo-legacy:
    <<: *legacy
    percona.com/restore-svc-name: restore-src-undo-legacy
    name: restore-src-undo-legacy
