HorizontalPodAutoscaler shop/web:
  labels:
    team: payments
    tier: null
