HorizontalPodAutoscaler shop/plain:
  labels:
    team: payments
