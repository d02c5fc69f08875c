name: grove
kinds:
  - kind: PodCliqueSet
    group: grove.io
    plural: podcliquesets
    shortNames: [pcs]
    versions: [v1alpha1]
    scaleSelector: .status.hpaPodSelector
    # Its PodGangs do, and a change of labels alone starts no reconcile.
    childrenInheritMetadata: true
  # The PodCliqueSet's former name.
  - kind: PodGangSet
    group: grove.io
    plural: podgangsets
    shortNames: [pgs]
    versions: [v1alpha1]
    scaleSelector: .status.hpaPodSelector
  - kind: PodCliqueScalingGroup
    group: grove.io
    plural: podcliquescalinggroups
    shortNames: [pcsg]
    versions: [v1alpha1]
    scaleSelector: .status.selector
    scaleSelectorRequires:
      grove.io/podcliquescalinggroup: "{.owner.metadata.name}"
  - kind: PodClique
    group: grove.io
    plural: podcliques
    shortNames: [pclq]
    versions: [v1alpha1]
    scaleSelector: .status.hpaPodSelector
    scaleSelectorRequires:
      grove.io/podclique: "{.owner.metadata.name}"
    childrenInheritMetadata: true
  - {kind: PodGang, group: scheduler.grove.io, plural: podgangs, shortNames: [pg], versions: [v1alpha1]}
identity:
  - to: [PodClique.grove.io]
    controlledBy: [PodCliqueScalingGroup.grove.io]
    set: {app.kubernetes.io/component: pcsg-podclique}
  - to: [PodClique.grove.io]
    controlledBy: [PodCliqueSet.grove.io]
    set: {app.kubernetes.io/component: pcs-podclique}
  - to: [PodClique.grove.io]
    controlledBy: [PodGangSet.grove.io]
    set: {app.kubernetes.io/component: pgs-podclique}
reservedLabels: [grove.io/*]
