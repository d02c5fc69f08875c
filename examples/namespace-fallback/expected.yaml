Deployment shop/cache:
  labels:
    cost-center: cc-1
    team: platform
Deployment shop/web:
  labels:
    cost-center: cc-1
HorizontalPodAutoscaler shop/web:
  labels:
    cost-center: cc-1
    team: payments
