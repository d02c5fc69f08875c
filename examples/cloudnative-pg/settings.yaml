operators: [cloudnative-pg]
rules:
  - labels: [team]
