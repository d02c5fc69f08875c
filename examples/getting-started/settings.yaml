rules:
  - labels: [team]
