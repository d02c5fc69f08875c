operators: [opentelemetry]
rules:
  - labels: [team]
