PersistentVolumeClaim shop/data-0-bus-brokers-0:
  labels:
    team: streams
