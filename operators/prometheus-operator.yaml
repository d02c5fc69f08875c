name: prometheus-operator
# It copies these objects' labels and annotations to their StatefulSet, and never removes one. None
# reaches a pod template. Monitors and rules are not here, since a Prometheus selects them by label.
kinds:
  - kind: Prometheus
    group: monitoring.coreos.com
    plural: prometheuses
    shortNames: [prom]
    versions: [v1]
    scaleSelector: .status.selector
    childrenInheritMetadata: true
  - kind: PrometheusAgent
    group: monitoring.coreos.com
    plural: prometheusagents
    shortNames: [promagent]
    versions: [v1alpha1]
    scaleSelector: .status.selector
    childrenInheritMetadata: true
  - kind: Alertmanager
    group: monitoring.coreos.com
    plural: alertmanagers
    shortNames: [am]
    versions: [v1]
    scaleSelector: .status.selector
    childrenInheritMetadata: true
  - kind: ThanosRuler
    group: monitoring.coreos.com
    plural: thanosrulers
    shortNames: [ruler]
    versions: [v1]
    childrenInheritMetadata: true
# It finds its Pods and ConfigMaps by these.
reservedLabels: [prometheus, prometheus-name, alertmanager, thanos-ruler, thanos-ruler-name, managed-by]
