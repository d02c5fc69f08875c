operators: [strimzi]
rules:
  - labels: [team]
