parameters:
  image: cirros
  disk_size: 2
parameter_defaults:
  greeting: welcome
resource_registry:
  Site::Web: web.yaml
