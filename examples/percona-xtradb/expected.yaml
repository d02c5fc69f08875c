Issuer shop/orders-pxc-issuer:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/part-of: percona-xtradb-cluster
    team: payments
Job shop/xb-nightly:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/part-of: percona-xtradb-cluster
    percona.com/backup-job-name: xb-nightly
    percona.com/backup-name: nightly
    percona.com/backup-type: xtrabackup
    percona.com/cluster: orders
    team: payments
PerconaXtraDBClusterBackup shop/nightly:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/part-of: percona-xtradb-cluster
    team: payments
PersistentVolumeClaim shop/datadir-orders-pxc-0:
  labels:
    team: payments
PodDisruptionBudget shop/orders-pxc:
  labels:
    app.kubernetes.io/component: pxc
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/part-of: percona-xtradb-cluster
    team: payments
StatefulSet shop/orders-pxc:
  labels:
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/part-of: percona-xtradb-cluster
    team: payments
