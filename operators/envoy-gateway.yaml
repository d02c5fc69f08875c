name: envoy-gateway
# Other controllers of the Gateway API copy a Gateway's labels into a pod template, so it is only read.
kinds:
  - {kind: Gateway, group: gateway.networking.k8s.io, plural: gateways, versions: [v1], ownerOnly: true}
  - kind: GatewayClass
    group: gateway.networking.k8s.io
    plural: gatewayclasses
    versions: [v1]
    scope: Cluster
    ownerOnly: true
links:
  # A Gateway's proxy runs in the controller's namespace, where only the GatewayClass can own it.
  - owner: Gateway
    children:
      - Deployment
      - DaemonSet
      - Service
      - ConfigMap
      - ServiceAccount
      - HorizontalPodAutoscaler
      - PodDisruptionBudget
    byLabel: gateway.envoyproxy.io/owning-gateway-name
    namespace:
      byLabel: gateway.envoyproxy.io/owning-gateway-namespace
    beforeOwnerReference: true
reservedLabels: [gateway.envoyproxy.io/*]
