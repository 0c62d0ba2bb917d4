# Real clouds alias some types. Heat copies such an entry into the registry of a stack that uses it.
resource_registry:
  Lab::Value: OS::Heat::Value
