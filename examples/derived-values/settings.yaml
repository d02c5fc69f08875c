rules:
  - to: [HorizontalPodAutoscaler]
    from: [Deployment]
    set:
      tier: gold
      example.com/scales: "{.owner.metadata.namespace}.{.owner.metadata.name}"
      example.com/part-of: "{.owner.metadata.labels['app.kubernetes.io/part-of']}"
