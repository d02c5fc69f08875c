operators:
  - name: argo-rollouts
    kinds:
      - kind: Rollout
        group: argoproj.io
        plural: rollouts
        shortNames: [ro]
        versions: [v1alpha1]
        scaleSelector: .status.selector
rules:
  - labels: [team]
autoscalerChecks: {}
