command: [cert-manager-controller, --leader-elect=false, --cluster-resource-namespace=default]
groups: [cert-manager.io, acme.cert-manager.io]
prerequisites:
  - {apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: own}, spec: {selfSigned: {}}}
owners:
  - apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata: {name: api}
    spec: {secretName: api-tls, dnsNames: [api.example.com], issuerRef: {kind: ClusterIssuer, name: own}}
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: front, annotations: {cert-manager.io/cluster-issuer: own}}
    spec:
      defaultBackend: {service: {name: front, port: {number: 80}}}
      tls: [{hosts: [front.example.com], secretName: front-tls}]
counts: {Certificate: 2, CertificateRequest: 2, Ingress: 1, Secret: 2}
labelledByBoth: [CertificateRequest/front-tls-1]
randomFields: [request, cert-manager.io/private-key-secret-name]
promises:
  Secret/api-tls: {team: cart}
  Secret/front-tls: {team: cart}
