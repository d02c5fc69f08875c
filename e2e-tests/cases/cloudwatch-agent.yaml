name: the agent's HPA gets filtered labels and identity
settings: {rules: [{labels: ["*"], exclude: ["build.internal/*"]}], operators: [cloudwatch-agent]}
cluster:
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: AmazonCloudWatchAgent
    metadata: {name: metrics, namespace: store, labels: {team: cart, build.internal/id: "41"}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: metrics
    namespace: store
    ownerReferences:
      - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
        kind: AmazonCloudWatchAgent
        name: metrics
        controller: true
  spec:
    scaleTargetRef: {apiVersion: cloudwatch.aws.amazon.com/v1alpha1, kind: AmazonCloudWatchAgent, name: metrics}
lookups: [get AmazonCloudWatchAgent metrics]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: amazon-cloudwatch-agent
        app.kubernetes.io/instance: store.metrics
        app.kubernetes.io/managed-by: amazon-cloudwatch-agent-operator
        app.kubernetes.io/part-of: amazon-cloudwatch-agent
        team: cart
---
name: "no other kind gets identity, since the operator deletes by it"
settings: {rules: [{labels: [team]}], operators: [cloudwatch-agent]}
cluster:
  - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
    kind: AmazonCloudWatchAgent
    metadata: {name: metrics, namespace: store, labels: {team: cart, build.internal/id: "41"}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata:
    name: notes
    namespace: store
    ownerReferences:
      - apiVersion: cloudwatch.aws.amazon.com/v1alpha1
        kind: AmazonCloudWatchAgent
        name: metrics
        controller: true
lookups: [get AmazonCloudWatchAgent metrics]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
