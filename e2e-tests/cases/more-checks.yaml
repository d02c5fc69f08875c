name: an HPA on the utilization of what a VPA controls
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups:
  - get Deployment api
  - list VerticalPodAutoscaler
  - get fresh Deployment api
  - get fresh VerticalPodAutoscaler sizes
expect:
  rejection:
    code: 403
    message: >-
      [hpa-vpa-conflict] HorizontalPodAutoscaler `api` and VerticalPodAutoscaler `sizes` both act on the `cpu` of
      Deployment `api`, so each new request shifts the utilization that sets the replicas; scale on `AverageValue`, or
      leave the resource out of the VPA's `controlledResources`
---
name: a VPA is refused over the same, and an HPA's default metric counts
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: sizes, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list HorizontalPodAutoscaler
  - get fresh Deployment api
  - get fresh HorizontalPodAutoscaler api
expect:
  rejection:
    code: 403
    message: >-
      [hpa-vpa-conflict] VerticalPodAutoscaler `sizes` and HorizontalPodAutoscaler `api` both act on the `cpu` of
      Deployment `api`, so each new request shifts the utilization that sets the replicas; scale on `AverageValue`, or
      leave the resource out of the VPA's `controlledResources`
---
name: a stored conflict only warns
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: sizes, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
oldObject:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: sizes, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, list HorizontalPodAutoscaler]
expect:
  warnings:
    - >-
      [hpa-vpa-conflict] VerticalPodAutoscaler `sizes` and HorizontalPodAutoscaler `api` both act on the `cpu` of
      Deployment `api`, so each new request shifts the utilization that sets the replicas; scale on `AverageValue`, or
      leave the resource out of the VPA's `controlledResources`
---
name: a VPA that has since been turned off is no conflict
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, updatePolicy: {updateMode: "Off"}}
cached:
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups:
  - get Deployment api
  - list VerticalPodAutoscaler
  - get fresh Deployment api
  - get fresh VerticalPodAutoscaler sizes
expect: {}
---
name: an average value is no conflict, and needs no list
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: AverageValue}}}]
lookups: [get Deployment api]
expect: {}
---
name: a VPA for another resource is no conflict
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec:
      targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      resourcePolicy: {containerPolicies: [{containerName: "*", controlledResources: [memory]}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api, list VerticalPodAutoscaler]
expect: {}
---
name: a VPA that is off for every container is no conflict
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec:
      targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      resourcePolicy:
        containerPolicies: [{containerName: app, mode: "Off"}, {containerName: proxy, mode: "Off"}]
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api, list VerticalPodAutoscaler]
expect: {}
---
name: one controlled container is enough
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec:
      targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      resourcePolicy: {containerPolicies: [{containerName: app, mode: "Off"}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups:
  - get Deployment api
  - list VerticalPodAutoscaler
  - get fresh Deployment api
  - get fresh VerticalPodAutoscaler sizes
expect:
  rejection:
    code: 403
    message: >-
      [hpa-vpa-conflict] HorizontalPodAutoscaler `api` and VerticalPodAutoscaler `sizes` both act on the `cpu` of
      Deployment `api`, so each new request shifts the utilization that sets the replicas; scale on `AverageValue`, or
      leave the resource out of the VPA's `controlledResources`
---
name: a container's metric concerns only that container
settings:
  autoscalerChecks:
    action: reject
    also: [hpa-vpa-conflict]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: sizes, namespace: store}
    spec:
      targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
      resourcePolicy: {containerPolicies: [{containerName: app, mode: "Off"}]}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{containerResource: {container: app, name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api, list VerticalPodAutoscaler]
expect: {}
---
name: utilization without a request only warns
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [metric-unavailable] HorizontalPodAutoscaler `api` targets Deployment `api`, whose container `proxy` has no
      request for `cpu`, so there is no utilization to scale on; give it one, or scale on `AverageValue`
---
name: a limit will do, and a sidecar counts
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec:
      template:
        spec:
          containers: [{name: app, resources: {limits: {memory: 1Gi}}}]
          initContainers: [{name: setup}, {name: proxy, restartPolicy: Always}]
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: memory, target: {type: Utilization}}}]
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [metric-unavailable] HorizontalPodAutoscaler `api` targets Deployment `api`, whose container `proxy` has no
      request for `memory`, so there is no utilization to scale on; give it one, or scale on `AverageValue`
---
name: a request of the whole Pod will do
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {resources: {requests: {cpu: "1"}}, containers: [{name: app}]}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api]
expect: {}
---
name: a metric names a container that is not there
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{containerResource: {container: ap, name: cpu, target: {type: AverageValue}}}]
lookups: [get Deployment api]
expect:
  warnings:
    - >-
      [metric-unavailable] HorizontalPodAutoscaler `api` targets Deployment `api`, which has no container `ap`;
      correct the metric's `container`
---
name: a target has a status and no selector
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
  operators: [argo-rollouts]
cluster:
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: api, namespace: store}
    status: {replicas: 1}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api}}
lookups: [get Rollout api]
expect:
  warnings:
    - >-
      [metric-unavailable] HorizontalPodAutoscaler `api` targets Rollout `api`, whose status has no selector, so its
      Pods cannot be measured; upgrade the operator that publishes it
---
name: a target that has no status yet is no finding
settings:
  autoscalerChecks:
    action: reject
    also: [metric-unavailable]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
  operators: [argo-rollouts]
cluster:
  - {apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: api, namespace: store}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api}}
lookups: [get Rollout api]
expect: {}
---
name: a Deployment's ReplicaSet is no target
settings:
  autoscalerChecks:
    action: reject
    also: [target-controlled]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: api
      namespace: store
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: api}}
lookups: [get ReplicaSet api, get fresh ReplicaSet api]
expect:
  rejection:
    code: 403
    message: >-
      [target-controlled] HorizontalPodAutoscaler `api` targets ReplicaSet `api`, which Deployment `api` controls and
      would set back; target that instead
---
name: nor is a workload whose controller can be scaled
settings:
  autoscalerChecks:
    action: reject
    also: [target-controlled]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
  operators: [opentelemetry]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
      namespace: store
      ownerReferences:
        - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: api, controller: true}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: sizes, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, get fresh Deployment api]
expect:
  rejection:
    code: 403
    message: >-
      [target-controlled] VerticalPodAutoscaler `sizes` targets Deployment `api`, which OpenTelemetryCollector `api`
      controls and would set back; target that instead
---
name: a workload whose controller cannot be scaled is a target
settings:
  autoscalerChecks:
    action: reject
    also: [target-controlled]
    skip: [selector-overlap, selector-misses-pods, duplicate-autoscaler]
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: api
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: api, controller: true}]
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: sizes, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: skip takes a check out of all
settings: {autoscalerChecks: {also: all, skip: [metric-unavailable, selector-overlap, duplicate-autoscaler]}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {template: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}, {name: proxy}]}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}
    metrics: [{resource: {name: cpu, target: {type: Utilization}}}]
lookups: [get Deployment api, list VerticalPodAutoscaler]
expect: {}
