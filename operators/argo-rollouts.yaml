name: argo-rollouts
kinds:
  - kind: Rollout
    group: argoproj.io
    plural: rollouts
    shortNames: [ro]
    versions: [v1alpha1]
    scaleSelector: .status.selector
  - kind: Experiment
    group: argoproj.io
    plural: experiments
    shortNames: [exp]
    versions: [v1alpha1]
  - kind: AnalysisRun
    group: argoproj.io
    plural: analysisruns
    shortNames: [ar]
    versions: [v1alpha1]
links:
  - owner: Deployment
    children: [Rollout.argoproj.io]
    byPath: .spec.workloadRef.name
  # People make the stable, canary and preview Services, and the controller marks them.
  - owner: Rollout
    children: [Service]
    byPath: .metadata.annotations['argo-rollouts.argoproj.io/managed-by-rollouts']
  # An analysis Job that runs in another namespace can have no ownerReference.
  - owner: AnalysisRun
    children: [Job]
    byPath: .metadata.annotations['analysisrun.argoproj.io/name']
    namespace:
      byPath: .metadata.annotations['analysisrun.argoproj.io/namespace']
leaveAlone:
  - owner: Rollout
    kinds: [Ingress]
    because: Argo Rollouts would take any label off its canary Ingress again
# Analysis runs are found by these.
reservedLabels: [rollout-type, step-index]
