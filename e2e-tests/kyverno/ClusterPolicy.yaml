apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: team
  annotations:
    pod-policies.kyverno.io/autogen-controllers: none
spec:
  background: false
  rules:
    - name: from-deployment
      match:
        any:
          - resources: {kinds: [Pod], operations: [CREATE]}
      context:
        - name: deployment
          globalReference:
            name: replicasets.owners
            jmesPath: '"{{request.namespace}}/{{request.object.metadata.ownerReferences[0].name}}"'
        - name: team
          globalReference:
            name: deployments.teams
            jmesPath: '"{{request.namespace}}/{{deployment}}"'
      mutate:
        patchesJson6902: '[{"op": "add", "path": "/metadata/labels/team", "value": "{{team}}"}]'
