name: a sound HPA passes
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: other, namespace: store}
    spec: {selector: {matchLabels: {app: other}}, template: {metadata: {labels: {app: other}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect: {}
---
name: a built-in kind in the wrong group
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: v1, kind: Deployment, name: api}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [target-invalid] HorizontalPodAutoscaler `api` targets Deployment `api` in `v1`, which has no such kind; write
      `apiVersion: apps/v1`
---
name: an HPA on a DaemonSet
settings: {autoscalerChecks: {action: reject}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: agent, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: DaemonSet, name: agent}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [target-invalid] HorizontalPodAutoscaler `agent` targets DaemonSet `agent`, which has no replicas to scale;
      target a Deployment or StatefulSet instead
---
name: a VPA on a DaemonSet is fine
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent, namespace: store}
    spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: agent, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: DaemonSet, name: agent}}
lookups:
  - get DaemonSet agent
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list VerticalPodAutoscaler
expect: {}
---
name: a missing target never rejects
settings: {autoscalerChecks: {action: reject}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api, list HorizontalPodAutoscaler]
expect:
  warnings:
    - >-
      [target-missing] HorizontalPodAutoscaler `api` targets Deployment `api`, which does not exist; create it, or
      correct the reference
---
name: another workload's Pods match
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
  - get fresh Deployment api
  - get fresh Job migrate
expect:
  rejection:
    code: 403
    message: >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of Job `migrate`; give those Pods another `app`, or select on a label that only the target's
      Pods have
---
name: the checks warn by default
settings: {autoscalerChecks: {}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of Job `migrate`; give those Pods another `app`, or select on a label that only the target's
      Pods have
---
name: matchExpressions are evaluated
settings: {autoscalerChecks: {}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec:
      selector: {matchExpressions: [{key: app, operator: In, values: [api, other]}]}
      template: {metadata: {labels: {app: api}}}
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: other, namespace: store}
    spec: {selector: {matchLabels: {app: other}}, template: {metadata: {labels: {app: other}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app in (api,other)`
      also matches the Pods of StatefulSet `other`; give those Pods another `app`, or select on a label that only the
      target's Pods have
---
name: a CronJob stands for its Jobs
settings: {autoscalerChecks: {}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: digest, namespace: store}
    spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: api}}}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: digest-1
      namespace: store
      ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of CronJob `digest`; give those Pods another `app`, or select on a label that only the
      target's Pods have
---
name: labels that the rules would add count
settings: {rules: [{labels: [team], to: [Pod]}], autoscalerChecks: {}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {team: cart}}, template: {metadata: {labels: {team: cart}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: other, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: other}}, template: {metadata: {labels: {app: other}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `team=cart` also
      matches the Pods of Deployment `other`; give those Pods another `team`, or select on a label that only the
      target's Pods have
---
name: a terminating workload does not count
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store, deletionTimestamp: "2026-03-01T00:00:00Z"}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect: {}
---
name: an offender that only a stale list shows does not reject
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
cached:
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
  - get fresh Deployment api
  - get fresh Job migrate
expect: {}
---
name: an overlap that was there already only warns
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
oldObject:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store, labels: {note: "1"}}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of Job `migrate`; give those Pods another `app`, or select on a label that only the target's
      Pods have
---
name: a custom resource's own workloads are no overlap
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store}
    status: {selector: "app=w,tier in (web,db),!debug"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: w-main
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
    spec: {selector: {matchLabels: {app: w, tier: web}}, template: {metadata: {labels: {app: w, tier: web}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups:
  - get Widget w
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - list HorizontalPodAutoscaler
expect: {}
---
name: a custom resource's selector misses them
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store}
    status: {selector: "app=w,tier!=web"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: w-main
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
    spec: {selector: {matchLabels: {app: w, tier: web}}, template: {metadata: {labels: {app: w, tier: web}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups:
  - get Widget w
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - list HorizontalPodAutoscaler
  - get fresh Widget w
  - get fresh Deployment w-main
expect:
  rejection:
    code: 403
    message: >-
      [selector-misses-pods] HorizontalPodAutoscaler `w` targets Widget `w`, whose selector `app=w,tier!=web` matches
      none of its Pods; make it agree with the pod template of Deployment `w-main`
---
name: an unparsable selector is unknown
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store}
    status: {selector: "app in (w"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: w-main
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
    spec: {selector: {matchLabels: {app: w, tier: web}}, template: {metadata: {labels: {app: w, tier: web}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups: [get Widget w, list HorizontalPodAutoscaler]
expect: {}
---
name: a Rollout's workloadRef is no overlap
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: api, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: api}}
lookups:
  - get Rollout api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - list HorizontalPodAutoscaler
expect: {}
---
name: a new workload's Pods would be measured
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: canary, namespace: store}
  spec:
    selector: {matchLabels: {app: api, track: canary}}
    template: {metadata: {labels: {app: api, track: canary}}}
lookups:
  - list HorizontalPodAutoscaler
  - list VerticalPodAutoscaler
  - list Deployment
  - get fresh HorizontalPodAutoscaler api
  - get fresh Deployment api
expect:
  rejection:
    code: 403
    message: >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of Deployment `canary`; give those Pods another `app`, or select on a label that only the
      target's Pods have
---
name: the target itself may be written
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: canary, namespace: store}
    spec:
      selector: {matchLabels: {app: api, track: canary}}
      template: {metadata: {labels: {app: api, track: canary}}}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: [list HorizontalPodAutoscaler, list VerticalPodAutoscaler]
expect: {}
---
name: a CronJob's Job is only warned
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: batch/v1
  kind: Job
  metadata:
    name: digest-1
    namespace: store
    ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: digest, controller: true}]
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: [list HorizontalPodAutoscaler, list VerticalPodAutoscaler, list Deployment]
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `app=api` also
      matches the Pods of Job `digest-1`; give those Pods another `app`, or select on a label that only the target's
      Pods have
---
name: two HPAs on one target
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: again, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
  - get fresh Deployment api
  - get fresh HorizontalPodAutoscaler api
expect:
  rejection:
    code: 403
    message: >-
      [duplicate-autoscaler] HorizontalPodAutoscaler `again` and HorizontalPodAutoscaler `api` both target Deployment
      `api`, and would undo each other's work; delete one, and give the other both sets of metrics
---
name: the same where only v2beta2 is served
settings: {autoscalerChecks: {}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
faults: {autoscaling/v2/HorizontalPodAutoscaler: notServed}
object:
  apiVersion: autoscaling/v2beta2
  kind: HorizontalPodAutoscaler
  metadata: {name: again, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [duplicate-autoscaler] HorizontalPodAutoscaler `again` and HorizontalPodAutoscaler `api` both target Deployment
      `api`, and would undo each other's work; delete one, and give the other both sets of metrics
---
name: two active VPAs
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, updatePolicy: {updateMode: Initial}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: again, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list VerticalPodAutoscaler
  - get fresh Deployment api
  - get fresh VerticalPodAutoscaler api
expect:
  rejection:
    code: 403
    message: >-
      [duplicate-autoscaler] VerticalPodAutoscaler `again` and VerticalPodAutoscaler `api` both target Deployment
      `api`, and would undo each other's work; delete one, or set its `updateMode` to `Off`
---
name: "a VPA in mode Off, beside an HPA, is no duplicate"
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
  - apiVersion: autoscaling.k8s.io/v1
    kind: VerticalPodAutoscaler
    metadata: {name: api, namespace: store}
    spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}, updatePolicy: {updateMode: "Off"}}
object:
  apiVersion: autoscaling.k8s.io/v1
  kind: VerticalPodAutoscaler
  metadata: {name: again, namespace: store}
  spec: {targetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list VerticalPodAutoscaler
expect: {}
---
name: skipped checks list nothing
settings: {autoscalerChecks: {skip: [selector-overlap, duplicate-autoscaler]}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
  - apiVersion: batch/v1
    kind: Job
    metadata: {name: migrate, namespace: store}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups: [get Deployment api]
expect: {}
---
name: a kind that is not installed is no failure
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {VerticalPodAutoscaler: notServed}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: canary, namespace: store}
  spec:
    selector: {matchLabels: {app: api, track: canary}}
    template: {metadata: {labels: {app: api, track: canary}}}
lookups: [list HorizontalPodAutoscaler, list VerticalPodAutoscaler]
expect: {}
---
name: a lost connection is one
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
faults: {VerticalPodAutoscaler: unreachable}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: canary, namespace: store}
  spec:
    selector: {matchLabels: {app: api, track: canary}}
    template: {metadata: {labels: {app: api, track: canary}}}
lookups: [list HorizontalPodAutoscaler, list VerticalPodAutoscaler]
expect:
  warnings:
    - >-
      [lookup-failed] cannot list VerticalPodAutoscaler objects: no connection to the API server; check the
      PolicyServer's network and kubeconfig
---
name: a selector can keep Jobs out by their controller's label
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store}
    spec:
      selector:
        matchLabels: {app: api}
        matchExpressions: [{key: batch.kubernetes.io/job-name, operator: DoesNotExist}]
      template: {metadata: {labels: {app: api}}}
  - apiVersion: batch/v1
    kind: CronJob
    metadata: {name: digest, namespace: store}
    spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: api}}}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect: {}
---
name: a custom resource's Pods may be further down
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store}
    status: {selector: "app=w"}
  - apiVersion: example.com/v1
    kind: Widget
    metadata:
      name: part
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
  - apiVersion: batch/v1
    kind: Job
    metadata:
      name: migrate
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
    spec: {selector: {matchLabels: {app: migrate}}, template: {metadata: {labels: {app: migrate}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: w
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: part, controller: true}]
    spec: {selector: {matchLabels: {app: w}}, template: {metadata: {labels: {app: w}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups:
  - get Widget w
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - get Widget part
  - list HorizontalPodAutoscaler
expect: {}
---
name: a workload whose owner is gone only warns
settings: {autoscalerChecks: {action: reject}}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store}
    status: {selector: "app=w"}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: w
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: part, controller: true}]
    spec: {selector: {matchLabels: {app: w}}, template: {metadata: {labels: {app: w}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: w, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Widget, name: w}}
lookups:
  - get Widget w
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - get Widget part
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `w` targets Widget `w`, whose selector `app=w` also matches the Pods
      of Deployment `w`; give those Pods another `app`, or select on a label that only the target's Pods have
---
name: a custom kind in a built-in group
settings: {autoscalerChecks: {}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: GameServerSet, name: game}}
lookups: []
expect:
  warnings:
    - >-
      [target-invalid] HorizontalPodAutoscaler `api` targets GameServerSet `game` in `apps/v1`, which has no such
      kind; write the `apiVersion` of its CustomResourceDefinition
---
name: a selector that misses the Pods three owners down
settings: {autoscalerChecks: {}}
cluster:
  - apiVersion: example.com/v1
    kind: Plane
    metadata: {name: cp, namespace: store}
    status: {selector: cluster=c1}
  - apiVersion: example.com/v1
    kind: Zone
    metadata:
      name: cp-a
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Plane, name: cp, controller: true}]
  - apiVersion: example.com/v1
    kind: Tenant
    metadata:
      name: cp-a-1
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Zone, name: cp-a, controller: true}]
  - {apiVersion: example.com/v1, kind: Tenant, metadata: {name: aaa, namespace: store}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: aaa
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Tenant, name: aaa, controller: true}]
    spec: {selector: {matchLabels: {app: aaa}}, template: {metadata: {labels: {app: aaa}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cp
      namespace: store
      ownerReferences: [{apiVersion: example.com/v1, kind: Tenant, name: cp-a-1, controller: true}]
    spec: {selector: {matchLabels: {app: cp}}, template: {metadata: {labels: {app: cp}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: example.com/v1, kind: Plane, name: cp}}
lookups:
  - get Plane cp
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list Job
  - list CronJob
  - get Tenant cp-a-1
  - get Zone cp-a
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-misses-pods] HorizontalPodAutoscaler `api` targets Plane `cp`, whose selector `cluster=c1` matches
      none of its Pods; make it agree with the pod template of Deployment `cp`
---
name: with only, the rules write nothing and still count for Pods
settings: {rules: [{labels: [team]}], autoscalerChecks: {only: true}}
cluster:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: api, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {team: cart}}, template: {metadata: {labels: {team: cart}}}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: jobs, namespace: store, labels: {team: cart}}
    spec: {selector: {matchLabels: {app: jobs}}, template: {metadata: {labels: {app: jobs}}}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: api, namespace: store}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: api}}
lookups:
  - get Deployment api
  - list Deployment
  - list StatefulSet
  - list DaemonSet
  - list CronJob
  - list Job
  - list HorizontalPodAutoscaler
expect:
  warnings:
    - >-
      [selector-overlap] HorizontalPodAutoscaler `api` targets Deployment `api`, whose selector `team=cart` also
      matches the Pods of Deployment `jobs`; give those Pods another `team`, or select on a label that only the
      target's Pods have
