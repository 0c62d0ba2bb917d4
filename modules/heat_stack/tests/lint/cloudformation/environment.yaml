parameters:
  Size: 16
