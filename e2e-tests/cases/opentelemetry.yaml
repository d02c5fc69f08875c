name: the collector's HPA gets its labels and identity
settings: {rules: [{labels: ["*"]}], operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart, app.kubernetes.io/name: mine}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces, controller: true}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/instance: store.traces
        app.kubernetes.io/managed-by: opentelemetry-operator
        app.kubernetes.io/part-of: opentelemetry
        team: cart
---
name: "the same as v2beta2, with an owner version that is not served"
settings: {rules: [{labels: ["*"]}], operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart, app.kubernetes.io/name: mine}}
faults: {opentelemetry.io/v1alpha1/OpenTelemetryCollector: notServed}
object:
  apiVersion: autoscaling/v2beta2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1alpha1, kind: OpenTelemetryCollector, name: traces, controller: true}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1alpha1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces, get OpenTelemetryCollector traces]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/instance: store.traces
        app.kubernetes.io/managed-by: opentelemetry-operator
        app.kubernetes.io/part-of: opentelemetry
        team: cart
---
name: the same with an owner version that is not granted
settings: {rules: [{labels: ["*"]}], operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart, app.kubernetes.io/name: mine}}
faults: {opentelemetry.io/v1alpha1/OpenTelemetryCollector: notGranted}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1alpha1, kind: OpenTelemetryCollector, name: traces, controller: true}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1alpha1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces, get OpenTelemetryCollector traces]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/instance: store.traces
        app.kubernetes.io/managed-by: opentelemetry-operator
        app.kubernetes.io/part-of: opentelemetry
        team: cart
---
name: a user's HPA on the collector gets no identity
settings: {rules: [{labels: ["*"]}], operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart, app.kubernetes.io/name: mine}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: mine, namespace: store}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces]
expect: {patch: [{op: add, path: /metadata/labels, value: {team: cart}}]}
---
name: a different identity value is reported and left
settings: {operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {team: cart, app.kubernetes.io/name: mine}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    labels:
      app.kubernetes.io/managed-by: opentelemetry-operator
      app.kubernetes.io/part-of: mine
      app.kubernetes.io/component: opentelemetry-collector
      app.kubernetes.io/instance: store.traces
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces, controller: true}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces]
expect:
  warnings:
    - >-
      [conflicting-label] HorizontalPodAutoscaler `traces-collector` has the label `app.kubernetes.io/part-of=mine`,
      but it is set to `opentelemetry` under OpenTelemetryCollector `traces` (profile `opentelemetry`); change it to
      `app.kubernetes.io/part-of=opentelemetry`
---
name: identity outranks labels
settings: {rules: [{labels: [app.kubernetes.io/part-of]}], operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata: {name: traces, namespace: store, labels: {app.kubernetes.io/part-of: mine}}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces, controller: true}
  spec: {scaleTargetRef: {apiVersion: opentelemetry.io/v1beta1, kind: OpenTelemetryCollector, name: traces}}
lookups: [get OpenTelemetryCollector traces]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/instance: store.traces
        app.kubernetes.io/managed-by: opentelemetry-operator
        app.kubernetes.io/part-of: opentelemetry
---
name: an instance over 63 characters is left to the operator
settings: {operators: [opentelemetry]}
cluster:
  - apiVersion: opentelemetry.io/v1beta1
    kind: OpenTelemetryCollector
    metadata:
      name: tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt
      namespace: store
      labels: {team: cart, app.kubernetes.io/name: mine}
object:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    name: traces-collector
    namespace: store
    ownerReferences:
      - apiVersion: opentelemetry.io/v1beta1
        kind: OpenTelemetryCollector
        name: tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt
        controller: true
  spec:
    scaleTargetRef:
      apiVersion: opentelemetry.io/v1beta1
      kind: OpenTelemetryCollector
      name: tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt
lookups: [get OpenTelemetryCollector tttttttttttttttttttttttttttttttttttttttttttttttttttttttttttt]
expect:
  patch:
    - op: add
      path: /metadata/labels
      value:
        app.kubernetes.io/component: opentelemetry-collector
        app.kubernetes.io/managed-by: opentelemetry-operator
        app.kubernetes.io/part-of: opentelemetry
