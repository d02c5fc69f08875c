PersistentVolumeClaim shop/prometheus-main-db-prometheus-main-0:
  labels:
    team: sre
