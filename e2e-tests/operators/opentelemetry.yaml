command: [opentelemetry-operator, --metrics-addr=0, --health-probe-addr=0]
env: {ENABLE_WEBHOOKS: "false"}
groups: [opentelemetry.io]
# The operator's webhooks are off, so these spell out its defaults.
owners:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces}
    spec:
      mode: deployment
      managementState: managed
      replicas: 1
      autoscaler: {minReplicas: 1, maxReplicas: 3, targetCPUUtilization: 80}
      podDisruptionBudget: {maxUnavailable: 1}
      ingress: {type: ingress, hostname: example.com}
      config:
        receivers: {otlp: {protocols: {grpc: {endpoint: "0.0.0.0:4317"}}}}
        exporters: {debug: {}}
        service: {pipelines: {traces: {receivers: [otlp], exporters: [debug]}}}
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: metrics}
    spec:
      mode: statefulset
      managementState: managed
      replicas: 1
      targetAllocator: {enabled: true, replicas: 1}
      volumeClaimTemplates:
        - metadata: {name: queue}
          spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}
      config:
        receivers: {prometheus: {config: {scrape_configs: [{job_name: self, static_configs: [{targets: ["localhost:8888"]}]}]}}}
        exporters: {debug: {}}
        service: {pipelines: {metrics: {receivers: [prometheus], exporters: [debug]}}}
  - apiVersion: opentelemetry.io/v1alpha1
    kind: OpAMPBridge
    metadata: {name: fleet}
    spec: {endpoint: "ws://localhost:4320/v1/opamp", replicas: 1, capabilities: {ReportsStatus: true}}
counts:
  OpenTelemetryCollector: 2
  TargetAllocator: 1
  OpAMPBridge: 1
  Deployment: 3
  ReplicaSet: 3
  StatefulSet: 1
  Pod: 4
  HorizontalPodAutoscaler: 1
  PodDisruptionBudget: 3
  PersistentVolumeClaim: 1
  Service: 6
  Ingress: 1
  ConfigMap: 4
  ServiceAccount: 4
outOfScope: [TargetAllocator/metrics]
belowStaleCopies: [PersistentVolumeClaim/queue-metrics-collector-0]
promises:
  HorizontalPodAutoscaler/traces-collector:
    app.kubernetes.io/managed-by: opentelemetry-operator
    app.kubernetes.io/part-of: opentelemetry
    app.kubernetes.io/component: opentelemetry-collector
    app.kubernetes.io/instance: "{namespace}.traces"
    app.kubernetes.io/name: traces-collector
