operators:
  - name: cloudnative-pg
    kinds:
      - {kind: Cluster, group: postgresql.cnpg.io, plural: clusters, versions: [v1]}
      - {kind: Backup, group: postgresql.cnpg.io, plural: backups, versions: [v1]}
      - {kind: Pooler, group: postgresql.cnpg.io, plural: poolers, versions: [v1]}
    links:
      # Both name their cluster, and need not have an ownerReference.
      - owner: Cluster
        children: [Backup.postgresql.cnpg.io, Pooler.postgresql.cnpg.io]
        byPath: .spec.cluster.name
      # A claim that was detached from its cluster keeps this label.
      - owner: Cluster
        children: [PersistentVolumeClaim]
        byLabel: cnpg.io/cluster
    # Services find the primary by this key.
    reservedLabels: [role]
rules:
  - labels: ["*"]
