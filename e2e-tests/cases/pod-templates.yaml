name: a new workload gets its labels in the template
settings: {rules: [{labels: [team], podTemplate: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect: {patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]}
---
name: so does a CronJob
settings: {rules: [{labels: [team], podTemplate: true}]}
object:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: digest, namespace: store, labels: {team: cart}}
  spec: {jobTemplate: {spec: {template: {metadata: {labels: {app: digest}}}}}}
lookups: []
expect: {patch: [{op: add, path: /spec/jobTemplate/spec/template/metadata/labels/team, value: cart}]}
---
name: labels that other rules add count
settings: {rules: [{labels: [team], from: [Namespace]}, {labels: [team], podTemplate: true}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: [get Namespace store]
expect:
  patch:
    - {op: add, path: /metadata/labels, value: {team: retail}}
    - {op: add, path: /spec/template/metadata/labels/team, value: retail}
---
name: "with from, the source's value is used"
settings: {rules: [{labels: [team], from: [Namespace], podTemplate: true, onConflict: keep}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: [get Namespace store]
expect: {patch: [{op: add, path: /spec/template/metadata/labels/team, value: retail}]}
---
name: a workload with a controller keeps its template
settings: {rules: [{labels: [team], podTemplate: true}]}
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: w, namespace: store, labels: {team: cart}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: api
    namespace: store
    labels: {team: cart}
    ownerReferences: [{apiVersion: example.com/v1, kind: Widget, name: w, controller: true}]
  spec: {selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}}}
lookups: [get Widget w]
expect: {}
---
name: relabelling the workload starts no rollout
settings: {rules: [{labels: [team], podTemplate: true}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api, team: cart}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: renamed}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect: {patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]}
---
name: nor does turning the policy on
settings: {rules: [{labels: [team], podTemplate: true, action: reject}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect: {}
---
name: a rollout that happens anyway adds missing keys
settings: {rules: [{labels: [team], podTemplate: true}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:2"}]}}
lookups: []
expect: {patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]}
---
name: and drops a key that its source lacks
settings: {rules: [{labels: [team], podTemplate: true}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api, team: cart}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:2"}]}}
lookups: []
expect: {}
---
name: but not while the source is unread
settings: {rules: [{labels: [team], from: [Namespace], podTemplate: true}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}}
faults: {Namespace: forbidden}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api, team: cart}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:2"}]}}
lookups: [get Namespace store]
expect:
  patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]
  warnings:
    - >-
      [lookup-failed] cannot read Namespace `store`: RBAC denies it; grant the service account `get` on v1 Namespace
---
name: a Job's immutable template is only put back
settings: {rules: [{labels: [team, env], podTemplate: true}]}
oldObject:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: once, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: once}}
    template: {metadata: {labels: {app: once, team: cart}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: once, namespace: store, labels: {team: cart, env: prod}}
  spec:
    selector: {matchLabels: {app: once}}
    template: {metadata: {labels: {app: once}}, spec: {containers: [{name: app, image: "app:2"}]}}
lookups: []
expect: {patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]}
---
name: a declared value is pinned
settings: {rules: [{labels: [team], podTemplate: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api, team: mine}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect:
  warnings:
    - >-
      [pinned-label] the pod template of Deployment `api` has the label `team=mine`, but it is `cart` on Deployment
      `api`; it is left alone because the template declares it; change it there
---
name: reject refuses a new template without the label
settings: {rules: [{labels: [team], podTemplate: true, action: reject}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect:
  rejection:
    code: 403
    message: >-
      [missing-label] the pod template of Deployment `api` lacks the label `team`, which is `cart` on Deployment
      `api`; add `team=cart`
---
name: templates are not audited
settings: {rules: [{labels: [team], podTemplate: true}]}
audit: true
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}, uid: u1}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:1"}]}}
lookups: []
expect: {}
---
name: a key whose source has an invalid value is not dropped
settings: {rules: [{from: [Namespace], podTemplate: true, set: {team: "{.owner.metadata.annotations.team}"}}]}
cluster:
  - apiVersion: v1
    kind: Namespace
    metadata: {name: store, labels: {team: retail, env: prod}, annotations: {team: two words}}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api, team: cart}}, spec: {containers: [{name: app, image: "app:1"}]}}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    selector: {matchLabels: {app: api}}
    template: {metadata: {labels: {app: api}}, spec: {containers: [{name: app, image: "app:2"}]}}
lookups: [get Namespace store, get fresh Namespace store]
expect:
  patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]
  warnings:
    - >-
      [invalid-value] the value for `team` from Namespace `store` is not valid in a label, so it is not written; make
      it at most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end
---
name: a respelt quantity is no change
settings: {rules: [{labels: [team], podTemplate: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    template:
      metadata: {labels: {app: api}}
      spec: {containers: [{resources: {limits: {memory: '1073741824'}}, env: [{value: 1Gi}]}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    template:
      metadata: {labels: {app: api}}
      spec: {containers: [{resources: {limits: {memory: 1Gi}}, env: [{value: 1Gi}]}]}
lookups: []
expect: {}
---
name: a respelt variable is one
settings: {rules: [{labels: [team], podTemplate: true}]}
object:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    template:
      metadata: {labels: {app: api}}
      spec: {containers: [{resources: {limits: {memory: 1Gi}}, env: [{value: '1073741824'}]}]}
oldObject:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: api, namespace: store, labels: {team: cart}}
  spec:
    template:
      metadata: {labels: {app: api}}
      spec: {containers: [{resources: {limits: {memory: 1Gi}}, env: [{value: 1Gi}]}]}
lookups: []
expect:
  patch: [{op: add, path: /spec/template/metadata/labels/team, value: cart}]
