operators: [cloudwatch-agent]
rules:
  - labels: ["*"]
    exclude: ["ci.example.com/*"]
    to: [HorizontalPodAutoscaler]
