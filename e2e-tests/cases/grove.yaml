name: a clique of a set
settings: {rules: [{labels: ["*"]}], operators: [grove]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: chat, namespace: store, labels: {team: cart}}
object:
  apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-0-w
    namespace: store
    ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
lookups: [get PodCliqueSet chat]
expect:
  patch: [{op: add, path: /metadata/labels, value: {app.kubernetes.io/component: pcs-podclique, team: cart}}]
---
name: a clique of a scaling group
settings: {operators: [grove]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueScalingGroup
    metadata:
      name: chat-0-g
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
object:
  apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-0-w
    namespace: store
    ownerReferences:
      - {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: chat-0-g, controller: true}
lookups: [get PodCliqueScalingGroup chat-0-g]
expect: {patch: [{op: add, path: /metadata/labels, value: {app.kubernetes.io/component: pcsg-podclique}}]}
---
name: a clique of a legacy PodGangSet
settings: {operators: [grove]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodGangSet
    metadata: {name: chat, namespace: store}
object:
  apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-0-w
    namespace: store
    ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodGangSet, name: chat, controller: true}]
lookups: [get PodGangSet chat]
expect: {patch: [{op: add, path: /metadata/labels, value: {app.kubernetes.io/component: pgs-podclique}}]}
---
name: a wrong component is reported
settings: {operators: [grove]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueScalingGroup
    metadata:
      name: chat-0-g
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
object:
  apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-0-w
    namespace: store
    labels: {app.kubernetes.io/component: pgs-podclique}
    ownerReferences:
      - {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: chat-0-g, controller: true}
lookups: [get PodCliqueScalingGroup chat-0-g]
expect:
  warnings:
    - >-
      [conflicting-label] PodClique `chat-0-w` has the label `app.kubernetes.io/component=pgs-podclique`, but it is
      set to `pcsg-podclique` under PodCliqueScalingGroup `chat-0-g` (profile `grove`); change it to
      `app.kubernetes.io/component=pcsg-podclique`
---
name: a set rule corrects it
settings:
  rules: [{set: {app.kubernetes.io/component: pcsg-podclique}, to: [PodClique], from: [PodCliqueScalingGroup]}]
  operators: [grove]
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueScalingGroup
    metadata:
      name: chat-0-g
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
object:
  apiVersion: grove.io/v1alpha1
  kind: PodClique
  metadata:
    name: chat-0-w
    namespace: store
    labels: {app.kubernetes.io/component: pgs-podclique}
    ownerReferences:
      - {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: chat-0-g, controller: true}
lookups: [get PodCliqueScalingGroup chat-0-g, get fresh PodCliqueScalingGroup chat-0-g]
expect:
  patch: [{op: replace, path: /metadata/labels/app.kubernetes.io~1component, value: pcsg-podclique}]
  warnings:
    - >-
      [conflicting-label] PodClique `chat-0-w` has the label `app.kubernetes.io/component=pgs-podclique`, but it is
      set to `pcsg-podclique` under PodCliqueScalingGroup `chat-0-g`; it was overwritten; write
      `app.kubernetes.io/component=pcsg-podclique` or leave the label out
---
name: a selector without the clique's own label is caught
settings: {operators: [grove], autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      name: chat-0-w
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
    status: {hpaPodSelector: "app.kubernetes.io/name=chat-0-w"}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: chat-0-w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: grove.io/v1alpha1, kind: PodClique, name: chat-0-w}}
lookups:
  - get PodClique chat-0-w
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
  - get fresh PodClique chat-0-w
expect:
  rejection:
    code: 403
    message: >-
      [selector-misses-pods] HorizontalPodAutoscaler `chat-0-w` targets PodClique `chat-0-w`, whose selector
      `app.kubernetes.io/name=chat-0-w` lacks `grove.io/podclique=chat-0-w`, which marks its Pods; upgrade the
      operator that publishes it
---
name: a selector with the group's own label passes
settings: {operators: [grove], autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueScalingGroup
    metadata:
      name: chat-0-g
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
    status: {selector: "grove.io/podcliquescalinggroup in (chat-0-g)"}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: chat-0-g, namespace: store}
  spec: {scaleTargetRef: {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: chat-0-g}}
lookups:
  - get PodCliqueScalingGroup chat-0-g
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - list HorizontalPodAutoscaler
expect: {}
---
name: an unpublished selector is no finding
settings: {operators: [grove], autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueScalingGroup
    metadata:
      name: chat-0-g
      namespace: store
      ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: chat, controller: true}]
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: chat-0-g, namespace: store}
  spec: {scaleTargetRef: {apiVersion: grove.io/v1alpha1, kind: PodCliqueScalingGroup, name: chat-0-g}}
lookups: [get PodCliqueScalingGroup chat-0-g, list HorizontalPodAutoscaler]
expect: {}
---
name: a Pod tracks what it inherits of its clique's tracked labels
settings: {operators: [grove], rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodClique
    metadata:
      name: llm-0-a
      namespace: store
      labels: {team: platform}
      annotations: {label-consistency/podclique: team}
object:
  apiVersion: v1
  kind: Pod
  metadata:
    name: llm-0-a-x
    namespace: store
    labels: {team: platform}
    annotations: {label-consistency/podclique: team}
    ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodClique, name: llm-0-a, controller: true}]
lookups: [get PodClique llm-0-a]
expect:
  patch: [{op: add, path: /metadata/annotations/label-consistency~1pod, value: team}]
---
name: a new PodGang tracks the labels that its PodCliqueSet tracks
settings: {operators: [grove], rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: llm, namespace: store, labels: {team: cart}, annotations: {label-consistency/podcliqueset: team}}
object:
  apiVersion: scheduler.grove.io/v1alpha1
  kind: PodGang
  metadata:
    name: llm-0
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/podcliqueset: team}
    ownerReferences: [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: llm, controller: true}]
lookups: [get PodCliqueSet llm]
expect:
  patch: [{op: add, path: /metadata/annotations/label-consistency~1podgang, value: team}]
---
name: so does one that gets them in an update
settings: {operators: [grove], rules: [{labels: [team], track: true}]}
cluster:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: llm, namespace: store, labels: {team: cart}, annotations: {label-consistency/podcliqueset: team}}
object:
  apiVersion: scheduler.grove.io/v1alpha1
  kind: PodGang
  metadata:
    name: llm-0
    namespace: store
    labels: {team: cart}
    annotations: {label-consistency/podcliqueset: team}
    ownerReferences: &owners [{apiVersion: grove.io/v1alpha1, kind: PodCliqueSet, name: llm, controller: true}]
oldObject:
  apiVersion: scheduler.grove.io/v1alpha1
  kind: PodGang
  metadata: {name: llm-0, namespace: store, ownerReferences: *owners}
lookups: [get PodCliqueSet llm, get fresh PodCliqueSet llm]
expect:
  patch: [{op: add, path: /metadata/annotations/label-consistency~1podgang, value: team}]
