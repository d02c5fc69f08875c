# One workload has a team, one spells it otherwise, and one has none.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: web, namespace: shop, labels: {team: cart}}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db, namespace: shop}
spec:
  selector: {matchLabels: {app: db}}
  template: {metadata: {labels: {app: db}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: queue, namespace: shop, labels: {owner: search}}
spec:
  selector: {matchLabels: {app: queue}}
  template: {metadata: {labels: {app: queue}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-0
  namespace: shop
  labels: {app: web}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true}]
spec:
  containers: [{name: app, resources: {requests: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  namespace: shop
  labels: {app: web}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: web, controller: true}]
spec:
  containers: [{name: app, resources: {requests: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  namespace: shop
  labels: {app: db}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
spec:
  containers: [{name: app, resources: {requests: {cpu: 2, memory: 4Gi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: db-1
  namespace: shop
  labels: {app: db}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, controller: true}]
spec:
  containers: [{name: app, resources: {requests: {cpu: 2, memory: 4Gi}}}]
---
apiVersion: v1
kind: Pod
metadata:
  name: queue-0
  namespace: shop
  labels: {app: queue}
  ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: queue, controller: true}]
spec:
  containers: [{name: app, resources: {requests: {cpu: 500m, memory: 2Gi}}}]
