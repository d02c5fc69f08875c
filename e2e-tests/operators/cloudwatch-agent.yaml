command: [amazon-cloudwatch-agent-operator, --metrics-addr=0, --health-probe-addr=0]
env: {ENABLE_WEBHOOKS: "false"}
groups: [cloudwatch.aws.amazon.com]
# The exporters run only if the agent of this name asks for them.
prerequisites:
  - {apiVersion: v1, kind: Namespace, metadata: {name: amazon-cloudwatch}}
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: AmazonCloudWatchAgent
    metadata: {name: cloudwatch-agent, namespace: amazon-cloudwatch}
    spec:
      managementState: unmanaged
      config: '{"logs": {"metrics_collected": {"kubernetes": {"enhanced_container_insights": true}}}}'
# The operator's webhooks are off, so these spell out its defaults.
owners:
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: AmazonCloudWatchAgent
    metadata: {name: agent}
    spec:
      mode: deployment
      managementState: managed
      replicas: 1
      image: example.com/agent:1
      autoscaler: {minReplicas: 1, maxReplicas: 3, targetCPUUtilization: 80}
      podDisruptionBudget: {maxUnavailable: 1}
      # One port: the operator lists several in a random order.
      config: '{"metrics": {"metrics_collected": {"statsd": {}}}}'
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: DcgmExporter
    metadata: {name: gpus}
    spec: {image: example.com/dcgm:1, metricsConfig: "DCGM_FI_DEV_GPU_UTIL, gauge, Utilization"}
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: NeuronMonitor
    metadata: {name: neurons}
    spec: {image: example.com/neuron:1, monitorConfig: "{}"}
counts:
  AmazonCloudWatchAgent: 1
  DcgmExporter: 1
  NeuronMonitor: 1
  Deployment: 1
  ReplicaSet: 1
  DaemonSet: 2
  Pod: 3
  HorizontalPodAutoscaler: 1
  PodDisruptionBudget: 1
  Service: 5
  ConfigMap: 3
  ServiceAccount: 3
promises:
  HorizontalPodAutoscaler/agent:
    app.kubernetes.io/managed-by: amazon-cloudwatch-agent-operator
    app.kubernetes.io/part-of: amazon-cloudwatch-agent
    app.kubernetes.io/component: amazon-cloudwatch-agent
    app.kubernetes.io/instance: "{namespace}.agent"
