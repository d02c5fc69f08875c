keys:
  team:
    values: [payments, search]
  cost-center:
    pattern: "cc-[0-9]+"
rules:
  - required: [team, cost-center]
    to: [Deployment]
    namespaceSelector: {matchLabels: {example.com/enforce: "true"}}
  - required: [team, cost-center]
    to: [Deployment]
    action: warn
