operators: [grove]
rules:
  - labels: [team]
  # The profile only reports a wrong component. This corrects it.
  - to: [PodClique]
    from: [PodCliqueScalingGroup]
    set:
      app.kubernetes.io/component: pcsg-podclique
autoscalerChecks: {}
