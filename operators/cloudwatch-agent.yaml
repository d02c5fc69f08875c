name: cloudwatch-agent
kinds:
  - kind: AmazonCloudWatchAgent
    group: cloudwatch.aws.amazon.com
    plural: amazoncloudwatchagents
    shortNames: [otelcol, otelcols]
    versions: [v1alpha1]
    scaleSelector: .status.scale.selector
    labelsRestartPods: true
  - kind: DcgmExporter
    group: cloudwatch.aws.amazon.com
    plural: dcgmexporters
    shortNames: [dcgmexp, dcgmexps]
    versions: [v1alpha1]
    scaleSelector: .status.scale.selector
    labelsRestartPods: true
  - kind: NeuronMonitor
    group: cloudwatch.aws.amazon.com
    plural: neuronmonitors
    shortNames: [neuronexp, neuronexps]
    versions: [v1alpha1]
    scaleSelector: .status.scale.selector
    labelsRestartPods: true
identity:
  # Only the HPA: the operator deletes unexpected objects of other kinds that have these labels.
  - to: [HorizontalPodAutoscaler]
    controlledBy: [AmazonCloudWatchAgent.cloudwatch.aws.amazon.com]
    set:
      app.kubernetes.io/managed-by: amazon-cloudwatch-agent-operator
      app.kubernetes.io/part-of: amazon-cloudwatch-agent
      app.kubernetes.io/component: amazon-cloudwatch-agent
      app.kubernetes.io/instance: "{.owner.metadata.namespace}.{.owner.metadata.name}"
reservedLabels: [cloudwatch.aws.amazon.com/*]
