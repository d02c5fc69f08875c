apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: shop, labels: {team: payments, role: billing}}
spec: {instances: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: orders-1
  namespace: shop
  labels: {cnpg.io/cluster: orders, role: primary}
  ownerReferences:
    - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, controller: true}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders-2, namespace: shop, labels: {cnpg.io/cluster: orders}}
---
apiVersion: postgresql.cnpg.io/v1
kind: Backup
metadata: {name: orders-nightly, namespace: shop}
spec: {cluster: {name: orders}}
