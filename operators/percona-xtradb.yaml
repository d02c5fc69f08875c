name: percona-xtradb
kinds:
  - kind: PerconaXtraDBCluster
    group: pxc.percona.com
    plural: perconaxtradbclusters
    shortNames: [pxc, pxcs]
    versions: [v1]
    scaleSelector: .status.pxc.labelSelectorPath
  - kind: PerconaXtraDBClusterBackup
    group: pxc.percona.com
    plural: perconaxtradbclusterbackups
    shortNames: [pxc-backup, pxc-backups]
    versions: [v1]
  - kind: PerconaXtraDBClusterRestore
    group: pxc.percona.com
    plural: perconaxtradbclusterrestores
    shortNames: [pxc-restore, pxc-restores]
    versions: [v1]
  - {kind: Certificate, group: cert-manager.io, plural: certificates, versions: [v1]}
  - {kind: Issuer, group: cert-manager.io, plural: issuers, versions: [v1]}
links:
  - owner: PerconaXtraDBCluster
    children: [PerconaXtraDBClusterBackup, PerconaXtraDBClusterRestore]
    byPath: .spec.pxcCluster
  - owner: PerconaXtraDBCluster
    children: [PersistentVolumeClaim, Secret, Issuer.cert-manager.io, Certificate.cert-manager.io]
    byLabel: app.kubernetes.io/instance
    selectors: [app.kubernetes.io/managed-by=percona-xtradb-cluster-operator]
  # Below crVersion 1.16 these have no labels. A name alone never claims another tool's object.
  - owner: PerconaXtraDBCluster
    children: [PersistentVolumeClaim]
    byName: ["datadir-{owner}-pxc-*", "proxydata-{owner}-proxysql-*"]
    selectors: &no-other-manager
      - "!app.kubernetes.io/managed-by"
      - app.kubernetes.io/managed-by=percona-xtradb-cluster-operator
  - owner: PerconaXtraDBClusterBackup
    children: [PersistentVolumeClaim]
    byName: ["xb-{owner}-*-*"]
    selectors: *no-other-manager
  - owner: PerconaXtraDBCluster
    children: [Secret]
    byName:
      - "{owner}-ssl"
      - "{owner}-ssl-internal"
      - "{owner}-ca-cert"
      - "{owner}-secrets"
      - "{owner}-mysql-init"
      - "{owner}-custom-user-secret"
      - "internal-{owner}"
    selectors: *no-other-manager
  - owner: PerconaXtraDBCluster
    children: [Certificate.cert-manager.io]
    byName: ["{owner}-ssl", "{owner}-ssl-internal", "{owner}-ca-cert"]
    selectors: *no-other-manager
  - owner: PerconaXtraDBCluster
    children: [Issuer.cert-manager.io]
    byName: ["{owner}-pxc-issuer", "{owner}-pxc-ca-issuer"]
    selectors: *no-other-manager
identity:
  - to:
      - StatefulSet
      - Deployment
      - ReplicaSet
      - Pod
      - PersistentVolumeClaim
      - Service
      - Job
      - PodDisruptionBudget
      - Secret
      - ConfigMap
      - Certificate.cert-manager.io
      - Issuer.cert-manager.io
      - PerconaXtraDBClusterBackup
      - PerconaXtraDBClusterRestore
    from: [PerconaXtraDBCluster]
    set:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/instance: "{.owner.metadata.name}"
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/part-of: percona-xtradb-cluster
  - to: [PodDisruptionBudget]
    controlledBy: [StatefulSet]
    set:
      app.kubernetes.io/component: "{.owner.spec.selector.matchLabels['app.kubernetes.io/component']}"
  - to: [Job]
    controlledBy: [PerconaXtraDBClusterBackup]
    set:
      percona.com/cluster: "{.owner.spec.pxcCluster}"
      percona.com/backup-name: "{.owner.metadata.name}"
      percona.com/backup-job-name: "{.child.metadata.name}"
      percona.com/backup-type: xtrabackup
  - to: [Job]
    controlledBy: [PerconaXtraDBClusterRestore]
    set:
      percona.com/restore-job-name: "{.child.metadata.name}"
  - to: [Pod]
    controlledBy: [PerconaXtraDBClusterRestore]
    set:
      percona.com/restore-svc-name: "{.child.metadata.name}"
# While a child has a label that is not its own, the operator sends a freshly built copy every 5 s.
# That stores nothing, unless someone else has added something that the copy lacks.
leaveAlone:
  - owner: PerconaXtraDBCluster
    kinds: [Deployment]
    because: Percona would replace it every 5 seconds, and raise its generation each time
  - owner: PerconaXtraDBCluster
    kinds: [StatefulSet]
    when: [{paths: [".metadata.finalizers[*]"], exists: true}]
    because: Percona would replace it every 5 seconds, and drop its finalizers
  # It keeps a Service's foreign labels, unless the Service's expose block has metadata of its own.
  - owner: PerconaXtraDBCluster
    kinds: [Service]
    names: ["{owner}-pxc", "{owner}-pxc-*"]
    whenOwner: [{paths: [.spec.pxc.expose.labels.*, .spec.pxc.expose.annotations.*], exists: true}]
    <<: &service
      when:
        - {paths: [.spec.type], anyIn: [LoadBalancer]}
        - {paths: [".metadata.finalizers[*]"], exists: true}
      ignoredLabels: .spec.ignoreLabels[*]
      ignoredAnnotations: .spec.ignoreAnnotations[*]
      because: >-
        Percona would replace it every 5 seconds, and drop its finalizers; to have it labelled, list the keys in the
        cluster's `spec.ignoreLabels` and, with `track`, `label-consistency/service` in `spec.ignoreAnnotations`
  - owner: PerconaXtraDBCluster
    kinds: [Service]
    names: ["{owner}-haproxy"]
    whenOwner:
      - paths: [.spec.haproxy.exposePrimary.labels.*, .spec.haproxy.exposePrimary.annotations.*]
        exists: true
    <<: *service
  - owner: PerconaXtraDBCluster
    kinds: [Service]
    names: ["{owner}-haproxy-replicas"]
    whenOwner:
      - paths: [.spec.haproxy.exposeReplicas.labels.*, .spec.haproxy.exposeReplicas.annotations.*]
        exists: true
    <<: *service
  - owner: PerconaXtraDBCluster
    kinds: [Service]
    names: ["{owner}-proxysql"]
    whenOwner: [{paths: [.spec.proxysql.expose.labels.*, .spec.proxysql.expose.annotations.*], exists: true}]
    <<: *service
  - owner: PerconaXtraDBCluster
    kinds: [Service]
    names: ["{owner}-pitr"]
    <<: *service
# The operator prunes scheduled backups by the legacy keys too.
reservedLabels: [percona.com/*, cluster, ancestor, type, backup-name]
