name: opentelemetry
kinds:
  - kind: OpenTelemetryCollector
    group: opentelemetry.io
    plural: opentelemetrycollectors
    shortNames: [otelcol, otelcols]
    versions: [v1beta1, v1alpha1]
    scaleSelector: .status.scale.selector
    labelsRestartPods: true
  - kind: TargetAllocator
    group: opentelemetry.io
    plural: targetallocators
    versions: [v1alpha1]
    labelsRestartPods: true
  - kind: OpAMPBridge
    group: opentelemetry.io
    plural: opampbridges
    versions: [v1alpha1]
    labelsRestartPods: true
identity:
  - to: [HorizontalPodAutoscaler]
    controlledBy: [OpenTelemetryCollector.opentelemetry.io]
    set:
      app.kubernetes.io/managed-by: opentelemetry-operator
      app.kubernetes.io/part-of: opentelemetry
      app.kubernetes.io/component: opentelemetry-collector
      app.kubernetes.io/instance: "{.owner.metadata.namespace}.{.owner.metadata.name}"
reservedLabels: [opentelemetry.io/*, "*.opentelemetry.io/*"]
