command: [grove-operator, --config=config.json]
env: {GROVE_INIT_CONTAINER_IMAGE: example.com/grove-init}
files:
  config.json:
    apiVersion: operator.config.grove.io/v1alpha1
    kind: OperatorConfiguration
    runtimeClientConnection: {qps: 100, burst: 150}
    leaderElection: {enabled: false}
    server:
      webhooks: {serverCertDir: /tmp/k8s-webhook-server/serving-certs, certProvisionMode: manual}
      healthProbes: {port: 9444}
      metrics: {port: 9445}
groups: [grove.io, scheduler.grove.io]
# The operator's webhooks are not registered, so this spells out its defaults.
owners:
  - apiVersion: grove.io/v1alpha1
    kind: PodCliqueSet
    metadata: {name: llm}
    spec:
      replicas: 1
      template:
        terminationDelay: 4h
        cliqueStartupType: CliqueStartupTypeAnyOrder
        headlessServiceConfig: {publishNotReadyAddresses: true}
        cliques:
          - name: router
            spec:
              roleName: router
              replicas: 1
              minAvailable: 1
              podSpec: &pod {restartPolicy: Always, containers: [{name: app, image: example.com/app:1}]}
              autoScalingConfig: &scaling
                minReplicas: 1
                maxReplicas: 3
                metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
          - name: worker
            spec: {roleName: worker, replicas: 1, minAvailable: 1, podSpec: *pod}
        podCliqueScalingGroups:
          - {name: decode, cliqueNames: [worker], replicas: 2, minAvailable: 1, scaleConfig: *scaling}
counts:
  PodCliqueSet: 1
  PodCliqueScalingGroup: 1
  PodClique: 3
  PodGang: 2
  Pod: 3
  HorizontalPodAutoscaler: 2
  Service: 1
  ServiceAccount: 1
  Secret: 1
  Role: 1
  RoleBinding: 1
outOfScope: [Secret/llm-ic-sat, "Role/grove.io:pcs:llm", "RoleBinding/grove.io:pcs:llm"]
randomNames: [Pod/llm-0-router-, Pod/llm-0-decode-0-worker-, Pod/llm-0-decode-1-worker-]
randomFields: [kubernetes.io/service-account.uid]
promises:
  PodClique/llm-0-router: {app.kubernetes.io/component: pcs-podclique}
  PodClique/llm-0-decode-0-worker: {app.kubernetes.io/component: pcsg-podclique}
