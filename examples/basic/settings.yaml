rules:
  - labels: [team, cost-center]
