keys:
  team:
    aliases: [Team, owner]
    annotations: [example.com/team]
    fromPodTemplate: true
    rename: {Payments: payments}
links: [selector, backend, mount]
operators: [cloudnative-pg]
rules:
  - {labels: [team], onConflict: keep, track: true}
  - {labels: [team], onConflict: keep, track: true, from: [Namespace]}
  - {labels: [team], onConflict: keep, track: true, to: [PersistentVolume]}
