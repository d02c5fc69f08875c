apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata: {name: gateway, namespace: shop, labels: {team: payments}}
spec: {autoscaler: {maxReplicas: 10}}
---
# As an old operator made it.
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway-collector
  namespace: shop
  ownerReferences:
    - apiVersion: opentelemetry.io/v1alpha1
      kind: OpenTelemetryCollector
      name: gateway
      controller: true
spec:
  scaleTargetRef:
    apiVersion: opentelemetry.io/v1alpha1
    kind: OpenTelemetryCollector
    name: gateway
  maxReplicas: 10
