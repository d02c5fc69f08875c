name: a link by label
settings:
  rules: [{labels: [team, widget]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{owner: Widget, children: [ConfigMap], byLabel: widget}]
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: notes, namespace: store, labels: {widget: a}}
lookups: [get Widget a]
expect: {patch: [{op: add, path: /metadata/labels/team, value: cart}]}
---
name: a changed link label leads to the new parent
settings:
  rules: [{labels: [team, widget]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{owner: Widget, children: [ConfigMap], byLabel: widget}]
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: store, labels: {widget: b, team: first}}
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: b, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: notes, namespace: store, labels: {widget: a}}
lookups: [get Widget a, get Widget b, get fresh Widget a, get fresh Widget b]
expect:
  patch:
    - {op: add, path: /metadata/labels/team, value: cart}
    - {op: replace, path: /metadata/labels/widget, value: b}
  warnings:
    - >-
      [conflicting-label] ConfigMap `notes` has the label `widget=a`, but it is `b` on Widget `a`; it was
      overwritten; write `widget=b` or leave the label out
---
name: a link label that leads back is pinned
settings:
  rules: [{labels: [team, widget]}]
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{owner: Widget, children: [ConfigMap], byLabel: widget}]
cluster:
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: store, labels: {widget: b, team: cart}}
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: b, namespace: store, labels: {widget: a, team: second}}
object:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: notes, namespace: store, labels: {widget: a}}
lookups: [get Widget a, get Widget b]
expect:
  patch: [{op: add, path: /metadata/labels/team, value: cart}]
  warnings:
    - >-
      [pinned-label] ConfigMap `notes` has the label `widget=a`, but it is `b` on Widget `a`; it is left alone
      because changing it would link the object to another owner and back; make the owners agree
---
name: a stale entry for a link label does not leave work for a second pass
settings:
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links: [{owner: Widget, children: [PersistentVolumeClaim], byLabel: widget}]
  rules: [{labels: [widget]}, {labels: ["*"], from: [Widget], track: true}]
cluster:
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: store, labels: {widget: a}}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}}
      volumeClaimTemplates: [{metadata: {name: data}}]
  - apiVersion: example.com/v1
    kind: Widget
    metadata: {name: a, namespace: store, labels: {team: cart}}
object:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: data-db-0, namespace: store, annotations: {label-consistency/persistentvolumeclaim: widget}}
lookups: [get StatefulSet db, get Widget a]
expect:
  patch:
    - {op: replace, path: /metadata/annotations/label-consistency~1persistentvolumeclaim, value: team}
    - {op: add, path: /metadata/labels, value: {team: cart, widget: a}}
