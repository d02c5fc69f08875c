HorizontalPodAutoscaler shop/tortoise-hpa-web:
  labels:
    team: payments
VerticalPodAutoscaler shop/tortoise-monitor-web:
  labels:
    team: payments
