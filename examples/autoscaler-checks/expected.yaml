Deployment shop/web-canary:
  findings:
  - selector-overlap
HorizontalPodAutoscaler shop/web:
  findings:
  - selector-overlap
