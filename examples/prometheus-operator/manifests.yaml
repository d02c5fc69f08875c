apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main, namespace: shop, labels: {team: sre}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: prometheus-main
  namespace: shop
  labels: {team: sre}
  ownerReferences: [{apiVersion: monitoring.coreos.com/v1, kind: Prometheus, name: main, controller: true}]
spec: {volumeClaimTemplates: [{metadata: {name: prometheus-main-db}}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: prometheus-main-db-prometheus-main-0, namespace: shop}
