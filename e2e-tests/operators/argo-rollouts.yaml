command: [rollouts-controller, --leader-elect=false]
groups: [argoproj.io]
owners:
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: &containers [{name: app, image: example.com/app:1}]}
      strategy:
        canary:
          stableService: web-stable
          canaryService: web-canary
          trafficRouting: {nginx: {stableIngress: front}}
          steps: [{setWeight: 50}, {pause: {}}]
  - apiVersion: apps/v1
    kind: Deployment
    metadata: {name: lender}
    spec:
      replicas: 0
      selector: {matchLabels: {app: lender}}
      template: {metadata: {labels: {app: lender}}, spec: {containers: *containers}}
  - apiVersion: argoproj.io/v1alpha1
    kind: Experiment
    metadata: {name: trial}
    spec:
      templates:
        - name: baseline
          selector: {matchLabels: {app: trial}}
          template: {metadata: {labels: {app: trial}}, spec: {containers: *containers}}
      analyses: [{name: smoke, templateName: smoke}]
resources:
  - apiVersion: v1
    kind: Service
    metadata: {name: web-stable}
    spec: &service {selector: {app: web}, ports: [{port: 80}]}
  - {apiVersion: v1, kind: Service, metadata: {name: web-canary}, spec: *service}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front}
    spec:
      rules:
        - http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web-stable, port: {number: 80}}}}]}
  - apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: web}
    spec: {scaleTargetRef: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web}, maxReplicas: 2}
  - apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    metadata: {name: borrower}
    spec:
      workloadRef: {apiVersion: apps/v1, kind: Deployment, name: lender}
      strategy: {canary: {}}
  - apiVersion: argoproj.io/v1alpha1
    kind: AnalysisTemplate
    metadata: {name: smoke}
    spec:
      metrics:
        - name: probe
          provider: {job: {spec: {template: {spec: {restartPolicy: Never, containers: *containers}}}}}
counts:
  AnalysisRun: 1
  AnalysisTemplate: 1
  Deployment: 1
  Experiment: 1
  HorizontalPodAutoscaler: 1
  Ingress: 2
  Job: 1
  Pod: 4
  ReplicaSet: 4
  Rollout: 2
  Service: 2
counters: [rollout.argoproj.io/revision-history, rollout.argoproj.io/workload-generation]
leftAlone: [Ingress/web-front-canary]
bystanders: [Ingress/front, AnalysisTemplate/]
promises:
  Rollout/borrower: {team: cart}
  Service/web-stable: {team: cart}
