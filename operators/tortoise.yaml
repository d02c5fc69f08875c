name: tortoise
kinds:
  - kind: Tortoise
    group: autoscaling.mercari.com
    plural: tortoises
    versions: [v1beta3]
    scaleTarget:
      path: .spec.targetRefs.scaleTargetRef
      defaultKind: Deployment
# Its HPA and VPA have no ownerReference, label or annotation: only the name links them.
links:
  - owner: Tortoise
    children: [HorizontalPodAutoscaler]
    byName: ["tortoise-hpa-{owner}"]
    suspendWhen:
      - {paths: [.spec.updateMode], exists: false}
      - {paths: [.spec.updateMode], anyIn: ["Off"]}
      - {paths: [.spec.targetRefs.horizontalPodAutoscalerName], exists: true}
      # Status is written after the first HPA, so no policy at all suspends nothing.
      - paths: [".spec.autoscalingPolicy[*].policy.*", ".status.autoscalingPolicy[*].policy.*"]
        noneIn: [Horizontal]
  - owner: Tortoise
    children: [VerticalPodAutoscaler]
    byName: ["tortoise-monitor-{owner}"]
