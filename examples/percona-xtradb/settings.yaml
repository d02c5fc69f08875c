operators: [percona-xtradb]
rules:
  - labels: [team]
