operators: [keda]
rules:
  - labels: ["*"]
    to: [HorizontalPodAutoscaler, Job]
autoscalerChecks: {}
