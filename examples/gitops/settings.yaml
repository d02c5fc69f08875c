rules:
  - labels: [team]
    onConflict: keep
    track: true
