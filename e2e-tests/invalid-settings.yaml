settings: {}
problems: ["nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`"]
---
settings: {rules: null, operators: []}
problems: ["nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`"]
---
settings: {rules: [{to: [Pod]}]}
problems: ["rules[0]: the rule does nothing; give it `labels`, `set` or `required`"]
---
settings: {rule: [{labels: [team]}], action: deny}
problems:
  - "unknown field `rule`; did you mean `rules`?"
  - "nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`"
  - "action: unknown value `deny`; expected one of `mutate`, `warn`, `reject`"
---
settings: {rules: [{labels: team, track: "true", onconflict: keep}]}
problems:
  - "rules[0]: unknown field `onconflict`; did you mean `onConflict`?"
  - "rules[0].labels: expected a list; write [team]"
  - "rules[0].track: expected true or false, without quotes"
---
settings: {rules: [{labels: ["team, env", my team, 7, job-name], exclude: ["a b*"]}]}
problems:
  - "rules[0].labels[0]: `team, env` is no label key; list each key as an item of its own"
  - >-
    rules[0].labels[1]: `my team` is no label key; write an optional lower-case `domain/`, then at most 63 letters,
    digits, `-`, `_` or `.`
  - "rules[0].labels[2]: expected text, found a number; quote it"
  - "rules[0].labels[3]: `job-name` belongs to a controller and is never copied or set; remove it"
  - >-
    rules[0].exclude[0]: no label key can match `a b*`; a pattern is a key in which `*` stands for any run of
    characters
---
settings: {rules: [{set: {replicas: 3, enabled: true, tier: very gold, controller-uid: x}}]}
problems:
  - "rules[0].set.replicas: expected text, found a number; quote it"
  - "rules[0].set.enabled: expected text, found a boolean; quote it"
  - >-
    rules[0].set.tier: `very gold` is no label value; write at most 63 letters, digits, `-`, `_` or `.`, with a
    letter or digit at each end
  - "rules[0].set.controller-uid: `controller-uid` belongs to a controller and is never copied or set; remove it"
---
settings: {rules: [{required: [team]}]}
problems: ["rules[0].required: needs `to`; list the kinds that must have these labels"]
---
settings:
  rules:
    - labels: [team]
      to: [deployments, hpa, Lease, apps/v1/Deployment, "*"]
      from: [tortoises, Deployment.v1.apps]
problems:
  - "rules[0].to[0]: `deployments` is a plural or short name; write `Deployment`"
  - "rules[0].to[1]: `hpa` is a plural or short name; write `HorizontalPodAutoscaler`"
  - "rules[0].to[2]: the kind Lease is never written; remove it"
  - "rules[0].to[3]: `apps/v1/Deployment` is not a kind; write `Kind` or `Kind.group`, without a version"
  - "rules[0].to[4]: `*` is not a kind; leave the list out to mean every kind"
  - "rules[0].from[0]: `tortoises` is a plural or short name; write `Tortoise`"
  - "rules[0].from[1]: `Deployment.v1.apps` is not a kind; write `Kind` or `Kind.group`, without a version"
---
settings: {rules: [{set: {a: "{.owner.metadata.name}", b: "{.child.spec.x}", c: "{.child.metadata.name"}}]}
problems:
  - "rules[0].set.a: `.owner` needs `from`; list the kinds that it stands for"
  - >-
    rules[0].set.b: `.child.spec.x` is out of reach; a path is `.child.metadata.name`, `.child.metadata.namespace` or
    starts with `.owner`
  - "rules[0].set.c: a `{` is never closed; add `}`"
---
settings: {rules: [{from: [Deployment], set: {slice: "{.owner.x[0:1:0]}", filter: "{.owner.x[?(@['a','b'])]}"}}]}
problems:
  - >-
    rules[0].set.slice: `.owner.x[0:1:0]`: unsupported path; start with a dot, and write only fields (`.a.b`), quoted
    keys (`['a.b/c']`), escaped keys (`.a\.b/c`), indexes (`[0]`) and filters (`[?(@.name=='app')]`)
  - >-
    rules[0].set.filter: `.owner.x[?(@['a','b'])]`: unsupported path; start with a dot, and write only fields
    (`.a.b`), quoted keys (`['a.b/c']`), escaped keys (`.a\.b/c`), indexes (`[0]`) and filters (`[?(@.name=='app')]`)
---
settings: {operators: [percona, kedaa], autoscalerChecks: {action: mutate, skip: [selector-overlaps]}}
problems:
  - >-
    operators[0]: unknown value `percona`; expected one of `argo-rollouts`, `cert-manager`, `cloudnative-pg`,
    `cloudwatch-agent`, `envoy-gateway`, `grove`, `keda`, `opentelemetry`, `percona-xtradb`, `prometheus-operator`,
    `strimzi`, `tortoise`
  - "operators[1]: unknown value `kedaa`; did you mean `keda`?"
  - "autoscalerChecks.action: unknown value `mutate`; expected one of `warn`, `reject`"
  - "autoscalerChecks.skip[0]: unknown value `selector-overlaps`; did you mean `selector-overlap`?"
---
settings: {operators: [{name: widgets, kinds: [{kind: Widget, group: example.com/v1, plural: Widgets}]}]}
problems:
  - "operators[0].kinds[0].versions: list the served versions, the preferred one first, such as [v1]"
  - >-
    operators[0].kinds[0].group: `example.com/v1` is not valid here; write the API group without a version, such as
    `example.com`
  - "operators[0].kinds[0].plural: `Widgets` is not valid here; write one lower-case word"
---
settings:
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      links:
        - {owner: Widgt, children: [Secret], byName: ["widget-*"]}
        - {owner: Widget, children: [Secret], suspendWhen: [{paths: [spec.paused]}]}
      identity: [{to: [Pod], set: {a: b}}]
problems:
  - >-
    operators[0].links[0].owner: `Widgt` is neither built in nor among the profile's `kinds`; did you mean `Widget`?
  - >-
    operators[0].links[0].byName[0]: `widget-*` is no name pattern; write `{owner}` once, and `*` only for a whole
    part between dashes, as in `data-{owner}-*`
  - "operators[0].links[1]: give exactly one of `byName`, `byLabel` and `byPath`"
  - >-
    operators[0].links[1].suspendWhen[0].paths[0]: unsupported path; start with a dot, and write only fields (`.a.b`),
    quoted keys (`['a.b/c']`), escaped keys (`.a\.b/c`), indexes (`[0]`) and filters (`[?(@.name=='app')]`)
  - "operators[0].links[1].suspendWhen[0]: give exactly one of `exists`, `anyIn` and `noneIn`"
  - >-
    operators[0].identity[0]: give either `from` (any ancestor of these kinds) or `controlledBy` (the controller only)
---
settings: {rules: [{labels: [team], from: [Tortoise.v1beta3.autoscaling.mercari.com, Pod.v1]}], excludeKinds: [secrets]}
problems:
  - >-
    rules[0].from[0]: `Tortoise.v1beta3.autoscaling.mercari.com` is not a kind; write `Kind` or `Kind.group`, without a
    version
  - "rules[0].from[1]: `Pod.v1` is not a kind; write `Kind` or `Kind.group`, without a version"
  - "excludeKinds[0]: `secrets` is a plural or short name; write `Secret`"
---
settings:
  operators:
    - name: widgets
      kinds: [{kind: Widget, group: example.com, plural: widgets, versions: [v1]}]
      leaveAlone: [{owner: Gadget, when: [{paths: [.spec.type]}]}]
problems:
  - "operators[0].leaveAlone[0].kinds: list the kinds to leave alone"
  - >-
    operators[0].leaveAlone[0].owner: `Gadget` is neither built in nor among the profile's `kinds`; did you mean
    `Widget`?
  - "operators[0].leaveAlone[0].because: a value is required"
  - "operators[0].leaveAlone[0].when[0]: give exactly one of `exists`, `anyIn` and `noneIn`"
---
settings:
  rules: [{labels: [team], podTemplate: true}]
  keys:
    team: {aliases: [team, my team], fromPodTemplate: true, values: [a], pattern: a, alias: [b]}
    env: {pattern: "cc-(", rename: {a: "", b: not valid}, annotations: x}
    tier: {pattern: "(a{99}){99}"}
    job-name: {values: [1]}
problems:
  - "keys.team: unknown field `alias`; did you mean `aliases`?"
  - "keys.team.aliases[0]: `team` is the key itself; remove it"
  - >-
    keys.team.aliases[1]: `my team` is no label key; write an optional lower-case `domain/`, then at most 63 letters,
    digits, `-`, `_` or `.`
  - >-
    keys.team.fromPodTemplate: rules[0] writes this key into pod templates, so its own value would come back as the
    workload's; drop `podTemplate` there, or exclude the key
  - "keys.team.pattern: `values` is given too; keep one of the two"
  - "keys.env.annotations: expected a list; write [x]"
  - "keys.env.rename.a: an empty value counts as no value; remove it"
  - >-
    keys.env.rename.b: `not valid` is not valid here; write at most 63 letters, digits, `-`, `_` or `.`, with a letter
    or digit at each end
  - >-
    keys.env.pattern: found open group without closing ')'; write a regular expression such as `cc-[0-9]+`, which
    compiles to at most 32768 bytes
  - >-
    keys.tier.pattern: compiled regex exceeded size limit; write a regular expression such as `cc-[0-9]+`, which
    compiles to at most 32768 bytes
  - "keys.job-name: `job-name` belongs to a controller and is never copied or set; remove it"
  - "keys.job-name.values[0]: expected text, found a number; quote it"
---
settings: {rules: [{labels: [team]}], keys: [team], links: [selectors], autoscalerChecks: {also: [all, target-missing]}}
problems:
  - "keys: expected a map of label keys to how each is spelt, such as `team: {aliases: [Team]}`"
  - "links[0]: unknown value `selectors`; did you mean `selector`?"
  - "autoscalerChecks.also[0]: `all` stands for the whole list; write `also: all`"
  - >-
    autoscalerChecks.also[1]: unknown value `target-missing`; expected one of `hpa-vpa-conflict`,
    `metric-unavailable`, `target-controlled`, `replicas-declared`
---
settings:
  rules:
    - labels: [team]
      namespaceSelector:
        matchLabels: {enforce: true}
        matchExpressions: [{key: a, operator: In}, {key: a, operator: Exists, values: [b]}, {key: a, operator: in}]
    - {labels: [team], namespaceSelector: {enforce: "yes"}}
problems:
  - "rules[0].namespaceSelector.matchLabels.enforce: expected text, found a boolean; quote it"
  - "rules[0].namespaceSelector.matchExpressions[0].values: `In` and `NotIn` need at least one value"
  - "rules[0].namespaceSelector.matchExpressions[1].values: `Exists` and `DoesNotExist` take no values; remove them"
  - "rules[0].namespaceSelector.matchExpressions[2].operator: unknown value `in`; did you mean `In`?"
  - "rules[1].namespaceSelector: unknown field `enforce`; expected one of `matchLabels`, `matchExpressions`"
---
settings:
  ownerKinds: [{kind: Redis, group: example.com/v1, scope: cluster}]
  operators:
    - argo-rollouts
    - name: far
      links: [{owner: Gadget, children: [Pod], byLabel: a, namespace: {name: b, byLabel: c}}]
  rules: [{labels: [team], to: [rollouts]}]
problems:
  - "operators[1].links[0].owner: `Gadget` is neither built in nor among the profile's `kinds`; add it there"
  - "operators[1].links[0].namespace: give exactly one of `name`, `byLabel` and `byPath`"
  - "ownerKinds[0].versions: list the served versions, the preferred one first, such as [v1]"
  - >-
    ownerKinds[0].group: `example.com/v1` is not valid here; write the API group without a version, such as
    `example.com`
  - "ownerKinds[0].plural: a value is required"
  - "ownerKinds[0].scope: unknown value `cluster`; did you mean `Cluster`?"
  - "rules[0].to[0]: `rollouts` is a plural or short name; write `Rollout`"
