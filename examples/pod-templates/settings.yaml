rules:
  - labels: [team, cost-center]
    from: [Namespace]
    podTemplate: true
