command:
  - keda-operator
  - --cert-dir=/tmp/k8s-webhook-server/serving-certs
  - --metrics-bind-address=0
  - --health-probe-bind-address=0
env: {WATCH_NAMESPACE: "", POD_NAMESPACE: default}
groups: [keda.sh, eventing.keda.sh]
owners:
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata: {name: web}
    spec:
      scaleTargetRef: {name: web}
      minReplicaCount: 1
      # Active for all but one minute of the year.
      triggers: &always
        - {type: cron, metadata: {timezone: UTC, start: "1 0 1 1 *", end: "0 0 1 1 *", desiredReplicas: "1"}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    # Adding the finalizer would start a second scale loop, and now and then a second Job.
    metadata: {name: batch, finalizers: [finalizer.keda.sh]}
    spec:
      maxReplicaCount: 1
      triggers: *always
      jobTargetRef: &job
        template: {spec: {restartPolicy: Never, containers: &containers [{name: app, image: example.com/app:1}]}}
resources:
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: *containers}}
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: other, labels: {team: target}}
    spec:
      selector: {matchLabels: {app: other}}
      template: {metadata: {labels: {app: other}}, spec: {containers: *containers}}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: other
      labels: {cost-center: private}
      annotations: {scaledobject.keda.sh/hpa-excluded-labels: cost-center}
    spec: {scaleTargetRef: {name: other}, minReplicaCount: 1, triggers: *always}
  - apiVersion: keda.sh/v1alpha1
    kind: ScaledJob
    metadata:
      name: other
      finalizers: [finalizer.keda.sh]
      labels: {team: jobs, cost-center: private}
      annotations: {scaledjob.keda.sh/job-excluded-labels: cost-center}
    spec: {maxReplicaCount: 1, triggers: *always, jobTargetRef: *job}
counts: {ScaledObject: 2, ScaledJob: 2, Deployment: 2, ReplicaSet: 2, Job: 2, Pod: 4, HorizontalPodAutoscaler: 2}
bystanders:
  - Deployment/
  - ReplicaSet/
  - Pod/web-
  - Pod/other-
  - Job/other-
  - ScaledObject/other
  - ScaledJob/other
  - HorizontalPodAutoscaler/keda-hpa-other
randomNames: [Pod/batch-, Pod/other-]
belowStaleCopies: [Pod/batch-]
promises:
  HorizontalPodAutoscaler/keda-hpa-other: {team: target, cost-center: null}
  Job/other-: {team: jobs, cost-center: null}
