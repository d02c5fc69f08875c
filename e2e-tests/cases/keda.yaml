name: "the ScaledObject outranks the workload, which fills in"
settings: {rules: [{labels: ["*"]}], operators: [keda]}
cluster:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {scaleTargetRef: {name: api}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-api
    namespace: store
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: api, controller: true}]
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get ScaledObject api, get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {env: prod, team: cart}}]}
---
name: an excluded key passes from neither
settings: {rules: [{labels: ["*"]}], operators: [keda]}
cluster:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: api
      namespace: store
      labels: {team: cart, tier: gold}
      annotations: {scaledobject.keda.sh/hpa-excluded-labels: "tier,env"}
    spec: {scaleTargetRef: {name: api}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: keda-hpa-api
    namespace: store
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: api, controller: true}]
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get ScaledObject api, get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a ScaledJob holds keys back from its Jobs
settings: {rules: [{labels: ["*"]}], operators: [keda]}
cluster:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata:
      name: mail
      namespace: store
      labels: {team: cart, tier: gold}
      annotations: {scaledjob.keda.sh/job-excluded-labels: tier}
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: mail-x
    namespace: store
    ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledJob, name: mail, controller: true}]
lookups: [get ScaledJob mail]
expect:
  patch: [{op: add, path: /metadata/labels, value: {team: cart, job-name: mail-x, batch.kubernetes.io/job-name: mail-x}}]
---
name: a ScaledObject and the HPA that it adopts count once
settings: {operators: [keda], autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: mine, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {name: api}, advanced: {horizontalPodAutoscalerConfig: {name: mine}}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list ScaledObject
  - list HorizontalPodAutoscaler
expect: {}
---
name: "a second ScaledObject is one duplicate, not two"
settings: {operators: [keda], autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {name: api}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-hpa-api
      namespace: store
      ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: api, controller: true}]
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata: {name: again, namespace: store}
  spec: {scaleTargetRef: {name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list ScaledObject
  - list HorizontalPodAutoscaler
  - get fresh Deployment api
  - get fresh ScaledObject api
expect:
  rejection:
    code: 403
    message: >-
      [duplicate-autoscaler] ScaledObject `again` and ScaledObject `api` both target Deployment `api`, and would undo
      each other's work; delete one, and give the other both sets of metrics
