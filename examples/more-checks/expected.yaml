HorizontalPodAutoscaler shop/web:
  findings:
  - hpa-vpa-conflict
  - metric-unavailable
  - replicas-declared
VerticalPodAutoscaler shop/web:
  findings:
  - hpa-vpa-conflict
