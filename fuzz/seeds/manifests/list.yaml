# comment
---
kind: List
items:
- &a {apiVersion: v1, kind: Pod, metadata: {name: a, labels: {b: "1"}}}
- <<: *a
  spec: |
    text
