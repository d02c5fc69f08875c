rules:
  - labels: ["*"]
    to: [HorizontalPodAutoscaler, VerticalPodAutoscaler]
    track: true
