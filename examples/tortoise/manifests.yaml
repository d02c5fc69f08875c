apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "example.com/web:1"}]}
---
apiVersion: autoscaling.mercari.com/v1beta3
kind: Tortoise
metadata: {name: web, namespace: shop, labels: {team: payments}}
spec:
  updateMode: Auto
  targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
# Made by the operator, with no label and no ownerReference.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: tortoise-hpa-web, namespace: shop}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 10}
---
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata: {name: tortoise-monitor-web, namespace: shop}
spec:
  targetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  updatePolicy: {updateMode: "Off"}
