apiVersion: cache.example.com/v1
kind: Redis
metadata: {name: sessions, namespace: shop, labels: {team: payments}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: sessions
  namespace: shop
  ownerReferences: [{apiVersion: cache.example.com/v1, kind: Redis, name: sessions, controller: true}]
