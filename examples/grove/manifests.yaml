apiVersion: grove.io/v1alpha1
kind: PodCliqueSet
metadata: {name: llm, namespace: shop, labels: {team: payments}}
---
# Its selector is on a label that no Pod has, as early versions of Grove published it.
apiVersion: grove.io/v1alpha1
kind: PodCliqueScalingGroup
metadata:
  name: llm-0-decode
  namespace: shop
  ownerReferences:
    - {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: llm, controller: true}
status: {selector: "app.kubernetes.io/name=llm-0-decode"}
---
apiVersion: grove.io/v1alpha1
kind: PodClique
metadata:
  name: llm-0-decode-0-worker
  namespace: shop
  labels: {app.kubernetes.io/component: pgs-podclique}
  ownerReferences:
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
      name: llm-0-decode
      controller: true
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: llm-0-decode
  namespace: shop
  ownerReferences:
    - {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: llm, controller: true}
spec:
  scaleTargetRef: {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: llm-0-decode}
  maxReplicas: 10
