Pod shop/web-0:
  labels:
    team: cart
Pod shop/web-1:
  labels:
    team: cart
