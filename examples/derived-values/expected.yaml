HorizontalPodAutoscaler shop/web:
  labels:
    example.com/part-of: storefront
    example.com/scales: shop.web
    tier: gold
