HorizontalPodAutoscaler shop/gateway-collector:
  labels:
    app.kubernetes.io/component: opentelemetry-collector
    app.kubernetes.io/instance: shop.gateway
    app.kubernetes.io/managed-by: opentelemetry-operator
    app.kubernetes.io/part-of: opentelemetry
    team: payments
