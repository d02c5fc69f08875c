command: [prometheus-operator]
groups: [monitoring.coreos.com]
owners:
  - apiVersion: monitoring.coreos.com/v1
    kind: Prometheus
    metadata: {name: main}
    spec:
      ruleSelector: {}
      storage: {volumeClaimTemplate: {spec: {resources: {requests: {storage: 1Gi}}}}}
  - {apiVersion: monitoring.coreos.com/v1, kind: Alertmanager, metadata: {name: main}, spec: {replicas: 1}}
  - apiVersion: monitoring.coreos.com/v1
    kind: ThanosRuler
    metadata: {name: main}
    spec: {queryEndpoints: [localhost], ruleSelector: {}}
  - {apiVersion: monitoring.coreos.com/v1alpha1, kind: PrometheusAgent, metadata: {name: edge}, spec: {}}
resources:
  - apiVersion: monitoring.coreos.com/v1
    kind: PrometheusRule
    metadata: {name: up}
    spec: {groups: [{name: up, rules: [{alert: Down, expr: up == 0}]}]}
counts:
  Alertmanager: 1
  ConfigMap: 2
  PersistentVolumeClaim: 1
  Pod: 4
  Prometheus: 1
  PrometheusAgent: 1
  PrometheusRule: 1
  Secret: 14
  Service: 4
  StatefulSet: 4
  ThanosRuler: 1
outOfScope:
  - Secret/alertmanager-main-cluster-tls-config
  - Secret/alertmanager-main-generated
  - Secret/alertmanager-main-tls-assets-0
  - Secret/alertmanager-main-web-config
  - Secret/prom-agent-edge
  - Secret/prom-agent-edge-tls-assets-0
  - Secret/prom-agent-edge-web-config
  - Secret/prometheus-main
  - Secret/prometheus-main-thanos-prometheus-http-client-file
  - Secret/prometheus-main-tls-assets-0
  - Secret/prometheus-main-web-config
  - Secret/thanos-ruler-main-config
  - Secret/thanos-ruler-main-tls-assets-0
  - Secret/thanos-ruler-main-web-config
labelledByBoth:
  # When its update of one conflicts with ours, it retries with the metadata that it first read.
  - Service/alertmanager-operated
  - Service/prometheus-agent-operated
  - Service/prometheus-operated
  - Service/thanos-ruler-operated
  - StatefulSet/alertmanager-main
  - StatefulSet/prom-agent-edge
  - StatefulSet/prometheus-main
  - StatefulSet/thanos-ruler-main
belowStaleCopies:
  - PersistentVolumeClaim/prometheus-main-db-prometheus-main-0
  - Pod/alertmanager-main-
  - Pod/prom-agent-edge-
  - Pod/prometheus-main-
  - Pod/thanos-ruler-main-
# A hash of the resource, its labels included.
randomFields: [prometheus-operator-input-hash]
bystanders: [PrometheusRule/]
promises:
  PersistentVolumeClaim/prometheus-main-db-prometheus-main-0: {team: cart}
  Service/prometheus-operated: {team: cart}
