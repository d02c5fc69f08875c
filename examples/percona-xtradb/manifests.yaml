apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBCluster
metadata: {name: orders, namespace: shop, labels: {team: payments}}
spec: {crVersion: "1.15.0"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: orders-pxc
  namespace: shop
  ownerReferences:
    - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster, name: orders, controller: true}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: percona-xtradb-cluster
      app.kubernetes.io/instance: orders
      app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
      app.kubernetes.io/part-of: percona-xtradb-cluster
      app.kubernetes.io/component: pxc
  template:
    metadata:
      labels:
        app.kubernetes.io/name: percona-xtradb-cluster
        app.kubernetes.io/instance: orders
        app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
        app.kubernetes.io/part-of: percona-xtradb-cluster
        app.kubernetes.io/component: pxc
  volumeClaimTemplates: [{metadata: {name: datadir}}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: datadir-orders-pxc-0
  namespace: shop
  labels:
    app.kubernetes.io/name: percona-xtradb-cluster
    app.kubernetes.io/instance: orders
    app.kubernetes.io/managed-by: percona-xtradb-cluster-operator
    app.kubernetes.io/part-of: percona-xtradb-cluster
    app.kubernetes.io/component: pxc
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: orders-pxc
  namespace: shop
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: orders-pxc, controller: true}]
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: orders-pxc-issuer, namespace: shop}
---
apiVersion: pxc.percona.com/v1
kind: PerconaXtraDBClusterBackup
metadata: {name: nightly, namespace: shop}
spec: {pxcCluster: orders}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: xb-nightly
  namespace: shop
  labels: {type: xtrabackup}
  ownerReferences:
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterBackup
      name: nightly
      controller: true
