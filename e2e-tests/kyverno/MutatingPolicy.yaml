apiVersion: policies.kyverno.io/v1
kind: MutatingPolicy
metadata:
  name: team
spec:
  autogen:
    podControllers: {controllers: []}
  evaluation:
    background: {enabled: false}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
  variables:
    - name: deployment
      expression: >-
        globalContext.Get("replicasets", "owners")[request.namespace + "/" + object.metadata.ownerReferences[0].name]
    - name: team
      expression: globalContext.Get("deployments", "teams")[request.namespace + "/" + variables.deployment]
  mutations:
    - patchType: JSONPatch
      jsonPatch:
        expression: '[JSONPatch{op: "add", path: "/metadata/labels/team", value: string(variables.team)}]'
