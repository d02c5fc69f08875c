ownerKinds:
  - {kind: Redis, group: cache.example.com, plural: redis, versions: [v1]}
rules:
  - labels: [team]
