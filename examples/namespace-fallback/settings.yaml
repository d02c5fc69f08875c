rules:
  - labels: [team, cost-center]
    track: true
  - labels: [team, cost-center]
    from: [Namespace]
    onConflict: keep
    track: true
