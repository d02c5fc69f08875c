autoscalerChecks:
  also: all
