operators: [envoy-gateway]
rules:
  - labels: [team]
