name: "the Tortoise outranks its target, which fills in"
settings: {rules: [{labels: ["*"]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {updateMode: Auto, targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {patch: [{op: add, path: /metadata/labels, value: {env: prod, team: cart}}]}
---
name: the VPA follows in mode Off
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {updateMode: "Off", targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: tortoise-monitor-api, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, updatePolicy: {updateMode: "Off"}}
lookups: [get Tortoise api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an edit and a removal follow
settings: {rules: [{labels: ["*"], track: true}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {updateMode: Auto, targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: tortoise-hpa-api
    namespace: store
    labels: {team: former, tier: gold}
    annotations: {label-consistency/horizontalpodautoscaler: "team,tier"}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: tortoise-hpa-api
    namespace: store
    labels: {team: former, tier: gold}
    annotations: {label-consistency/horizontalpodautoscaler: "team,tier"}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api, get fresh Tortoise api, get fresh Deployment api]
expect:
  patch:
    - {op: replace, path: /metadata/annotations/label-consistency~1horizontalpodautoscaler, value: team}
    - {op: replace, path: /metadata/labels/team, value: cart}
    - {op: remove, path: /metadata/labels/tier}
---
name: mode Off exempts the HPA
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {updateMode: "Off", targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {}
---
name: so does no mode
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {}
---
name: so does a user's own HPA
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      updateMode: Auto
      targetRefs:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
        horizontalPodAutoscalerName: tortoise-hpa-api
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {}
---
name: so does a policy with nothing horizontal
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      updateMode: Auto
      targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
      autoscalingPolicy: [{containerName: app, policy: {cpu: Vertical, memory: Vertical}}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {}
---
name: a horizontal policy in the status is enough
settings: {rules: [{labels: ["*"], from: [Tortoise]}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec:
      updateMode: Auto
      targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
      autoscalingPolicy: [{containerName: app, policy: {cpu: Vertical, memory: Vertical}}]
    status: {autoscalingPolicy: [{containerName: app, policy: {cpu: Horizontal, memory: Vertical}}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: tortoise-hpa-api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: an exempt HPA keeps the labels that it has
settings: {rules: [{labels: ["*"], track: true}], operators: [tortoise]}
cluster:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {updateMode: "Off", targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: workload, env: prod}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: tortoise-hpa-api
    namespace: store
    labels: {team: cart, env: prod}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: tortoise-hpa-api
    namespace: store
    labels: {team: cart, env: prod}
    annotations: {label-consistency/horizontalpodautoscaler: team}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Tortoise api, get Deployment api]
expect: {}
