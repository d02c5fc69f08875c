HorizontalPodAutoscaler shop/web:
  labels:
    cost-center: cc-42
    team: payments
