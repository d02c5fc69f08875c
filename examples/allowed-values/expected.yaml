Deployment sandbox/trial:
  findings:
  - disallowed-value
Deployment shop/web:
  findings:
  - disallowed-value
