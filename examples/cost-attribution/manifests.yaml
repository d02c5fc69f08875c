apiVersion: v1
kind: Namespace
metadata: {name: shop, labels: {team: platform}}
---
# A Helm release. Helm applies the workload after its budget, claim and Service.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: shop}
spec: {maxUnavailable: 1, selector: {matchLabels: {app.kubernetes.io/instance: web}}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shop-uploads}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  csi: {driver: disk.example.com, volumeHandle: uploads}
  claimRef: {namespace: shop, name: uploads}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: uploads, namespace: shop}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec: {selector: {app.kubernetes.io/instance: web}, ports: [{port: 80}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {Team: Payments, app.kubernetes.io/managed-by: Helm}}
spec:
  selector: {matchLabels: {app.kubernetes.io/instance: web}}
  template:
    metadata: {labels: {app.kubernetes.io/instance: web}}
    spec:
      containers: [{name: app, image: "example.com/app:1"}]
      volumes: [{name: uploads, persistentVolumeClaim: {claimName: uploads}}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}
---
# This team writes an annotation.
apiVersion: batch/v1
kind: Job
metadata: {name: report, namespace: shop, annotations: {example.com/team: finance}}
spec:
  template:
    spec: {restartPolicy: Never, containers: [{name: app, image: "example.com/app:1"}]}
---
# This one labels only its Pods.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: index, namespace: shop}
spec:
  selector: {matchLabels: {app: index}}
  template:
    metadata: {labels: {app: index, team: search}}
    spec: {containers: [{name: app, image: "example.com/app:1"}]}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: index, namespace: shop}
spec: {clusterIP: None, selector: {app: index}}
---
# Nobody has filled this chart's value in, so it is the Namespace's.
apiVersion: apps/v1
kind: Deployment
metadata: {name: legacy, namespace: shop, labels: {team: ""}}
spec:
  selector: {matchLabels: {app: legacy}}
  template:
    metadata: {labels: {app: legacy}}
    spec: {containers: [{name: app, image: "example.com/app:1"}]}
---
# Another team's Service in front of it stays theirs.
apiVersion: v1
kind: Service
metadata: {name: status, namespace: shop, labels: {owner: sre}}
spec: {selector: {app: legacy}, ports: [{port: 80}]}
---
# A database, a Pod that its operator has made, and a claim that was detached from it.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {name: orders, namespace: shop, labels: {owner: fulfilment}}
spec: {instances: 1, storage: {size: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata:
  name: orders-1
  namespace: shop
  labels: {cnpg.io/cluster: orders}
  ownerReferences: [{apiVersion: postgresql.cnpg.io/v1, kind: Cluster, name: orders, controller: true}]
spec: {containers: [{name: postgres, image: "example.com/postgres:1"}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders-2, namespace: shop, labels: {cnpg.io/cluster: orders}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
