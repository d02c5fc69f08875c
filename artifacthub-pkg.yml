# Kubewarden Artifacthub Package config
#
# Use this config to submit the policy to https://artifacthub.io.
#
# This config can be saved to its default location with:
#   kwctl scaffold artifacthub > artifacthub-pkg.yml 
version: 0.2.0
name: label-consistency
displayName: Label Consistency
createdAt: 2026-12-26T09:49:17.087671393Z
description: Keeps the labels of autoscalers and owned objects in line with their owners'
license: Apache-2.0
containersImages:
- name: policy
  image: registry.invalid/label-consistency:v0.2.0
keywords:
- labels
- ownership
- cost
- autoscaling
- operators
install: |
  The policy can be obtained using [kwctl](https://docs.kubewarden.io/howtos/install-kwctl):
  ```console
  kwctl pull registry.invalid/label-consistency:v0.2.0
  ```
  Then, generate the policy manifest and tune it to your liking. For example:
  ```console
  kwctl scaffold manifest -t ClusterAdmissionPolicy registry://registry.invalid/label-consistency:v0.2.0
  ```
recommendations:
- url: https://artifacthub.io/packages/helm/kubewarden/kubewarden-controller
annotations:
  kubewarden/contextAwareResources: |
    - apiVersion: acme.cert-manager.io/v1
      kind: Challenge
    - apiVersion: acme.cert-manager.io/v1
      kind: Order
    - apiVersion: apps/v1
      kind: DaemonSet
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: ReplicaSet
    - apiVersion: apps/v1
      kind: StatefulSet
    - apiVersion: argoproj.io/v1alpha1
      kind: AnalysisRun
    - apiVersion: argoproj.io/v1alpha1
      kind: Experiment
    - apiVersion: argoproj.io/v1alpha1
      kind: Rollout
    - apiVersion: autoscaling.k8s.io/v1
      kind: VerticalPodAutoscaler
    - apiVersion: autoscaling.mercari.com/v1beta3
      kind: Tortoise
    - apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
    - apiVersion: autoscaling/v2beta2
      kind: HorizontalPodAutoscaler
    - apiVersion: batch/v1
      kind: CronJob
    - apiVersion: batch/v1
      kind: Job
    - apiVersion: cert-manager.io/v1
      kind: Certificate
    - apiVersion: cert-manager.io/v1
      kind: CertificateRequest
    - apiVersion: cert-manager.io/v1
      kind: Issuer
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: AmazonCloudWatchAgent
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: DcgmExporter
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: NeuronMonitor
    - apiVersion: core.strimzi.io/v1
      kind: StrimziPodSet
    - apiVersion: core.strimzi.io/v1beta2
      kind: StrimziPodSet
    - apiVersion: gateway.networking.k8s.io/v1
      kind: Gateway
    - apiVersion: gateway.networking.k8s.io/v1
      kind: GatewayClass
    - apiVersion: gateway.networking.k8s.io/v1
      kind: ListenerSet
    - apiVersion: grove.io/v1alpha1
      kind: PodClique
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
    - apiVersion: grove.io/v1alpha1
      kind: PodGangSet
    - apiVersion: kafka.strimzi.io/v1
      kind: Kafka
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaBridge
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaConnect
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaMirrorMaker2
    - apiVersion: kafka.strimzi.io/v1
      kind: KafkaNodePool
    - apiVersion: kafka.strimzi.io/v1beta2
      kind: Kafka
    - apiVersion: kafka.strimzi.io/v1beta2
      kind: KafkaBridge
    - apiVersion: kafka.strimzi.io/v1beta2
      kind: KafkaConnect
    - apiVersion: kafka.strimzi.io/v1beta2
      kind: KafkaMirrorMaker2
    - apiVersion: kafka.strimzi.io/v1beta2
      kind: KafkaNodePool
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
    - apiVersion: monitoring.coreos.com/v1
      kind: Alertmanager
    - apiVersion: monitoring.coreos.com/v1
      kind: Prometheus
    - apiVersion: monitoring.coreos.com/v1
      kind: ThanosRuler
    - apiVersion: monitoring.coreos.com/v1alpha1
      kind: PrometheusAgent
    - apiVersion: networking.k8s.io/v1
      kind: Ingress
    - apiVersion: opentelemetry.io/v1alpha1
      kind: OpAMPBridge
    - apiVersion: opentelemetry.io/v1alpha1
      kind: OpenTelemetryCollector
    - apiVersion: opentelemetry.io/v1alpha1
      kind: TargetAllocator
    - apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
    - apiVersion: postgresql.cnpg.io/v1
      kind: Backup
    - apiVersion: postgresql.cnpg.io/v1
      kind: Cluster
    - apiVersion: postgresql.cnpg.io/v1
      kind: Database
    - apiVersion: postgresql.cnpg.io/v1
      kind: Pooler
    - apiVersion: postgresql.cnpg.io/v1
      kind: Publication
    - apiVersion: postgresql.cnpg.io/v1
      kind: ScheduledBackup
    - apiVersion: postgresql.cnpg.io/v1
      kind: Subscription
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBCluster
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterBackup
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterRestore
    - apiVersion: scheduler.grove.io/v1alpha1
      kind: PodGang
    - apiVersion: snapshot.storage.k8s.io/v1
      kind: VolumeSnapshot
    - apiVersion: v1
      kind: Namespace
    - apiVersion: v1
      kind: PersistentVolumeClaim
    - apiVersion: v1
      kind: Pod
    - apiVersion: v1
      kind: ReplicationController
    - apiVersion: v1
      kind: Service
  kubewarden/mutation: 'true'
  kubewarden/questions-ui: |
    questions:
      - variable: action
        label: Action
        tooltip: What happens when a label is missing or differs from its owner's.
        group: Settings
        type: enum
        options: [mutate, warn, reject]
        default: mutate
      - variable: rules
        label: Rules
        tooltip: For each label key, the first rule that supplies it decides.
        group: Settings
        type: sequence[
        default: []
        sequence_questions:
          - variable: labels
            label: Labels
            tooltip: The keys to copy from owners. A * matches any run of characters.
            type: array[
            default: []
          - variable: to
            label: To
            tooltip: The kinds to label, such as HorizontalPodAutoscaler. Empty means every kind.
            type: array[
            default: []
          - variable: from
            label: From
            tooltip: The kinds to copy from, such as Namespace. Empty means every ancestor.
            type: array[
            default: []
          - variable: required
            label: Required
            tooltip: The keys that the kinds in To must end up with.
            type: array[
            default: []
          - variable: onConflict
            label: On conflict
            tooltip: What happens when the object has its own value.
            type: enum
            options: [overwrite, keep, reject]
            default: overwrite
          - variable: track
            label: Track
            tooltip: Remember what was written, so that it follows its source, removal included.
            type: boolean
            default: false
          - variable: namespaceSelector.matchLabels
            label: Namespace labels
            tooltip: Limit the rule to the namespaces that have these labels.
            type: map[
            default: {}
      # The form cannot ask for a map of maps, so other keys need the YAML editor.
      - variable: keys.team.aliases
        label: Other spellings of team
        tooltip: Labels that mean the same as team, such as Team or owner.
        group: Settings
        type: array[
        required: false
      - variable: links
        label: More parents
        tooltip: "Any of selector (a Service's or budget's workload), backend (an Ingress's Service) and mount (a claim's workload). Grant list and watch on workloads first."
        group: Settings
        type: array[
        default: []
      - variable: exclude
        label: Exclude
        tooltip: Keys or patterns that no rule copies.
        group: Settings
        type: array[
        default: []
      - variable: operators
        label: Operators
        tooltip: "Built-in profiles: argo-rollouts, cert-manager, cloudnative-pg, cloudwatch-agent, envoy-gateway, grove, keda, opentelemetry, percona-xtradb, prometheus-operator, strimzi, tortoise."
        group: Settings
        type: array[
        default: []
      - variable: onLookupFailure
        label: On lookup failure
        tooltip: What happens when an owner cannot be read.
        group: Settings
        type: enum
        options: [allow, reject]
        default: allow
      # No default: any value turns the checks on, and they need RBAC first.
      - variable: autoscalerChecks.action
        label: Autoscaler checks
        tooltip: Catch autoscalers that measure the wrong Pods. Grant list and watch on workloads and autoscalers first.
        group: Settings
        type: enum
        options: [warn, reject]
        required: false
      - variable: autoscalerChecks.also
        label: More autoscaler checks
        tooltip: Any of hpa-vpa-conflict, metric-unavailable and target-controlled.
        group: Settings
        type: array[
        required: false
  kubewarden/resources: Pod, ReplicaSet, Deployment, StatefulSet, DaemonSet, Job, CronJob, HorizontalPodAutoscaler, VerticalPodAutoscaler, PersistentVolumeClaim, Service, ConfigMap, ServiceAccount, PodDisruptionBudget, Ingress
  kubewarden/rules: |
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - pods
      operations:
      - CREATE
    - apiGroups:
      - ''
      apiVersions:
      - v1
      resources:
      - configmaps
      - persistentvolumeclaims
      - services
      - serviceaccounts
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - apps
      apiVersions:
      - v1
      resources:
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - autoscaling
      apiVersions:
      - v2
      resources:
      - horizontalpodautoscalers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - autoscaling.k8s.io
      apiVersions:
      - v1
      resources:
      - verticalpodautoscalers
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - batch
      apiVersions:
      - v1
      resources:
      - cronjobs
      - jobs
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - networking.k8s.io
      apiVersions:
      - v1
      resources:
      - ingresses
      operations:
      - CREATE
      - UPDATE
    - apiGroups:
      - policy
      apiVersions:
      - v1
      resources:
      - poddisruptionbudgets
      operations:
      - CREATE
      - UPDATE
