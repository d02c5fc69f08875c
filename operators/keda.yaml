name: keda
kinds:
  - kind: ScaledObject
    group: keda.sh
    plural: scaledobjects
    shortNames: [so]
    versions: [v1alpha1]
    scaleTarget:
      path: .spec.scaleTargetRef
      defaultKind: Deployment
      hpaNames:
        - "{.owner.spec.advanced.horizontalPodAutoscalerConfig.name}"
        - keda-hpa-{.owner.metadata.name}
    excludeAnnotation: scaledobject.keda.sh/hpa-excluded-labels
  - kind: ScaledJob
    group: keda.sh
    plural: scaledjobs
    shortNames: [sj]
    versions: [v1alpha1]
    excludeAnnotation: scaledjob.keda.sh/job-excluded-labels
    childrenInheritMetadata: true
