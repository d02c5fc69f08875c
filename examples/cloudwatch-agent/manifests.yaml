apiVersion: cloudwatch.aws.amazon.com/v1alpha1
kind: AmazonCloudWatchAgent
metadata: {name: agent, namespace: shop, labels: {team: payments, ci.example.com/run: run-812}}
spec: {mode: deployment}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: agent
  namespace: shop
  ownerReferences:
    - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
      kind: AmazonCloudWatchAgent
      name: agent
      controller: true
spec:
  scaleTargetRef:
    apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: AmazonCloudWatchAgent
    name: agent
  maxReplicas: 10
