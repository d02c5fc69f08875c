Deployment shop/web:
  labels:
    cost-center: cc-1
    team: platform
  podTemplate:
    cost-center: cc-1
    team: platform
