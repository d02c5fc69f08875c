HorizontalPodAutoscaler shop/keda-hpa-worker:
  labels:
    queue: invoices
    team: payments
