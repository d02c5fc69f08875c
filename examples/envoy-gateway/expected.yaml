Deployment envoy-gateway-system/envoy-shop-edge:
  labels:
    team: payments
Service envoy-gateway-system/envoy-merged:
  labels:
    team: platform
