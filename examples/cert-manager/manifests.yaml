apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: api, namespace: shop, labels: {team: payments}}
spec: {secretName: api-tls}
---
apiVersion: v1
kind: Secret
metadata: {name: api-tls, namespace: shop, annotations: {cert-manager.io/certificate-name: api}}
