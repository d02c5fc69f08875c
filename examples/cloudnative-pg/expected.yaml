Backup shop/orders-nightly:
  labels:
    team: payments
PersistentVolumeClaim shop/orders-2:
  labels:
    team: payments
Pod shop/orders-1:
  labels:
    team: payments
