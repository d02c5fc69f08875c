name: cloudnative-pg
kinds:
  - kind: Cluster
    group: postgresql.cnpg.io
    plural: clusters
    versions: [v1]
    scaleSelector: .status.selector
  - {kind: Pooler, group: postgresql.cnpg.io, plural: poolers, versions: [v1]}
  - {kind: Backup, group: postgresql.cnpg.io, plural: backups, versions: [v1]}
  - {kind: ScheduledBackup, group: postgresql.cnpg.io, plural: scheduledbackups, versions: [v1]}
  - {kind: Database, group: postgresql.cnpg.io, plural: databases, versions: [v1]}
  - {kind: Publication, group: postgresql.cnpg.io, plural: publications, versions: [v1]}
  - {kind: Subscription, group: postgresql.cnpg.io, plural: subscriptions, versions: [v1]}
  - {kind: VolumeSnapshot, group: snapshot.storage.k8s.io, plural: volumesnapshots, versions: [v1]}
links:
  # These name their cluster, and need not have an ownerReference.
  - owner: Cluster
    children:
      - Pooler.postgresql.cnpg.io
      - Backup.postgresql.cnpg.io
      - ScheduledBackup.postgresql.cnpg.io
      - Database.postgresql.cnpg.io
      - Publication.postgresql.cnpg.io
      - Subscription.postgresql.cnpg.io
    byPath: .spec.cluster.name
  # A snapshot has no owner by default, and a claim can be detached from its cluster.
  - owner: Cluster
    children: [PersistentVolumeClaim, VolumeSnapshot.snapshot.storage.k8s.io]
    byLabel: cnpg.io/cluster
    withoutStatefulSet: true
# Older Services find the primary by `role`.
reservedLabels: [role]
