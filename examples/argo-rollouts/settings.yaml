operators: [argo-rollouts]
rules:
  - labels: [team]
autoscalerChecks: {}
