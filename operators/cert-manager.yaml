name: cert-manager
kinds:
  - kind: Certificate
    group: cert-manager.io
    plural: certificates
    shortNames: [cert, certs]
    versions: [v1]
    childrenInheritMetadata: true
  - kind: CertificateRequest
    group: cert-manager.io
    plural: certificaterequests
    shortNames: [cr, crs]
    versions: [v1]
    childrenInheritMetadata: true
  - {kind: Order, group: acme.cert-manager.io, plural: orders, versions: [v1]}
  - {kind: Challenge, group: acme.cert-manager.io, plural: challenges, versions: [v1]}
  - {kind: Gateway, group: gateway.networking.k8s.io, plural: gateways, versions: [v1], ownerOnly: true}
  - {kind: ListenerSet, group: gateway.networking.k8s.io, plural: listenersets, versions: [v1], ownerOnly: true}
links:
  # By default the Secret has no ownerReference, so that it outlives its Certificate.
  - owner: Certificate
    children: [Secret]
    byPath: .metadata.annotations['cert-manager.io/certificate-name']
leaveAlone:
  - owner: Ingress
    <<: &certificate
      kinds: [Certificate.cert-manager.io]
      because: cert-manager gives it exactly its owner's labels, and would take any other off again
  - {owner: Gateway, <<: *certificate}
  - {owner: ListenerSet, <<: *certificate}
  - owner: Challenge
    kinds: [HTTPRoute.gateway.networking.k8s.io]
    because: cert-manager would take any label but its own off again
reservedLabels: [cert-manager.io/*, "*.cert-manager.io/*"]
