StatefulSet shop/sessions:
  labels:
    team: payments
