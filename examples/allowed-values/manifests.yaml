apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {example.com/enforce: "true"}}
---
apiVersion: v1
kind: Namespace
metadata: {name: sandbox}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {team: paymnets, cost-center: cc-42}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: trial, namespace: sandbox, labels: {team: search, cost-center: tbd}}
