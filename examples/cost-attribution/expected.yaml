Cluster shop/orders:
  labels:
    team: fulfilment
Deployment shop/legacy:
  labels:
    team: platform
Deployment shop/web:
  labels:
    team: payments
HorizontalPodAutoscaler shop/web:
  labels:
    team: payments
Ingress shop/web:
  labels:
    team: payments
Job shop/report:
  labels:
    batch.kubernetes.io/job-name: report
    job-name: report
    team: finance
PersistentVolume shop-uploads:
  labels:
    team: payments
PersistentVolumeClaim shop/orders-2:
  labels:
    team: fulfilment
PersistentVolumeClaim shop/uploads:
  labels:
    team: payments
Pod shop/orders-1:
  labels:
    team: fulfilment
PodDisruptionBudget shop/web:
  labels:
    team: payments
Service shop/index:
  labels:
    team: search
Service shop/status:
  labels:
    team: sre
Service shop/web:
  labels:
    team: payments
StatefulSet shop/index:
  labels:
    team: search
