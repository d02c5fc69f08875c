Secret shop/api-tls:
  labels:
    team: payments
