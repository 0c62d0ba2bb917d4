"""The set-ups that change how Heat behaves. Each is a lab of its own, chosen by LAB_NAME."""

from dataclasses import dataclass, field

from layout import NAME


@dataclass(frozen=True)
class Setup:
    # For the DEFAULT section of heat.conf.
    heat_options: dict[str, str] = field(default_factory=dict)
    has_mysql: bool = False
    has_two_regions: bool = False
    has_old_heat: bool = False


SETUPS = {
    "mysql": Setup(has_mysql=True),
    "encrypted": Setup({"encrypt_parameters_and_properties": "true"}),
    "regions": Setup(has_two_regions=True),
    "legacy": Setup({"convergence_engine": "false"}),
    "heat11": Setup(has_old_heat=True),
}
SETUP = SETUPS.get(NAME, Setup())
