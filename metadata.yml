# HPAs are registered as v2 alone: with `matchPolicy: Equivalent` that covers every version, whereas
# a label change to an autoscaling/v1 request duplicates its metrics.
rules:
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [pods]
    operations: [CREATE]
  - apiGroups: [""]
    apiVersions: [v1]
    resources: [configmaps, persistentvolumeclaims, services, serviceaccounts]
    operations: [CREATE, UPDATE]
  - apiGroups: [apps]
    apiVersions: [v1]
    resources: [daemonsets, deployments, replicasets, statefulsets]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling]
    apiVersions: [v2]
    resources: [horizontalpodautoscalers]
    operations: [CREATE, UPDATE]
  - apiGroups: [autoscaling.k8s.io]
    apiVersions: [v1]
    resources: [verticalpodautoscalers]
    operations: [CREATE, UPDATE]
  - apiGroups: [batch]
    apiVersions: [v1]
    resources: [cronjobs, jobs]
    operations: [CREATE, UPDATE]
  - apiGroups: [networking.k8s.io]
    apiVersions: [v1]
    resources: [ingresses]
    operations: [CREATE, UPDATE]
  - apiGroups: [policy]
    apiVersions: [v1]
    resources: [poddisruptionbudgets]
    operations: [CREATE, UPDATE]
mutating: true
backgroundAudit: true
executionMode: kubewarden-wapc
hostCapabilities:
  - kubernetes/get_resource
  - kubernetes/list_resources_by_namespace
# All that rules, links, built-in profiles and autoscaler checks can read. `label-consistency manifest`
# prints the part that given settings need.
contextAwareResources:
  - {apiVersion: v1, kind: Namespace}
  - {apiVersion: v1, kind: PersistentVolumeClaim}
  - {apiVersion: v1, kind: Pod}
  - {apiVersion: v1, kind: ReplicationController}
  - {apiVersion: v1, kind: Service}
  - {apiVersion: acme.cert-manager.io/v1, kind: Challenge}
  - {apiVersion: acme.cert-manager.io/v1, kind: Order}
  - {apiVersion: apps/v1, kind: DaemonSet}
  - {apiVersion: apps/v1, kind: Deployment}
  - {apiVersion: apps/v1, kind: ReplicaSet}
  - {apiVersion: apps/v1, kind: StatefulSet}
  - {apiVersion: argoproj.io/v1alpha1, kind: AnalysisRun}
  - {apiVersion: argoproj.io/v1alpha1, kind: Experiment}
  - {apiVersion: argoproj.io/v1alpha1, kind: Rollout}
  - {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler}
  - {apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler}
  - {apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler}
  - {apiVersion: autoscaling.mercari.com/v1beta3, kind: Tortoise}
  - {apiVersion: batch/v1, kind: CronJob}
  - {apiVersion: batch/v1, kind: Job}
  - {apiVersion: cert-manager.io/v1, kind: Certificate}
  - {apiVersion: cert-manager.io/v1, kind: CertificateRequest}
  - {apiVersion: cert-manager.io/v1, kind: Issuer}
  - {apiVersion: cloudwatch.aws.amazon.com/v1alpha1, kind: AmazonCloudWatchAgent}
  - {apiVersion: cloudwatch.aws.amazon.com/v1alpha1, kind: DcgmExporter}
  - {apiVersion: cloudwatch.aws.amazon.com/v1alpha1, kind: NeuronMonitor}
  - {apiVersion: core.strimzi.io/v1, kind: StrimziPodSet}
  - {apiVersion: core.strimzi.io/v1beta2, kind: StrimziPodSet}
  - {apiVersion: gateway.networking.k8s.io/v1, kind: Gateway}
  - {apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass}
  - {apiVersion: gateway.networking.k8s.io/v1, kind: ListenerSet}
  - {apiVersion: grove.io/v1alpha1, kind: PodClique}
  - {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup}
  - {apiVersion: grove.io/v1alpha1, kind: PodCliqueSet}
  - {apiVersion: grove.io/v1alpha1, kind: PodGangSet}
  - {apiVersion: kafka.strimzi.io/v1, kind: Kafka}
  - {apiVersion: kafka.strimzi.io/v1beta2, kind: Kafka}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaBridge}
  - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaBridge}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaConnect}
  - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaConnect}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaMirrorMaker2}
  - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaMirrorMaker2}
  - {apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool}
  - {apiVersion: kafka.strimzi.io/v1beta2, kind: KafkaNodePool}
  - {apiVersion: keda.sh/v1alpha1, kind: ScaledJob}
  - {apiVersion: keda.sh/v1alpha1, kind: ScaledObject}
  - {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager}
  - {apiVersion: monitoring.coreos.com/v1, kind: Prometheus}
  - {apiVersion: monitoring.coreos.com/v1alpha1, kind: PrometheusAgent}
  - {apiVersion: monitoring.coreos.com/v1, kind: ThanosRuler}
  - {apiVersion: networking.k8s.io/v1, kind: Ingress}
  - {apiVersion: opentelemetry.io/v1alpha1, kind: OpAMPBridge}
  - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector}
  - {apiVersion: opentelemetry.io/v1alpha1, kind: OpenTelemetryCollector}
  - {apiVersion: opentelemetry.io/v1alpha1, kind: TargetAllocator}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Backup}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Cluster}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Database}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Pooler}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Publication}
  - {apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup}
  - {apiVersion: postgresql.cnpg.io/v1, kind: Subscription}
  - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBCluster}
  - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBClusterBackup}
  - {apiVersion: pxc.percona.com/v1, kind: PerconaXtraDBClusterRestore}
  - {apiVersion: scheduler.grove.io/v1alpha1, kind: PodGang}
  - {apiVersion: snapshot.storage.k8s.io/v1, kind: VolumeSnapshot}
annotations:
  io.artifacthub.displayName: Label Consistency
  io.artifacthub.resources: Pod, ReplicaSet, Deployment, StatefulSet, DaemonSet, Job, CronJob, HorizontalPodAutoscaler, VerticalPodAutoscaler, PersistentVolumeClaim, Service, ConfigMap, ServiceAccount, PodDisruptionBudget, Ingress
  io.artifacthub.keywords: labels, ownership, cost, autoscaling, operators
  io.kubewarden.policy.title: label-consistency
  io.kubewarden.policy.version: 0.2.0
  io.kubewarden.policy.description: Keeps the labels of autoscalers and owned objects in line with their owners'
  # The Makefile replaces this with $(REGISTRY)/$(REPOSITORY).
  io.kubewarden.policy.ociUrl: registry.invalid/label-consistency
  io.kubewarden.policy.license: Apache-2.0
  io.kubewarden.policy.category: Resource validation
  io.kubewarden.policy.severity: low
