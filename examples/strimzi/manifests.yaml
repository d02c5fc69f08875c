apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: bus, namespace: shop, labels: {team: streams}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: brokers, namespace: shop, labels: {strimzi.io/cluster: bus}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-0-bus-brokers-0, namespace: shop, labels: {strimzi.io/pool-name: brokers}}
