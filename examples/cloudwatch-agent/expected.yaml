HorizontalPodAutoscaler shop/agent:
  labels:
    app.kubernetes.io/component: amazon-cloudwatch-agent
    app.kubernetes.io/instance: shop.agent
    app.kubernetes.io/managed-by: amazon-cloudwatch-agent-operator
    app.kubernetes.io/part-of: amazon-cloudwatch-agent
    team: payments
