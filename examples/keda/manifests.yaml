apiVersion: apps/v1
kind: Deployment
metadata: {name: worker, namespace: shop, labels: {team: payments}}
spec:
  selector: {matchLabels: {app: worker}}
  template:
    metadata: {labels: {app: worker}}
    spec: {containers: [{name: app, image: "example.com/worker:1"}]}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
  namespace: shop
  labels: {queue: invoices, experiment: b}
  annotations: {scaledobject.keda.sh/hpa-excluded-labels: experiment}
spec: {scaleTargetRef: {name: worker}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: keda-hpa-worker
  namespace: shop
  ownerReferences:
    - {apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: worker, controller: true}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}, maxReplicas: 10}
