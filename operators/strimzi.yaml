name: strimzi
# Topics, users and connectors are not here: they belong to whoever uses the cluster.
kinds:
  - kind: Kafka
    group: kafka.strimzi.io
    plural: kafkas
    shortNames: [k]
    versions: [v1, v1beta2]
    labelsRestartPods: true
  - kind: KafkaNodePool
    group: kafka.strimzi.io
    plural: kafkanodepools
    shortNames: [knp]
    versions: [v1, v1beta2]
    scaleSelector: .status.labelSelector
    labelsRestartPods: true
  - kind: KafkaConnect
    group: kafka.strimzi.io
    plural: kafkaconnects
    shortNames: [kc]
    versions: [v1, v1beta2]
    scaleSelector: .status.labelSelector
    labelsRestartPods: true
  - kind: KafkaMirrorMaker2
    group: kafka.strimzi.io
    plural: kafkamirrormaker2s
    shortNames: [kmm2]
    versions: [v1, v1beta2]
    scaleSelector: .status.labelSelector
    labelsRestartPods: true
  - kind: KafkaBridge
    group: kafka.strimzi.io
    plural: kafkabridges
    shortNames: [kb]
    versions: [v1, v1beta2]
    scaleSelector: .status.labelSelector
    labelsRestartPods: true
  - kind: StrimziPodSet
    group: core.strimzi.io
    plural: strimzipodsets
    shortNames: [sps]
    versions: [v1, v1beta2]
links:
  - owner: Kafka
    children: [KafkaNodePool.kafka.strimzi.io]
    byLabel: strimzi.io/cluster
  # A claim has an ownerReference only with `deleteClaim`.
  - owner: KafkaNodePool
    children: [PersistentVolumeClaim]
    byLabel: strimzi.io/pool-name
    withoutStatefulSet: true
  # The certificate authorities' Secrets have none with `generateSecretOwnerReference: false`.
  - owner: Kafka
    children: [PersistentVolumeClaim, Secret]
    byLabel: strimzi.io/cluster
    selectors: [strimzi.io/kind=Kafka]
    withoutStatefulSet: true
