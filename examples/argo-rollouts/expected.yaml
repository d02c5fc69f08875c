HorizontalPodAutoscaler shop/checkout:
  labels:
    team: payments
  findings:
  - selector-overlap
Job shop/migrate:
  findings:
  - selector-overlap
Pod shop/checkout-x7d4-k2m9q:
  labels:
    team: payments
ReplicaSet shop/checkout-x7d4:
  labels:
    team: payments
Rollout shop/checkout:
  labels:
    team: payments
