apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {name: checkout, namespace: shop}
spec:
  selector: {matchLabels: {app: checkout}}
  workloadRef: {apiVersion: apps/v1, kind: Deployment, name: checkout}
status: {selector: "app=checkout"}
---
# It lends its pod template to the Rollout, so its Pods are no overlap.
apiVersion: apps/v1
kind: Deployment
metadata: {name: checkout, namespace: shop, labels: {team: payments}}
spec:
  selector: {matchLabels: {app: checkout}}
  template:
    metadata: {labels: {app: checkout}}
    spec: {containers: [{name: app, image: "example.com/checkout:1"}]}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: checkout-x7d4
  namespace: shop
  labels: {app: checkout, rollouts-pod-template-hash: x7d4}
  ownerReferences:
    - {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: checkout, controller: true}
spec:
  selector: {matchLabels: {app: checkout, rollouts-pod-template-hash: x7d4}}
  template: {metadata: {labels: {app: checkout, rollouts-pod-template-hash: x7d4}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: checkout-x7d4-k2m9q
  namespace: shop
  labels: {app: checkout, rollouts-pod-template-hash: x7d4}
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: checkout-x7d4, controller: true}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: checkout, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: checkout}
  maxReplicas: 10
---
# These Pods would be measured with the Rollout's.
apiVersion: batch/v1
kind: Job
metadata: {name: migrate, namespace: shop}
spec: {selector: {matchLabels: {app: checkout}}, template: {metadata: {labels: {app: checkout}}}}
