apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: platform, cost-center: cc-1}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}}
