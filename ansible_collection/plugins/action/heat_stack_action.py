# Generated from the modules' declarations by `make docs`. Do not edit.
from ..plugin_utils.action import TenonAction


class ActionModule(TenonAction):
    FORECASTS = "openstack"
