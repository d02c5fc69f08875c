# What `label-consistency schema` prints. Draft 7 is the one that editors know best.
$schema: "http://json-schema.org/draft-07/schema#"
definitions:
  settings:
    title: Settings of label-consistency
    type: object
    additionalProperties: false
    properties:
      action: {$ref: "#/definitions/action"}
      rules:
        description: Which labels go where. For each key, the first rule with a value decides.
        type: [array, "null"]
        items: {$ref: "#/definitions/rule"}
      exclude:
        description: Keys and patterns that no rule copies.
        allOf: [{$ref: "#/definitions/texts"}]
      excludeKinds:
        description: Kinds that no rule or profile labels.
        allOf: [{$ref: "#/definitions/texts"}]
      operators:
        description: Built-in profiles by name, and profiles of your own.
        type: [array, "null"]
        items:
          oneOf:
            - enum:
                - argo-rollouts
                - cert-manager
                - cloudnative-pg
                - cloudwatch-agent
                - envoy-gateway
                - grove
                - keda
                - opentelemetry
                - percona-xtradb
                - prometheus-operator
                - strimzi
                - tortoise
            - $ref: "#/definitions/profile"
      autoscalerChecks: {$ref: "#/definitions/checks"}
      onLookupFailure:
        description: What happens to a write when an owner cannot be read.
        enum: [allow, reject, null]
      keys:
        description: For each label key, its other spellings and its allowed values.
        type: [object, "null"]
        additionalProperties: {$ref: "#/definitions/key"}
      links:
        description: Parents that an object does not name. These need `list` and `watch` on workloads.
        type: [array, "null"]
        items: {enum: [selector, backend, mount]}
      ownerKinds:
        description: Custom kinds that own objects, so that `manifest` grants them.
        type: [array, "null"]
        items:
          type: object
          additionalProperties: false
          required: [kind, group, plural, versions]
          properties:
            kind: {type: string}
            group: {type: string}
            plural: {type: string}
            versions: {$ref: "#/definitions/versions"}
            scope: {$ref: "#/definitions/scope"}

  action:
    description: What to do about a label that differs. The default is `mutate`.
    enum: [mutate, warn, reject, null]

  rule:
    type: object
    additionalProperties: false
    properties:
      name: {description: Shown in messages., type: [string, "null"]}
      labels:
        description: Keys to copy from the owner. `*` stands for any run of characters.
        allOf: [{$ref: "#/definitions/texts"}]
      exclude:
        description: Keys and patterns that this rule does not copy.
        allOf: [{$ref: "#/definitions/texts"}]
      set: {$ref: "#/definitions/set"}
      required:
        description: Keys that the kinds in `to` must have.
        allOf: [{$ref: "#/definitions/texts"}]
      to:
        description: The kinds to label, as `Kind` or `Kind.group`.
        allOf: [{$ref: "#/definitions/texts"}]
      from:
        description: Copy only from the nearest ancestor of these kinds, or from the `Namespace`.
        allOf: [{$ref: "#/definitions/texts"}]
      action: {$ref: "#/definitions/action"}
      onConflict:
        description: What to do when the object has another value. The default is `overwrite`.
        enum: [overwrite, keep, reject, null]
      track:
        description: Remember what was written, so that it follows its source and can be removed.
        type: [boolean, "null"]
      podTemplate:
        description: Also write a workload's pod template, when it is changing anyway.
        type: [boolean, "null"]
      namespaceSelector:
        description: The rule applies only in these namespaces.
        type: [object, "null"]
        additionalProperties: false
        properties:
          matchLabels: {type: [object, "null"], additionalProperties: {type: string}}
          matchExpressions:
            type: [array, "null"]
            items:
              type: object
              additionalProperties: false
              required: [key, operator]
              properties:
                key: {type: string}
                operator: {enum: [In, NotIn, Exists, DoesNotExist]}
                values: {$ref: "#/definitions/texts"}

  key:
    type: [object, "null"]
    additionalProperties: false
    properties:
      aliases:
        description: Other labels that state this key.
        allOf: [{$ref: "#/definitions/texts"}]
      annotations:
        description: Annotations that state it.
        allOf: [{$ref: "#/definitions/texts"}]
      fromPodTemplate:
        description: A workload may state it in its pod template.
        type: [boolean, "null"]
      rename:
        description: Values, each with its right spelling.
        type: [object, "null"]
        additionalProperties: {type: string}
      values:
        description: The allowed values.
        allOf: [{$ref: "#/definitions/texts"}]
      pattern:
        description: A regular expression for the whole value, in place of `values`.
        type: [string, "null"]

  checks:
    description: Catch autoscalers that measure the wrong Pods. `{}` turns the usual checks on.
    type: [object, "null"]
    additionalProperties: false
    properties:
      action: {enum: [warn, reject, null]}
      skip:
        description: Checks to leave out.
        type: [array, "null"]
        items:
          enum:
            - target-invalid
            - target-missing
            - selector-misses-pods
            - selector-overlap
            - duplicate-autoscaler
            - hpa-vpa-conflict
            - metric-unavailable
            - target-controlled
            - replicas-declared
      also:
        description: Further checks to run.
        oneOf:
          - const: all
          - type: [array, "null"]
            items: {enum: [hpa-vpa-conflict, metric-unavailable, target-controlled, replicas-declared]}
      only:
        description: Run nothing but the checks. The rules only say which labels Pods will get.
        type: [boolean, "null"]

  profile:
    title: An operator's profile
    type: object
    additionalProperties: false
    required: [name]
    properties:
      name: {type: string}
      kinds:
        description: The operator's own kinds.
        type: [array, "null"]
        items: {$ref: "#/definitions/customKind"}
      links:
        description: How children without an ownerReference name their owner.
        type: [array, "null"]
        items: {$ref: "#/definitions/link"}
      identity:
        description: The operator's standard labels for some of its children.
        type: [array, "null"]
        items:
          type: object
          additionalProperties: false
          required: [to, set]
          properties:
            to: {$ref: "#/definitions/texts"}
            from:
              description: "`.owner` is the nearest ancestor of these kinds."
              allOf: [{$ref: "#/definitions/texts"}]
            controlledBy:
              description: "`.owner` is the controller, if it is of one of these kinds."
              allOf: [{$ref: "#/definitions/texts"}]
            set: {$ref: "#/definitions/set"}
      reservedLabels:
        description: Keys and patterns that wildcards keep off.
        allOf: [{$ref: "#/definitions/texts"}]
      leaveAlone:
        description: Children that a foreign label would harm.
        type: [array, "null"]
        items:
          type: object
          additionalProperties: false
          required: [owner, kinds, because]
          properties:
            owner: {description: The kind of their controller., type: string}
            kinds: {$ref: "#/definitions/texts"}
            names: {$ref: "#/definitions/namePatterns"}
            when: {$ref: "#/definitions/conditions"}
            whenOwner: {$ref: "#/definitions/conditions"}
            ignoredLabels: {$ref: "#/definitions/path"}
            ignoredAnnotations: {$ref: "#/definitions/path"}
            because: {description: The reason that `check` shows., type: string}

  customKind:
    type: object
    additionalProperties: false
    required: [kind, group, plural, versions]
    properties:
      kind: {type: string}
      group: {type: string}
      plural: {type: string}
      shortNames: {$ref: "#/definitions/texts"}
      versions: {$ref: "#/definitions/versions"}
      scope: {$ref: "#/definitions/scope"}
      ownerOnly:
        description: It is read as an owner, and labelled only if a rule names it.
        type: [boolean, "null"]
      scaleSelector: {$ref: "#/definitions/path"}
      scaleSelectorRequires: {$ref: "#/definitions/set"}
      scaleTarget:
        description: Makes the kind an autoscaler.
        type: [object, "null"]
        additionalProperties: false
        required: [path]
        properties:
          path: {$ref: "#/definitions/path"}
          defaultKind: {type: [string, "null"]}
          hpaNames: {$ref: "#/definitions/texts"}
      excludeAnnotation:
        description: An annotation that lists keys which are not to be passed on.
        type: [string, "null"]
      labelsRestartPods:
        description: Its operator copies its labels into a pod template.
        type: [boolean, "null"]
      childrenInheritMetadata:
        description: Its operator copies its labels and annotations to a child, and does not keep them current.
        type: [boolean, "null"]

  link:
    type: object
    additionalProperties: false
    required: [owner, children]
    properties:
      owner: {description: The owner's kind., type: string}
      children: {$ref: "#/definitions/texts"}
      byName: {$ref: "#/definitions/namePatterns"}
      byLabel: {description: The child's label that holds the owner's name., type: [string, "null"]}
      byPath: {$ref: "#/definitions/path"}
      selectors:
        description: The child has to match one of these label selectors.
        allOf: [{$ref: "#/definitions/texts"}]
      suspendWhen: {$ref: "#/definitions/conditions"}
      namespace:
        description: The owner's namespace, if it is not the child's.
        type: [object, "null"]
        additionalProperties: false
        properties:
          name: {type: [string, "null"]}
          byLabel: {type: [string, "null"]}
          byPath: {$ref: "#/definitions/path"}
      beforeOwnerReference:
        description: Try this link before an ownerReference that is no controller.
        type: [boolean, "null"]
      withoutStatefulSet:
        description: These claims belong to no StatefulSet, whatever their names.
        type: [boolean, "null"]

  conditions:
    description: One of these has to hold.
    type: [array, "null"]
    items:
      type: object
      additionalProperties: false
      required: [paths]
      properties:
        paths: {$ref: "#/definitions/texts"}
        exists: {type: [boolean, "null"]}
        anyIn: {$ref: "#/definitions/texts"}
        noneIn: {$ref: "#/definitions/texts"}

  set:
    description: Label keys and their values, which may hold paths such as `{.owner.metadata.name}`.
    type: [object, "null"]
    additionalProperties: {type: string}
  namePatterns:
    description: Names in which `{owner}` stands for the owner's.
    allOf: [{$ref: "#/definitions/texts"}]
  path: {description: A path such as `.spec.clusterName`., type: [string, "null"]}
  scope: {enum: [Namespaced, Cluster, null]}
  versions: {description: The preferred one first., type: array, minItems: 1, items: {type: string}}
  texts: {type: [array, "null"], items: {type: string}}
