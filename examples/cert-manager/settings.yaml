operators: [cert-manager]
rules:
  - labels: [team]
