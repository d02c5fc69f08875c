rules:
  - required: [team]
    to: [Deployment, StatefulSet, DaemonSet, CronJob]
