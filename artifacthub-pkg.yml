# Kubewarden Artifacthub Package config
#
# Use this config to submit the policy to https://artifacthub.io.
#
# This config can be saved to its default location with:
#   kwctl scaffold artifacthub > artifacthub-pkg.yml 
version: 0.2.0
name: label-consistency
displayName: Label Consistency
createdAt: 2026-12-25T15:28:50.558476874Z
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
    - apiVersion: apps/v1
      kind: DaemonSet
    - apiVersion: apps/v1
      kind: Deployment
    - apiVersion: apps/v1
      kind: ReplicaSet
    - apiVersion: apps/v1
      kind: StatefulSet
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
      kind: Issuer
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: AmazonCloudWatchAgent
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: DcgmExporter
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: NeuronMonitor
    - apiVersion: grove.io/v1alpha1
      kind: PodClique
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueScalingGroup
    - apiVersion: grove.io/v1alpha1
      kind: PodCliqueSet
    - apiVersion: grove.io/v1alpha1
      kind: PodGangSet
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledJob
    - apiVersion: keda.sh/v1alpha1
      kind: ScaledObject
    - apiVersion: opentelemetry.io/v1alpha1
      kind: OpAMPBridge
    - apiVersion: opentelemetry.io/v1alpha1
      kind: OpenTelemetryCollector
    - apiVersion: opentelemetry.io/v1alpha1
      kind: TargetAllocator
    - apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBCluster
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterBackup
    - apiVersion: pxc.percona.com/v1
      kind: PerconaXtraDBClusterRestore
    - apiVersion: scheduler.grove.io/v1alpha1
      kind: PodGang
    - apiVersion: v1
      kind: Namespace
    - apiVersion: v1
      kind: Pod
    - apiVersion: v1
      kind: ReplicationController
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
      - variable: exclude
        label: Exclude
        tooltip: Keys or patterns that no rule copies.
        group: Settings
        type: array[
        default: []
      - variable: operators
        label: Operators
        tooltip: "Built-in profiles: cloudwatch-agent, grove, keda, opentelemetry, percona-xtradb, tortoise."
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
