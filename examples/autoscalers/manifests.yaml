apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {team: payments, app: web}}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
  namespace: shop
  labels: {tier: gold}
  annotations: {label-consistency/horizontalpodautoscaler: tier}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}
