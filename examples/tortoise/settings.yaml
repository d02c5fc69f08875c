operators: [tortoise]
rules:
  - labels: ["*"]
    from: [Tortoise]
    track: true # edits and removals follow
