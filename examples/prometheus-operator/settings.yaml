operators: [prometheus-operator]
rules:
  - labels: [team]
