command: [tortoise, --config=config.json, --health-probe-bind-address=0, --log-level=INFO]
files:
  config.json: {TimeZone: UTC, TortoiseUpdateInterval: 5s}
groups: [autoscaling.mercari.com, autoscaling.k8s.io]
statuses:
  VerticalPodAutoscaler/:
    conditions: [{type: RecommendationProvided, status: "True"}]
    recommendation:
      containerRecommendations:
        - {containerName: app, target: &usage {cpu: 100m, memory: 100Mi}, lowerBound: *usage, upperBound: *usage}
  HorizontalPodAutoscaler/:
    currentReplicas: 1
    desiredReplicas: 1
    conditions:
      - {type: AbleToScale, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}
      - {type: ScalingActive, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"}
    currentMetrics:
      - {type: ContainerResource, containerResource: {name: cpu, container: app, current: {value: 50m}}}
owners:
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: auto}
    spec:
      updateMode: Auto
      targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
resources:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: &pod {containers: [{name: app, image: example.com/app:1, resources: {requests: *usage}}]}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: worker, labels: {team: workers}}
    spec:
      selector: {matchLabels: {app: worker}}
      template: {metadata: {labels: {app: worker}}, spec: *pod}
  - apiVersion: autoscaling.mercari.com/v1beta3
    kind: Tortoise
    metadata: {name: idle, labels: {team: watchers}}
    spec:
      updateMode: "Off"
      targetRefs: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}}
counts: {Tortoise: 2, Deployment: 2, ReplicaSet: 3, Pod: 2, HorizontalPodAutoscaler: 2, VerticalPodAutoscaler: 2}
# In mode Auto it restarts the Deployment once, with the time in its pod template.
randomNames: [ReplicaSet/web-, Pod/web-]
randomFields: [kubectl.kubernetes.io/restartedAt, pod-template-hash]
bystanders:
  - Deployment/
  - ReplicaSet/
  - Pod/
  - Tortoise/idle
  - HorizontalPodAutoscaler/tortoise-hpa-idle
  - VerticalPodAutoscaler/tortoise-monitor-idle
promises:
  HorizontalPodAutoscaler/tortoise-hpa-auto: {team: cart}
  VerticalPodAutoscaler/tortoise-monitor-auto: {team: cart}
  # In mode Off, the HPA follows its target, and the VPA still follows the Tortoise.
  HorizontalPodAutoscaler/tortoise-hpa-idle: {team: workers}
  VerticalPodAutoscaler/tortoise-monitor-idle: {team: watchers}
