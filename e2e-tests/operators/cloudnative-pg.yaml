command: [cloudnative-pg, controller, --metrics-bind-address=0]
env: {OPERATOR_NAMESPACE: default, WEBHOOK_CERT_DIR: /tmp/k8s-webhook-server/serving-certs}
files:
  operator/manager_amd64: ""
groups: [postgresql.cnpg.io]
statuses:
  Pod/main-db-1-initdb: {phase: Succeeded}
owners:
  - apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata: {name: main-db}
    spec: {instances: 1, storage: {size: 1Gi}}
resources:
  - apiVersion: postgresql.cnpg.io/v1
    kind: Pooler
    metadata: {name: pool}
    spec: {cluster: &cluster {name: main-db}, instances: 1, pgbouncer: {poolMode: session}}
  - apiVersion: postgresql.cnpg.io/v1
    kind: Backup
    metadata: {name: once}
    spec: {cluster: *cluster}
  - apiVersion: postgresql.cnpg.io/v1
    kind: ScheduledBackup
    metadata: {name: yearly}
    spec: {cluster: *cluster, schedule: "0 0 0 29 2 *"}
  - apiVersion: postgresql.cnpg.io/v1
    kind: Database
    metadata: {name: orders}
    spec: {cluster: *cluster, name: orders, owner: app}
counts:
  Backup: 1
  Cluster: 1
  Database: 1
  Deployment: 1
  Job: 1
  PersistentVolumeClaim: 1
  Pod: 3
  PodDisruptionBudget: 1
  Pooler: 1
  ReplicaSet: 1
  Role: 2
  RoleBinding: 2
  ScheduledBackup: 1
  Secret: 5
  Service: 4
  ServiceAccount: 2
outOfScope:
  - Role/main-db
  - Role/pool
  - RoleBinding/main-db
  - RoleBinding/pool
  - Secret/main-db-app
  - Secret/main-db-ca
  - Secret/main-db-pooler
  - Secret/main-db-replication
  - Secret/main-db-server
promises:
  Backup/once: {team: cart}
  Deployment/pool: {team: cart}
