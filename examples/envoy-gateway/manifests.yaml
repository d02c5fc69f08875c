apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy, labels: {team: platform}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: shop, labels: {team: payments}}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: envoy-shop-edge
  namespace: envoy-gateway-system
  labels:
    gateway.envoyproxy.io/owning-gateway-name: edge
    gateway.envoyproxy.io/owning-gateway-namespace: shop
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, name: envoy}]
---
# With `mergeGateways`, one proxy serves the whole class.
apiVersion: v1
kind: Service
metadata:
  name: envoy-merged
  namespace: envoy-gateway-system
  ownerReferences: [{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, name: envoy}]
