HorizontalPodAutoscaler shop/llm-0-decode:
  labels:
    team: payments
  findings:
  - selector-misses-pods
PodClique shop/llm-0-decode-0-worker:
  labels:
    app.kubernetes.io/component: pcsg-podclique
    team: payments
  findings:
  - conflicting-label
PodCliqueScalingGroup shop/llm-0-decode:
  labels:
    team: payments
