autoscalerChecks:
  action: warn
  skip: [target-missing]
