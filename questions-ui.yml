questions:
  - variable: action
    label: Action
    tooltip: What happens when a label is missing or differs from its owner's.
    group: Settings
    type: enum
    options: [mutate, warn, reject]
    default: mutate
  - variable: rules
    label: Rules
    tooltip: For each label key, the first rule that supplies it decides.
    group: Settings
    type: sequence[
    default: []
    sequence_questions:
      - variable: labels
        label: Labels
        tooltip: The keys to copy from owners. A * matches any run of characters.
        type: array[
        default: []
      - variable: to
        label: To
        tooltip: The kinds to label, such as HorizontalPodAutoscaler. Empty means every kind.
        type: array[
        default: []
      - variable: from
        label: From
        tooltip: The kinds to copy from, such as Namespace. Empty means every ancestor.
        type: array[
        default: []
      - variable: required
        label: Required
        tooltip: The keys that the kinds in To must end up with.
        type: array[
        default: []
      - variable: onConflict
        label: On conflict
        tooltip: What happens when the object has its own value.
        type: enum
        options: [overwrite, keep, reject]
        default: overwrite
      - variable: track
        label: Track
        tooltip: Remember what was written, so that it follows its source, removal included.
        type: boolean
        default: false
      - variable: namespaceSelector.matchLabels
        label: Namespace labels
        tooltip: Limit the rule to the namespaces that have these labels.
        type: map[
        default: {}
  # The form cannot ask for a map of maps, so other keys need the YAML editor.
  - variable: keys.team.aliases
    label: Other spellings of team
    tooltip: Labels that mean the same as team, such as Team or owner.
    group: Settings
    type: array[
    required: false
  - variable: links
    label: More parents
    tooltip: "Any of selector (a Service's or budget's workload), backend (an Ingress's Service) and mount (a claim's workload). Grant list and watch on workloads first."
    group: Settings
    type: array[
    default: []
  - variable: exclude
    label: Exclude
    tooltip: Keys or patterns that no rule copies.
    group: Settings
    type: array[
    default: []
  - variable: operators
    label: Operators
    tooltip: "Built-in profiles: argo-rollouts, cert-manager, cloudnative-pg, cloudwatch-agent, envoy-gateway, grove, keda, opentelemetry, percona-xtradb, prometheus-operator, strimzi, tortoise."
    group: Settings
    type: array[
    default: []
  - variable: onLookupFailure
    label: On lookup failure
    tooltip: What happens when an owner cannot be read.
    group: Settings
    type: enum
    options: [allow, reject]
    default: allow
  # No default: any value turns the checks on, and they need RBAC first.
  - variable: autoscalerChecks.action
    label: Autoscaler checks
    tooltip: Catch autoscalers that measure the wrong Pods. Grant list and watch on workloads and autoscalers first.
    group: Settings
    type: enum
    options: [warn, reject]
    required: false
  - variable: autoscalerChecks.also
    label: More autoscaler checks
    tooltip: Any of hpa-vpa-conflict, metric-unavailable and target-controlled.
    group: Settings
    type: array[
    required: false
