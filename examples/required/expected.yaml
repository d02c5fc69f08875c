Deployment shop/cache:
  findings:
  - required-label
